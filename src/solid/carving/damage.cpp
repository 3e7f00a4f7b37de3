#include "src/solid/carving/damage.hpp"

#include <limits>

#include "src/pattern/scoring.hpp"
#include "src/solid/carving/holes.hpp"
#include "src/solid/carving/nodes.hpp"
#include "src/solid/tile_block.hpp"

namespace mordant::detail {
namespace {

/// In cells. A node further from a brush than this does not feel it.
constexpr double brush_band = double{simd::undamaged + 2} / simd::damage_steps;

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
        noise_.bias.setZero();
        noise_.sources = {};
    }

    /// Calls `visit(tile)` for the tiles with a node in reach, and a few more.
    template <class Visit>
    void for_each_tile(const Visit& visit) const {
        Int3 low{};
        Int3 high{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto [least, most] = std::minmax({to_array(from_)[axis], to_array(from_ + along_)[axis]});
            const auto tile_start = [&](double place) {
                return static_cast<std::int32_t>(std::clamp<double>(place, 0, solid_.lattice.cells[axis])) /
                       tile_cells * tile_cells;
            };
            low[axis] = tile_start(least - reach_ - 1);
            high[axis] = tile_start(most + reach_ + 1);
        }
        for (std::uint32_t tile = solid_.tile_from(tile_key(low)); tile < solid_.tiles.size();) {
            const Int3 at = first_node_of(solid_.tiles[tile].key);
            if (at[2] > high[2]) return;
            if (const Int3 next = next_in_box(at, low, high); next != at) {
                tile = solid_.tile_from(tile_key(next));
                continue;
            }
            constexpr double half_diagonal = 8.7;  // Of a tile's nodes.
            if (distance(to_vector(at) + Vector{4, 4, 4}) <= reach_ + half_diagonal) visit(tile);
            ++tile;
        }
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

    /// The first place in the box that is not before `at`, in the order of the tiles.
    static Int3 next_in_box(const Int3& at, const Int3& low, const Int3& high) {
        if (at[1] > high[1]) return {low[0], low[1], at[2] + tile_cells};
        if (at[1] < low[1]) return {low[0], low[1], at[2]};
        if (at[0] > high[0]) return {low[0], at[1] + tile_cells, at[2]};
        return {std::max(at[0], low[0]), at[1], at[2]};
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

bool Damage::carve(const SolidData& solid, const Pattern& pattern, const Brush& brush, Changed changed,
                   const Allocator& allocator) noexcept {
    const Stroke stroke(solid, pattern, brush);
    std::size_t fresh = 0;
    stroke.for_each_tile([&](std::uint32_t tile) { fresh += of(tile) == nullptr ? 1U : 0U; });
    if (!make_room(solid.tiles.size(), fresh, allocator)) return false;
    stroke.for_each_tile([&](std::uint32_t tile) {
        const bool is_fresh = of(tile) == nullptr;
        if (stroke.apply(solid.tiles[tile], false, claim(tile).data()))
            changed(tile);
        else if (is_fresh)
            release(tile);
    });
    return true;
}

void Damage::heal(const SolidData& solid, const Pattern& pattern, const Brush& brush,
                  Changed changed) noexcept {
    const Stroke stroke(solid, pattern, brush);
    if (brush.strength == 1 && stroke.covers_all()) {
        for (std::uint32_t tile = 0; tile < slots_.size(); ++tile) {
            if (of(tile) == nullptr) continue;
            release(tile);
            changed(tile);
        }
        return;
    }
    stroke.for_each_tile([&](std::uint32_t tile) {
        if (of(tile) != nullptr && stroke.apply(solid.tiles[tile], true, claim(tile).data())) changed(tile);
    });
    // This pass changes no node's sign, so the order of the tiles does not matter.
    stroke.for_each_tile([&](std::uint32_t tile) {
        if (of(tile) == nullptr) return;
        Nodes& nodes = claim(tile);
        if (stroke.fade_scars(solid.tiles[tile], near_holes(solid, *this, tile), nodes.data())) changed(tile);
        if (std::ranges::min(nodes) == simd::undamaged) release(tile);
    });
}

bool Damage::make_room(std::size_t tiles, std::size_t more, const Allocator& allocator) noexcept {
    return (!slots_.empty() || slots_.assign(tiles, no_number, allocator)) &&
           pool_.reserve_more(more - std::min(more, free_.size()), allocator) &&
           free_.reserve(pool_.capacity(), allocator);
}

Damage::Nodes& Damage::claim(std::uint32_t tile) noexcept {
    std::uint32_t& slot = slots_[tile];
    if (slot != no_number) return pool_[slot];
    if (free_.empty()) {
        free_.push_back(pool_.count());
        pool_.resize(pool_.size() + 1);
    }
    slot = free_.back();
    free_.pop_back();
    pool_[slot].fill(simd::undamaged);
    return pool_[slot];
}

void Damage::release(std::uint32_t tile) noexcept {
    free_.push_back(std::exchange(slots_[tile], no_number));
}

}  // namespace mordant::detail
