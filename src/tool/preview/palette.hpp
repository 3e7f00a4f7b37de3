#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "src/tool/preview/animation.hpp"

namespace tool {

using Rgb = std::array<std::uint8_t, 3>;

struct Quantized {
    std::vector<Rgb> palette;
    std::vector<std::uint8_t> indices;  ///< Of each pixel's nearest entry, frame after frame.
};

/// One palette for all frames, so that nothing flickers. giflib 6 no longer makes one.
Quantized quantize(const Frames& frames, std::size_t most_colours);

}  // namespace tool
