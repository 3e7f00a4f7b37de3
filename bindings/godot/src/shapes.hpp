// What physics needs of a carving.
#pragma once

#include <set>
#include <unordered_map>

#include "solid.hpp"

namespace extension {

/// Knows which tiles have really changed. A carving's first update lists them all.
class TileWatch {
public:
    void note(std::span<const std::uint32_t> tiles);

    /// A Dictionary with the "box" round what has changed since the last call, unless nothing has. The first
    /// call takes every tile for changed. With colliders, "tiles" has each one's number, centre and faces.
    Value take(const mordant_carving* carving, bool with_colliders);

private:
    struct Known {
        std::size_t hash = 0;
        Box box;
    };

    bool has_begun_ = false;
    std::set<std::uint32_t> noted_;
    std::unordered_map<std::uint32_t, Known> known_;
};

/// A Dictionary of the "mass", its "centre", the "radius" round that, and "hulls", each of which is a place
/// and the points round that.
Value rigid_shape(const mordant_carving* carving, const Pose& pose);

}  // namespace extension
