// What the examples that check and render themselves have in common.
#pragma once

#include <fmt/format.h>

#include "album.hpp"
#include "examples/bullet/world.hpp"
#include "src/tool/terminal.hpp"

namespace studio {

using bullet_adapter::Body;
using bullet_adapter::to_bullet;
using bullet_adapter::World;
using tool::must;

inline void check(bool holds, const std::string& claim) {
    if (!holds) throw std::runtime_error("it is not so that " + claim);
    fmt::print("{}\n", claim);
}

inline void wait(World& world, double seconds) {
    for (long frames = std::lround(60 * seconds); frames > 0; --frames) world.step(1.0F / 60);
}

inline void set_colliders(const mordant::Carving& carving, World& world) {
    for (std::uint32_t tile = 0; tile < carving.solid().tile_count(); ++tile)
        world.set_tile(tile, must(carving.collider(tile)));
}

}  // namespace studio
