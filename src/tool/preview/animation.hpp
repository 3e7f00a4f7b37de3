#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tool {

/// Square pictures of red, green and blue bytes.
using Frames = std::vector<std::vector<std::uint8_t>>;

/// The frames side by side.
std::string encode_png_strip(const Frames& frames, int size);

/// The frames forward and then backward, for ever.
std::string encode_gif_loop(const Frames& frames, int size);

}  // namespace tool
