// Makes tiles. A brick's has its caps, and the patches that a rim comes near. It depends on the field at the
// brick's own nodes, and on nothing else that changes. What that leaves of each face is drawn afterwards,
// from the bricks' marks alone.
#pragma once

#include "src/solid/mesher/lists.hpp"

namespace mordant::detail {

struct Lane;

/// What has fallen shows its fills, has caps in place of kept faces, and has nothing but what its bricks say.
inline bool is_shown(const ShellFace& face, bool has_fallen) noexcept {
    return face.duty != Duty::repeats &&
           (has_fallen ? erodes(face.role) : face.role != Role::fill && face.role != Role::plug);
}

// Each leaves a block on the shelf, and returns where. Nothing, if there was no room.

std::optional<std::size_t> draw_brick(const SolidData& solid, const Brick& brick, const BrickField& field,
                                      Lane& lane, Shelf& shelf) noexcept;

/// Only what its block would add to the volume.
std::optional<double> measure_brick(const SolidData& solid, const Brick& brick, const BrickField& field,
                                    Lane& lane) noexcept;

/// These two draw the remainders of faces, given their marked patches in the lane. For a bundle those are all
/// whose marks are not 0, and for what has fallen they are all the patches of its bricks.
std::optional<std::size_t> draw_bundle(const SolidData& solid, const Bundle& bundle, MesherLists& lists,
                                       Shelf& shelf) noexcept;
std::optional<std::size_t> draw_fallen_faces(const SolidData& solid, MesherLists& lists,
                                             Shelf& shelf) noexcept;

}  // namespace mordant::detail
