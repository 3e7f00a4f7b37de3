// The two ways to play.
#pragma once

#include <filesystem>

#include "game.hpp"

namespace acid {

/// With the mouse and the keyboard, until the window is closed.
void play_in_window(ogre_adapter::Stage& stage, Game& game);

/// By a script, which prints what happens and saves a picture of each stage.
void play_by_itself(ogre_adapter::Stage& stage, Game& game, const std::filesystem::path& folder);

}  // namespace acid
