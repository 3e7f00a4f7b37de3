// What the anchors hold up at rest, and how near to them each node is.
#include "src/solid/builder/stages.hpp"
#include "src/solid/mesher/field.hpp"
#include "src/solid/support/march.hpp"
#include "src/solid/support/pieces.hpp"

namespace mordant::detail {
namespace {

/// In cells: how far from an anchor progress is still held back.
constexpr float anchor_reach = 6;

/// The nodes of the tetrahedra that fixed parts pass through.
std::array<bool, simd::tile_nodes> nodes_near_fixed(const SolidData& solid, const TileData& tile) {
    std::array<bool, simd::tile_nodes> is_near{};
    const auto mark = [&](std::uint32_t site) {
        for (const Array<std::uint16_t>& nodes : solid.sites.nodes)
            is_near[nodes[tile.sites.first + site]] = true;
    };
    for (const Patch& patch : tile.patches.of(solid.patches)) {
        if (has_fragments(patch.role)) continue;
        for (const Plate& plate :
             tile.plates.of(solid.plates).subspan(patch.plates.first, patch.plates.count)) {
            mark(plate.centre);
            for (const BorderEntry entry : solid.entries_of(tile, plate.border)) mark(entry.site());
        }
    }
    return is_near;
}

void hold_round_fixed_parts(SolidData& solid) {
    for (std::uint32_t tile = 0; tile < solid.tiles.size(); ++tile) {
        const std::array is_near = nodes_near_fixed(solid, solid.tiles[tile]);
        solid.for_each_tile_round(tile, [&](std::uint32_t other, const Int3& offset) {
            for_each_shared_node(offset, 0, [&](std::uint16_t ours, std::uint16_t theirs) {
                if (is_near[ours]) solid.supports[other].is_held[theirs] = true;
            });
        });
    }
}

bool find_rest_pieces(SolidData& solid, const Allocator& allocator) {
    Lane lane;
    for (const TileData& tile : solid.tiles) ask_room_for_field(tile, lane);
    if (!Lane::grow_alike({&lane, 1}, allocator)) return false;
    for (std::uint32_t tile = 0; tile < solid.tiles.size(); ++tile) {
        read_field(solid, solid.tiles[tile], {}, lane);
        find_pieces(solid, tile, lane, solid.supports[tile].pieces);
    }
    return true;
}

/// Marks the pieces that the anchors reach as seen, from the nearest on.
bool count_steps(SolidData& solid, const Allocator& allocator) {
    Array<std::pair<PieceName, std::uint32_t>> reached;
    bool has_memory = true;
    const auto reach = [&](const PieceName& name, std::uint32_t steps) {
        TileSupport& support = solid.supports[name.tile];
        if (support.pieces.marks[name.piece].is_seen) return;
        support.pieces.marks[name.piece].is_seen = true;
        support.steps = std::min(support.steps, steps);
        has_memory = has_memory && reached.append({name, steps}, allocator);
    };
    const auto pieces_of = [&](std::uint32_t tile) -> const TilePieces& {
        return solid.supports[tile].pieces;
    };
    for (std::uint32_t tile = 0; tile < solid.tiles.size(); ++tile) {
        for (std::uint16_t piece = 1; piece <= pieces_of(tile).count; ++piece) {
            if (pieces_of(tile).marks[piece].is_anchored) reach({tile, piece}, 0);
        }
    }
    for (std::size_t next = 0; next != reached.size();) {
        const auto from = reached[next++];
        for_each_link(solid, from.first.tile, pieces_of, [&](std::uint16_t ours, const PieceName& theirs) {
            if (ours == from.first.piece) reach(theirs, from.second + 1);
        });
    }
    return has_memory;
}

void hold_unreached(TileSupport& support) {
    TilePieces& pieces = support.pieces;
    for (std::size_t node = 0; node < simd::tile_nodes; ++node) {
        TilePieces::Marks& marks = pieces.marks[pieces.of_node[node]];
        if (pieces.of_node[node] != 0 && !marks.is_seen) support.is_held[node] = marks.is_anchored = true;
    }
    for (TilePieces::Marks& marks : pieces.marks) marks.is_seen = false;
}

bool measure_lateness(SolidData& solid, const Allocator& allocator) {
    March march(solid, allocator);
    if (!march.start()) return false;
    for (const TileData& tile : solid.tiles) {
        const std::array numbers = march.numbers_of(tile);
        for (const Fragment& fragment : tile.fragments.of(solid.fragments)) {
            if (fragment.is_anchor)
                march.distance(numbers[tile.plates.of(solid.plates)[fragment.plate].cell]) = 0;
        }
    }
    if (!march.run(anchor_reach + 2) || !march.move_to_nodes()) return false;
    for (std::size_t tile = 0; tile < solid.tiles.size(); ++tile) {
        std::ranges::transform(
            march.read(solid.tiles[tile]), solid.supports[tile].lateness.begin(), [](float distance) {
                const float nearness = std::clamp((anchor_reach - distance) / (anchor_reach - 1), 0.0F, 1.0F);
                return static_cast<std::uint8_t>(255 * nearness * nearness);
            });
    }
    return true;
}

}  // namespace

bool find_supports(SolidData& solid, const Allocator& allocator) noexcept {
    if (!solid.supports.assign(solid.tiles.size(), {}, allocator)) return false;
    hold_round_fixed_parts(solid);
    if (!find_rest_pieces(solid, allocator) || !count_steps(solid, allocator)) return false;
    for (TileSupport& support : solid.supports) hold_unreached(support);
    return measure_lateness(solid, allocator);
}

}  // namespace mordant::detail
