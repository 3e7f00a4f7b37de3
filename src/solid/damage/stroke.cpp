#include "src/solid/damage/stroke.hpp"

#include <limits>

#include "src/pattern/scoring.hpp"
#include "src/solid/nodes.hpp"
#include "src/solid/probes.hpp"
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

std::pair<double, double> Stroke::gaps_to(const Vector& low, const Vector& high) const noexcept {
    const double to_middle = length(arm_to((low + high) * 0.5));
    return {to_middle - length(high - low) / 2, to_middle + length(high - low) / 2};
}

/// From far off, all bricks must do the same wrong sums, or they would crack.
std::pair<double, double> Stroke::gaps_to_bricks(const Int3& low, const Int3& high) const noexcept {
    if (length(from_) > precise_reach) return {0, 0};
    return gaps_to(to_vector(low) - Vector{1, 1, 1}, to_vector(high) + Vector{2, 2, 2});
}

bool Stroke::may_reach(std::uint32_t key) const noexcept {
    const Int3 first = first_node_of(key);
    const Int3 last = plus(first, {brick_cells - 1, brick_cells - 1, brick_cells - 1});
    const auto [low, high] = cells_round(from_, from_ + along_, reach_ + 1);
    const bool is_in_box =
        std::ranges::min(minus(last, low)) >= 0 && std::ranges::min(minus(high, first)) >= 0;
    return (is_in_box || length(from_) > precise_reach) && gaps_to_bricks(first, last).first <= reach_;
}

double Stroke::most_bricks() const noexcept {
    const double width = 2 * reach_ / brick_cells + 2;
    return width * width * (width + length(along_) / brick_cells);
}

/// It halves boxes of bricks for as long as the brush covers only some of one.
bool Stroke::list_bricks(Array<std::uint32_t>& keys, std::size_t most,
                         const Allocator& allocator) const noexcept {
    const bool takes_all = length(from_) > precise_reach;
    std::array<std::pair<Int3, Int3>, 32> boxes{takes_all ? std::pair{Int3{}, solid_.lattice.cells}
                                                          : cells_round(from_, from_ + along_, reach_ + 1)};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        boxes[0].first[axis] =
            std::clamp(boxes[0].first[axis], 0, solid_.lattice.cells[axis] - 1) & -brick_cells;
        boxes[0].second[axis] =
            std::clamp(boxes[0].second[axis], 0, solid_.lattice.cells[axis] - 1) | (brick_cells - 1);
    }
    bool has_memory = true;
    keys.clear();
    for (std::size_t depth = 1; depth != 0 && keys.size() <= most;) {
        const auto [low, high] = boxes[--depth];
        const auto [nearest, furthest] = gaps_to_bricks(low, high);
        if (nearest > reach_) continue;
        const Int3 size = minus(high, low);
        const auto axis = static_cast<std::size_t>(std::ranges::max_element(size) - size.begin());
        if (furthest > reach_ && size[axis] > 8 * brick_cells) {
            boxes[depth] = boxes[depth + 1] = {low, high};
            boxes[depth].first[axis] += size[axis] / 2 & -brick_cells;
            boxes[depth + 1].second[axis] = boxes[depth].first[axis] - 1;
            depth += 2;
            continue;
        }
        solid_.map.for_each_in(low, high, [&](std::uint32_t key) {
            if (keys.size() <= most && may_reach(key)) has_memory = has_memory && keys.append(key, allocator);
        });
    }
    return has_memory;
}

bool Stroke::covers_all() const noexcept {
    const double sure_radius = radius_ * (1 - roughness_);
    const double widest = std::ranges::max(solid_.lattice.cells) - 2;
    const Shell& shell = solid_.shell;
    return 2 * sure_radius + length(along_) >= widest &&
           std::ranges::all_of(std::span{shell.wedges}.first(shell.source_wedges), [&](const Wedge& wedge) {
               return length(arm_to(solid_.lattice.in_cells(shell.point(wedge.knot)))) <= sure_radius;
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

bool Stroke::misses(std::span<const std::uint32_t> bodies) const noexcept {
    if (length(from_) > precise_reach) return false;
    const auto counts = [&](const ShellFace& face) {
        return erodes(face.role) && (bodies.empty() || std::ranges::binary_search(bodies, face.body));
    };
    double reach = reach_;
    const auto gap = [&](const Bounds& box) { return gaps_to(widen(box.low), widen(box.high)).first; };
    solid_.face_tree.search(reach, gap, [&](std::uint32_t number) {
        const ShellFace& face = solid_.shell.faces[number];
        Corners corners = solid_.shell.corners(face);
        for (Float3& corner : corners) corner = narrow(solid_.lattice.in_cells(widen(corner)));
        if (counts(face) && touches(corners)) reach = -HUGE_VAL;
    });
    return reach == reach_ && winding_at(solid_, solid_.lattice.in_mesh(from_), counts) == 0;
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
void Stroke::move_nodes(std::uint32_t key, float strength, bool heals, std::int16_t* damage,
                        const TargetOf& target_of) const noexcept {
    const simd::Reach axis{false, to_array(from_), to_array(along_), -radius()};
    const NodePlanes planes = planes_in_cells(key);
    simd::PointBlock nodes;
    std::array<double, simd::block_size> targets;
    for (std::size_t first = 0; first < simd::brick_nodes; first += simd::block_size) {
        load_nodes(planes, first, nodes);
        targets.fill(std::numeric_limits<double>::infinity());
        simd::approach(nodes, axis, targets.data());
        if (roughness_ != 0) roughen(nodes, targets);
        for (std::size_t i = 0; i < nodes.count; ++i) targets[i] = target_of(first + i, targets[i]);
        simd::apply_brush(targets.data(), nodes.count, strength, heals, damage + first);
    }
}

void Stroke::carve(std::uint32_t key, std::int16_t* damage) const noexcept {
    move_nodes(key, strength_, false, damage, [](std::size_t /*node*/, double distance) { return distance; });
}

void Stroke::heal_fully(std::uint32_t key, std::int16_t* damage) const noexcept {
    move_nodes(key, 1, true, damage, [](std::size_t /*node*/, double distance) { return distance; });
}

void Stroke::fade_scars(std::uint32_t key, std::span<const bool> is_near_hole, std::int16_t healed,
                        std::int16_t* damage) const noexcept {
    move_nodes(key, strength_, true, damage, [&](std::size_t node, double distance) {
        return distance < brush_band && !is_near_hole[node] ? -(healed + 0.5) / simd::damage_steps
                                                            : brush_band;
    });
}

}  // namespace mordant::detail
