// Spray acid at a wall, cut a doorway out of it, and walk through.
#include <CLI/CLI.hpp>

#include "drivers.hpp"

int main(int argc, char** argv) try {
    CLI::App app{"A wall that acid eats, on OGRE and Bullet."};
    std::optional<std::string> frames;
    app.add_option("--frames", frames, "Play by itself, save a PNG of each stage in this folder, and exit");
    CLI11_PARSE(app, argc, argv);

    ogre_adapter::Stage stage(960, 540, Ogre::ColourValue(0.55F, 0.7F, 0.85F));
    try {
        acid::Game game(stage);
        frames ? acid::play_by_itself(stage, game, *frames) : acid::play_in_window(stage, game);
    } catch (const Ogre::Exception& error) {
        throw std::runtime_error(error.getDescription());
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "acid_wall: " << error.what() << '\n';
    return 1;
}
