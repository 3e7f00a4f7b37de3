// One tile's field, at its nodes and at its sites.
#pragma once

#include "src/solid/mesher/lane.hpp"

namespace mordant::detail {

/// The score at which a field is 0, and the cells to a unit of score.
struct Level {
    float threshold = 0;
    float scale = 0;
};

struct TileField {
    /// What `simd::mix_field` takes.
    const float* scores = nullptr;
    ByStuff<Level> levels{};
    const std::int16_t* damage = nullptr;

    /// Unless null, the pieces of that field, of which those that are hidden are left out.
    const TilePieces* pieces = nullptr;
    /// Leaves out all but the pieces that are falling instead.
    bool is_fall = false;

    bool is_at_rest() const noexcept { return scores == nullptr && damage == nullptr && pieces == nullptr; }

    void hide(const TilePieces& own) noexcept { pieces = own.hides_any() ? &own : nullptr; }

    void mix(Stuff stuff, float* nodes) const noexcept {
        simd::mix_field(scores, levels[stuff].threshold, levels[stuff].scale, damage, nodes);
    }

    bool leaves_out(std::size_t node) const noexcept {
        if (pieces == nullptr) return false;
        const TilePieces::Marks& marks = pieces->marks[pieces->of_node[node]];
        return is_fall ? !marks.is_falling : marks.is_hidden;
    }

    /// No tetrahedron has material of two pieces, so this moves no face of those that stay.
    void leave_out(float* nodes) const noexcept {
        for (std::size_t node = 0; pieces != nullptr && node < simd::tile_nodes; ++node) {
            if (leaves_out(node)) nodes[node] = -std::abs(nodes[node]);
        }
    }
};

/// Fills the lane's fields, signs and values, for which it must have room.
void read_field(const SolidData& solid, const TileData& tile, const TileField& field, Lane& lane) noexcept;

/// The lane has that room once it has next grown.
inline void ask_room_for_field(const TileData& tile, Lane& lane) noexcept {
    lane.values.fits(tile.sites.count + simd::max_lanes);
}

}  // namespace mordant::detail
