#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tool {

/// Square pictures of red, green and blue bytes.
using Frames = std::vector<std::vector<std::uint8_t>>;

/// The frames side by side.
std::string encode_png_strip(const Frames& frames, int size);

inline constexpr double frame_seconds = 0.06;

/// The frames forward and then, unless it is one way, backward, for ever.
std::string encode_gif_loop(const Frames& frames, int size, bool is_one_way);

}  // namespace tool
