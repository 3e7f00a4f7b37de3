#pragma once

#include <functional>

#include "tests/support/checks.hpp"
#include "tests/support/meshes.hpp"

namespace support {

/// Calls `body` with each mix of resistance, anchors, pace and layout.
inline void for_each_option(Random& random, std::uint32_t faces,
                            const std::function<void(mordant::CatalogOptions)>& body) {
    std::vector<float> resistance(faces);
    for (float& amount : resistance)
        amount = random.chance(0.03) ? mordant::never : static_cast<float>(random.between(0, 1));
    std::vector<std::uint32_t> anchors((faces + 99) / 100);
    for (std::uint32_t& face : anchors) face = random.below(faces);
    for (unsigned mix = 0; mix < 24; ++mix) {
        SCOPED_TRACE(testing::Message() << faces << " faces, mix " << mix);
        mordant::CatalogOptions options;
        if ((mix & 1U) != 0) options.resistance = resistance;
        if ((mix & 2U) != 0) options.anchors = anchors;
        if ((mix & 4U) != 0) options.pace = mordant::Pace::area;
        options.layout = static_cast<mordant::Layout>(mix / 8);
        body(options);
    }
}

}  // namespace support
