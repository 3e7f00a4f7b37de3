#include "src/solid/carving/stroke.hpp"

#include <limits>

#include "src/pattern/scoring.hpp"
#include "src/solid/carving/nodes.hpp"
#include "src/solid/probes.hpp"
#include "src/solid/tile_block.hpp"
#include "src/solid/windings.hpp"

namespace mordant::detail {
namespace {

/// In cells. A node further from a brush than this does not feel it.
constexpr double brush_band = double{simd::undamaged + 2} / simd::damage_steps;

/// Noise cells to a radius, and a gain with which the noise uses most of the range that the roughness allows.
constexpr double bumps_per_radius = 1.25;
constexpr double noise_gain = 2;

}  // namespace

Stroke::Stroke(const SolidData& solid, const Pattern& pattern, const Brush& brush) noexcept
    : solid_(solid),
      noise_{.seed = pattern.seed,
             .noise_scale = 1,
             .octaves = pattern.octaves,
             .through = pattern.through,
             .noise_offset = pattern.noise_offset},
      from_(solid.lattice.in_cells(widen(to_float3(brush.from)))),
      radius_(brush.radius / solid.lattice.cell),
      roughness_(brush.roughness),
      strength_(brush.strength),
      reach_(radius() * (1 + roughness_) + brush_band) {
    Vector to = solid.lattice.in_cells(widen(to_float3(brush.end())));
    if (length(from_) > precise_reach) std::swap(from_, to);
    along_ = to - from_;
}

Vector Stroke::arm_to(const Vector& place) const noexcept {
    const double squared = dot(along_, along_);
    const double share = squared == 0 ? 0 : std::clamp(dot(place - from_, along_) / squared, 0.0, 1.0);
    return place - from_ - along_ * share;
}

bool Stroke::covers_all() const noexcept {
    const double sure_radius = radius_ * (1 - roughness_);
    const Tile source = TileBlock::at(solid_.blocks.data()).view(solid_);
    const double widest = std::ranges::max(solid_.lattice.cells) - 2;
    return 2 * sure_radius + length(along_) >= widest &&
           std::ranges::all_of(source.vertices.positions, [&](const Eigen::Vector3f& position) {
               return length(arm_to(solid_.lattice.in_cells(widen(to_float3(position))))) <= sure_radius;
           });
}

/// With some slack, for a hit that rounding has left just off the surface.
bool Stroke::touches(const Corners& corners) const noexcept {
    const double reach = radius_ * (1 + roughness_) + 1.0 / 64;
    for (const Vector& end : {from_, from_ + along_}) {
        if (PointProbe{end}(corners).value_or(Touch{HUGE_VAL, {}}).distance <= reach) return true;
    }
    if (dot(along_, along_) == 0) return false;
    const std::optional<Touch> hit = RayProbe(from_, normalized(along_))(corners);
    if (hit && hit->distance <= length(along_)) return true;
    for (std::size_t i = 0; i < 3; ++i) {
        // The point of the edge that is nearest to the axis's line.
        const Vector start = widen(corners[i]);
        const Vector edge = widen(corners[(i + 1) % 3]) - start;
        const Vector across = cross(edge, along_);
        const double squared = dot(across, across);
        const double share = squared == 0 ? 0 : dot(cross(from_ - start, along_), across) / squared;
        if (length(arm_to(start + edge * std::clamp(share, 0.0, 1.0))) <= reach) return true;
    }
    return false;
}

bool Stroke::is_near_miss() const noexcept {
    if (radius_ >= least_radius) return false;
    bool has_touched = false;
    for_each_tile([&](std::uint32_t number) {
        const TileData& tile = solid_.tiles[number];
        for (const Patch& patch : tile.patches.of(solid_.patches)) {
            Corners fan{};
            std::size_t count = 0;
            for (const BorderEntry entry : solid_.entries_of(tile, patch.border)) {
                if (has_touched || !has_fragments(patch.role)) break;
                if (!entry.is_corner()) continue;
                if (count > 2) fan[1] = fan[2];
                const Float3& position = solid_.sites.positions[tile.sites.first + entry.site()];
                fan[std::min<std::size_t>(count, 2)] = narrow(solid_.lattice.in_cells(widen(position)));
                has_touched = ++count > 2 && touches(fan);
            }
        }
    });
    return !has_touched && windings_at(solid_, solid_.lattice.in_mesh(from_)).eroding == 0;
}

/// Each node takes the noise of the nearest point on the capsule, so a rough hole has no loose crumbs.
void Stroke::roughen(const simd::PointBlock& nodes, std::span<double> distances) const noexcept {
    simd::PointBlock points;
    points.count = nodes.count;
    for (std::size_t i = 0; i < nodes.count; ++i) {
        const Vector node{nodes.axes[0][i], nodes.axes[1][i], nodes.axes[2][i]};
        const Vector arm = arm_to(node);
        const Vector on_capsule = (node - arm) * (1 / radius()) + normalized(arm);
        for (std::size_t axis = 0; axis < 3; ++axis)
            points.axes[axis][i] =
                static_cast<float>(std::clamp(to_array(on_capsule)[axis] * bumps_per_radius, -1e9, 1e9));
    }
    std::array<double, simd::block_size> noise;
    score_block(noise_, points, noise.data());
    for (std::size_t i = 0; i < nodes.count; ++i) {
        const double inward = radius_ * roughness_ * std::clamp(noise[i] * noise_gain, -1.0, 1.0);
        distances[i] += std::min(inward, radius() - least_radius);
    }
}

template <class TargetOf>
bool Stroke::move_nodes(const TileData& tile, float strength, bool heals, std::int16_t* damage,
                        const TargetOf& target_of) const noexcept {
    const simd::Reach axis{false, to_array(from_), to_array(along_), -radius()};
    const NodePlanes planes = planes_in_cells(tile);
    simd::PointBlock nodes;
    std::array<double, simd::block_size> targets;
    bool changes = false;
    for (std::size_t first = 0; first < simd::tile_nodes; first += simd::block_size) {
        load_nodes(planes, first, nodes);
        targets.fill(std::numeric_limits<double>::infinity());
        simd::approach(nodes, axis, targets.data());
        if (roughness_ != 0) roughen(nodes, targets);
        for (std::size_t i = 0; i < nodes.count; ++i) targets[i] = target_of(first + i, targets[i]);
        changes |= simd::apply_brush(targets.data(), nodes.count, strength, heals, damage + first);
    }
    return changes;
}

bool Stroke::carve(const TileData& tile, std::int16_t* damage) const noexcept {
    return move_nodes(tile, strength_, false, damage,
                      [](std::size_t /*node*/, double distance) { return distance; });
}

bool Stroke::heal_fully(const TileData& tile, std::int16_t* damage) const noexcept {
    return move_nodes(tile, 1, true, damage, [](std::size_t /*node*/, double distance) { return distance; });
}

bool Stroke::fade_scars(const TileData& tile, std::span<const bool> is_near_hole, std::int16_t healed,
                        std::int16_t* damage) const noexcept {
    return move_nodes(tile, strength_, true, damage, [&](std::size_t node, double distance) {
        return distance < brush_band && !is_near_hole[node] ? -(healed + 0.5) / simd::damage_steps
                                                            : brush_band;
    });
}

}  // namespace mordant::detail
