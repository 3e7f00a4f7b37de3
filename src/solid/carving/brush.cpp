#include "src/solid/carving/brush.hpp"

#include <limits>

#include "src/base/fail.hpp"
#include "src/pattern/scoring.hpp"
#include "src/solid/carving/holes.hpp"
#include "src/solid/carving/nodes.hpp"
#include "src/solid/tile_block.hpp"

namespace mordant::detail {
namespace {

/// In cells. A node further from a brush than this does not feel it.
constexpr double brush_band = double{simd::undamaged + 2} / simd::damage_steps;

/// In cells. Measured from a point further off than this, distances lose the digits that tell tiles apart.
constexpr double precise_reach = 0x1p36;

/// A brush, measured in cells.
class Stroke {
public:
    Stroke(const SolidData& solid, Pattern pattern, const Brush& brush)
        : solid_(solid),
          brush_(brush),
          noise_(std::move(pattern)),
          from_(solid.lattice.in_cells(widen(to_float3(brush.from)))),
          along_(solid.lattice.in_cells(widen(to_float3(brush.to))) - from_),
          radius_(brush.radius / solid.lattice.cell),
          reach_(radius_ * (1 + double{brush.roughness}) + brush_band) {
        if (length(from_) > precise_reach) {
            const Vector to = solid.lattice.in_cells(widen(to_float3(brush.to)));
            along_ = std::exchange(from_, to) - to;
        }
        noise_.bias.setZero();
        noise_.sources = {};
    }

    /// Calls `visit(tile)` for the tiles with a node in reach, and a few more.
    template <class Visit>
    void for_each_tile(const Visit& visit) const {
        if (length(from_) > precise_reach) {  // All must then do the same wrong sums, or they would crack.
            for (std::uint32_t tile = 0; tile < solid_.tiles.size(); ++tile) visit(tile);
            return;
        }
        const auto [low, high] = cells_round(from_, from_ + along_, reach_ + 1);
        solid_.for_each_tile_in(low, high, [&](std::uint32_t tile) {
            constexpr double half_diagonal = 8.7;  // Of a tile's nodes.
            const Vector middle = to_vector(first_node_of(solid_.tiles[tile].key)) + Vector{4, 4, 4};
            if (distance(middle) <= reach_ + half_diagonal) visit(tile);
        });
    }

    /// Whether it holds every vertex, and so all of the mesh.
    bool covers_all() const {
        const double sure_radius = radius_ * (1 - double{brush_.roughness});
        const Tile source = TileBlock::at(solid_.blocks.data()).view(solid_);
        const double widest = std::ranges::max(solid_.lattice.cells) - 2;
        return 2 * sure_radius + length(along_) >= widest &&
               std::ranges::all_of(source.vertices.positions, [&](const Eigen::Vector3f& position) {
                   return distance(solid_.lattice.in_cells(widen(to_float3(position)))) <= sure_radius;
               });
    }

    bool apply(const TileData& tile, bool heals, std::int16_t* damage) const {
        return move_nodes(tile, heals, damage,
                          [](std::size_t /*node*/, double distance) { return distance; });
    }

    /// Healing leaves small distances along the edge of a hole that it has closed, which would glow. This
    /// heals those too, where no hole is near.
    bool fade_scars(const TileData& tile, std::span<const bool> is_near_hole, std::int16_t* damage) const {
        return move_nodes(tile, true, damage, [&](std::size_t node, double distance) {
            return distance < brush_band && !is_near_hole[node] ? -brush_band : brush_band;
        });
    }

private:
    template <class TargetOf>
    bool move_nodes(const TileData& tile, bool heals, std::int16_t* damage, const TargetOf& target_of) const {
        const simd::Reach axis{false, to_array(from_), to_array(along_), -radius_};
        const NodePlanes planes = planes_in_cells(tile);
        simd::PointBlock nodes;
        std::array<double, simd::block_size> targets;
        bool changes = false;
        for (std::size_t first = 0; first < simd::tile_nodes; first += simd::block_size) {
            load_nodes(planes, first, nodes);
            targets.fill(std::numeric_limits<double>::infinity());
            simd::approach(nodes, axis, targets.data());
            if (brush_.roughness != 0) roughen(tile, first, targets);
            for (std::size_t i = 0; i < nodes.count; ++i) targets[i] = target_of(first + i, targets[i]);
            changes |= simd::apply_brush(targets.data(), nodes.count, brush_.strength, heals, damage + first);
        }
        return changes;
    }

    double distance(const Vector& place) const {
        const double squared = dot(along_, along_);
        const double share = squared == 0 ? 0 : std::clamp(dot(place - from_, along_) / squared, 0.0, 1.0);
        return length(place - from_ - along_ * share);
    }

    void roughen(const TileData& tile, std::size_t first, std::span<double> targets) const {
        simd::PointBlock nodes;
        std::array<double, simd::block_size> noise;
        load_nodes(planes_in_mesh(solid_.lattice, tile), first, nodes);
        score_block(noise_, nodes, noise.data());
        for (std::size_t i = 0; i < nodes.count; ++i) {
            if (std::isfinite(noise[i]))
                targets[i] += radius_ * brush_.roughness * std::clamp(noise[i], -1.0, 1.0);
        }
    }

    const SolidData& solid_;
    const Brush& brush_;
    Pattern noise_;
    Vector from_;
    Vector along_;
    double radius_;
    double reach_;  // No node further from its axis changes.
};

}  // namespace

Result<void> check(const Brush& brush) noexcept {
    for (const auto& [name, end] : {std::pair{"from", &brush.from}, {"to", &brush.to}}) {
        if (!is_finite(to_float3(*end)))
            return fail(ErrorCode::not_finite, "the brush's `", name, "` is not finite");
    }
    for (const auto& [name, value] :
         {std::pair{"radius", brush.radius}, {"strength", brush.strength}, {"roughness", brush.roughness}}) {
        if (!std::isfinite(value)) return fail(ErrorCode::not_finite, "the brush's ", name, " is not finite");
        if (value < 0)
            return fail(ErrorCode::invalid_argument, "the brush's ", name, " is negative: ", value);
    }
    for (const auto& [name, value] :
         {std::pair{"strength", brush.strength}, {"roughness", brush.roughness}}) {
        if (value > 1) return fail(ErrorCode::invalid_argument, "the brush's ", name, " is above 1: ", value);
    }
    return {};
}

bool carve_damage(const SolidData& solid, const Pattern& pattern, const Brush& brush, Damage& damage,
                  TileSet& edited, const Allocator& allocator) noexcept {
    const Stroke stroke(solid, pattern, brush);
    std::size_t fresh = 0;
    stroke.for_each_tile([&](std::uint32_t tile) { fresh += damage.of(tile) == nullptr ? 1U : 0U; });
    if (!damage.make_room(solid, fresh, allocator)) return false;
    stroke.for_each_tile([&](std::uint32_t tile) {
        if (damage.edit(tile,
                        [&](std::int16_t* nodes) { return stroke.apply(solid.tiles[tile], false, nodes); }))
            edited.add(tile);
    });
    return true;
}

void heal_damage(const SolidData& solid, const Pattern& pattern, const Brush& brush, Damage& damage,
                 TileSet& edited) noexcept {
    const Stroke stroke(solid, pattern, brush);
    if (brush.strength == 1 && stroke.covers_all()) {
        for (const std::uint32_t tile : damage.tiles()) edited.add(tile);
        damage.clear();
        return;
    }
    const auto pass_over = [&](const auto& change) {
        stroke.for_each_tile([&](std::uint32_t tile) {
            if (damage.of(tile) != nullptr &&
                damage.edit(tile, [&](std::int16_t* nodes) { return change(tile, nodes); }))
                edited.add(tile);
        });
    };
    pass_over([&](std::uint32_t tile, std::int16_t* nodes) {
        return stroke.apply(solid.tiles[tile], true, nodes);
    });
    // This pass changes no node's sign, so the order of the tiles does not matter.
    pass_over([&](std::uint32_t tile, std::int16_t* nodes) {
        return stroke.fade_scars(solid.tiles[tile], near_holes(solid, damage, tile), nodes);
    });
}

}  // namespace mordant::detail
