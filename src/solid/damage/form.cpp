#include "src/solid/damage/form.hpp"

#include "src/pattern/scoring.hpp"
#include "src/solid/brick/place.hpp"
#include "src/solid/damage/cut.hpp"

namespace mordant::detail {
namespace {

/// Noise cells to a radius, and a gain with which the noise uses most of the range that the roughness allows.
constexpr double bumps_per_radius = 1.25;
constexpr double noise_gain = 2;

/// For a hit that rounding has left just off the surface.
constexpr double hit_slack = 1.0 / 64;

/// A thinner slab could pass between the nodes.
constexpr double least_half_slab = 0.9;

/// How far from its plane a blade is measured, and how far beyond a disc the nodes of a tetrahedron on it
/// lie.
constexpr double blade_band = 2.45;
constexpr double disc_margin = 1.45;

/// As shares of the radius: how far facets may lie within it, and without.
constexpr double jagged_in = 0.2;
constexpr double jagged_out = 0.35;

Vector point_of(const simd::PointBlock& points, std::size_t i) {
    return {points.axes[0][i], points.axes[1][i], points.axes[2][i]};
}

Vector turned(const Eigen::Quaternion<float, Eigen::DontAlign>& by, const Vector& v) {
    const Vector axis{by.x(), by.y(), by.z()};
    const double w = by.w();
    return v + cross(axis, cross(axis, v) + v * w) * (2 / (dot(axis, axis) + w * w));
}

}  // namespace

Form::Form(const Lattice& frame, const Pattern& pattern, const Brush& brush) noexcept
    : noise_{.seed = pattern.seed,
             .noise_scale = 1,
             .octaves = pattern.octaves,
             .through = pattern.through,
             .noise_offset = pattern.noise_offset},
      has_capsule_(brush.shape <= Brush::Shape::cylinder),
      radius_(brush.radius / frame.cell),
      roughness_(brush.roughness) {
    const Vector from = frame.in_cells(widen(to_float3(brush.from)));
    if (has_capsule_) {
        Vector to = frame.in_cells(widen(to_float3(brush.end())));
        from_ = from;
        if (is_far()) std::swap(from_, to);
        along_ = to - from_;
    }
    if (brush.shape != Brush::Shape::convex) middle_ = has_capsule_ ? from_ + along_ * 0.5 : from;
    if (brush.shape == Brush::Shape::cylinder)
        add_slab(from_ + along_ * 0.5, normalized(along_), length(along_) / 2);
    if (brush.shape == Brush::Shape::box) {
        const std::array halves = to_array(widen(to_float3(brush.size)) * (0.5 / frame.cell));
        for (std::uint32_t axis = 0; axis < 3; ++axis)
            add_slab(from, normalized(turned(brush.rotation, way_along(1U << axis).wide())), halves[axis]);
        radius_ = std::ranges::min(halves);
    }
    for (std::size_t i = 0; brush.shape == Brush::Shape::convex && i < brush.planes.size(); ++i) {
        const Vector normal = normalized(widen(to_float3(brush.planes[i].normal)));
        sides_[side_count_++] = {normal, dot(normal, frame.in_cells(widen(to_float3(brush.planes[i].point)))),
                                 0};
    }
    spread_ = radius() * roughness_;
}

Form::Form(const Lattice& frame, const Blade& blade) noexcept
    : has_capsule_(std::isfinite(blade.radius)),
      is_blade_(true),
      max_hardness_(blade.max_hardness),
      radius_(blade.radius / frame.cell) {
    const Vector point = frame.in_cells(widen(to_float3(blade.point)));
    const Vector normal = normalized(widen(to_float3(blade.normal)));
    if (has_capsule_) from_ = point;
    sides_[side_count_++] = {normal, dot(normal, point), 0};
}

void Form::add_slab(const Vector& middle, const Vector& normal, double half) noexcept {
    const double widening = std::max(least_half_slab - half, 0.0);
    for (const double sign : {1.0, -1.0})
        sides_[side_count_++] = {normal * sign, dot(normal, middle) * sign + half + widening, widening};
}

/// Each outer seed is an inner one's mirror image in a place on the capsule.
void Form::make_jagged() noexcept {
    if (side_count_ != 0 || radius_ < 2 || is_far()) return;
    Dice dice(hash_values(std::span{&from_, 1}, 0));
    const double radii = std::min(length(along_) / radius_, 6.0);
    const auto on_axis = [&] { return from_ + along_ * dice.next(); };
    inner_seeds_ = static_cast<std::size_t>(14 + 5 * radii);
    for (seed_count_ = 0; seed_count_ < inner_seeds_; ++seed_count_) {
        const Vector start = on_axis();
        seeds_[seed_count_] = start + normalized(dice.in_ball()) * (0.65 * radius_);
    }
    for (const auto end = static_cast<std::size_t>(46 + 19 * radii); seed_count_ < end; ++seed_count_) {
        // The loneliest of a few places, so that the facets leave no gap.
        std::pair<double, Vector> best{-1, {}};
        for (int attempt = 0; attempt < 8; ++attempt) {
            const Vector start = on_axis();
            const Vector at = start + normalized(dice.in_ball()) * (1.3 * radius_);
            double room = HUGE_VAL;
            for (std::size_t i = inner_seeds_; i < seed_count_; ++i)
                room = std::min(room, length(at - seeds_[i]));
            if (room > best.first) best = {room, at};
        }
        const Vector& near = best.second;
        const Vector arm = arm_to(near);
        const Vector mirror = near - arm + normalized(arm) * (radius_ * (0.86 + 0.3 * dice.next()));
        seeds_[seed_count_] =
            mirror * 2 -
            *std::ranges::min_element(std::span{seeds_}.first(inner_seeds_), {},
                                      [&](const Vector& seed) { return dot(seed - mirror, seed - mirror); });
    }
    spread_ = radius_ * jagged_out;
}

/// A brush that has no size, as half of space has none, loses a band for each step in hardness.
double Form::setback(double hardness) const noexcept {
    if (hardness > max_hardness_) return HUGE_VAL;
    if (!is_brittle_ || hardness <= 1) return 0;
    if (!middle_) return brush_band * (hardness - 1);
    return radius() < least_radius * hardness ? HUGE_VAL : radius() * (1 - 1 / hardness);
}

Vector Form::arm_to(const Vector& place) const noexcept {
    const double squared = dot(along_, along_);
    const double share = squared == 0 ? 0 : std::clamp(dot(place - from_, along_) / squared, 0.0, 1.0);
    return place - from_ - along_ * share;
}

double Form::above_sides(const Vector& place) const noexcept {
    double height = -HUGE_VAL;
    for (const Side& side : sides()) height = std::max(height, side.height(place));
    return height;
}

double Form::blade_height(const Vector& place) const noexcept {
    const double height = sides_[0].height(place);
    const bool is_beside =
        has_capsule_ && length(place - from_ - sides_[0].normal * height) > radius_ + disc_margin;
    if (is_beside || (!is_deep_ && std::abs(height) >= blade_band)) return HUGE_VAL;
    return std::clamp(height, -blade_band, blade_band);
}

double Form::jagged(const Vector& place, double distance) const noexcept {
    const double least = distance - radius_ * jagged_out;
    const double most = distance + radius_ * jagged_in;
    if (least > brush_band || most < -brush_band) return distance;
    const auto nearest = [&](std::span<const Vector> some) {
        return *std::ranges::min_element(some, {},
                                         [&](const Vector& seed) { return dot(seed - place, seed - place); });
    };
    const Vector inner = nearest(std::span{seeds_}.first(inner_seeds_));
    const Vector outer = nearest(std::span{seeds_}.first(seed_count_).subspan(inner_seeds_));
    return std::clamp(dot(place - (inner + outer) * 0.5, normalized(outer - inner)), least, most);
}

/// Each node takes the noise of the nearest point on a capsule, so a rough hole has no loose crumbs.
void Form::roughen(const simd::PointBlock& nodes, double* distances) const noexcept {
    simd::PointBlock points;
    points.count = nodes.count;
    for (std::size_t i = 0; i < nodes.count; ++i) {
        const Vector node = point_of(nodes, i);
        const Vector arm = side_count_ == 0 ? arm_to(node) : Vector{};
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

void Form::measure(const simd::PointBlock& points, double* distances) const noexcept {
    if (is_blade_) {
        for (std::size_t i = 0; i < points.count; ++i) distances[i] = blade_height(point_of(points, i));
        return;
    }
    std::fill_n(distances, points.count, has_capsule_ ? HUGE_VAL : -HUGE_VAL);
    // A cylinder's ends are planes, so its axis goes on beyond them.
    const Vector more = side_count_ != 0 ? normalized(along_) * (brush_band + spread_ + 1) : Vector{};
    if (has_capsule_)
        simd::approach(points, {false, to_array(from_ - more), to_array(along_ + more * 2), -radius()},
                       distances);
    for (std::size_t i = 0; side_count_ != 0 && i < points.count; ++i)
        distances[i] = std::max(distances[i], above_sides(point_of(points, i)));
    for (std::size_t i = 0; seed_count_ != 0 && i < points.count; ++i)
        distances[i] = jagged(point_of(points, i), distances[i]);
    if (roughness_ != 0) roughen(points, distances);
}

/// From far off, all bricks must do the same wrong sums, or they would crack.
std::pair<bool, bool> Form::reaches(const Vector& low, const Vector& high) const noexcept {
    if (is_far()) return {true, true};
    const Vector middle = (low + high) * 0.5;
    const double half = length(high - low) / 2;
    // The corners of a cylinder's band lie further from its axis than the band is wide.
    const double reach =
        (brush_band + spread_ + (is_blade_ ? disc_margin : 0)) * (side_count_ != 0 && has_capsule_ ? 2 : 1);
    const double from_capsule = has_capsule_ ? length(arm_to(middle)) - radius() - reach : -HUGE_VAL;
    const double height = is_blade_ ? std::abs(above_sides(middle)) : above_sides(middle);
    const double gap = std::max(from_capsule, height - brush_band - spread_);
    return {gap <= half, gap <= -half};
}

std::pair<Int3, Int3> Form::cells() const noexcept {
    if (!has_capsule_ || is_far()) return cells_round({}, {}, HUGE_VAL);
    return cells_round(from_, from_ + along_,
                       radius() + (brush_band + spread_) * (side_count_ != 0 ? 3 : 1) + 1);
}

bool Form::surely_holds(const Vector& place) const noexcept {
    const double bumps = radius_ * roughness_;
    return (!has_capsule_ || length(arm_to(place)) <= radius_ - bumps) &&
           std::ranges::all_of(
               sides(), [&](const Side& side) { return side.height(place) + side.widening <= -bumps; });
}

bool Form::capsule_touches(const Corners& corners, double reach) const noexcept {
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

bool Form::touches(const Corners& corners) const noexcept {
    const double more = (is_blade_ ? 0 : radius_ * roughness_) + hit_slack;
    if (side_count_ == 0) return capsule_touches(corners, radius_ + more);
    Clipped rest(corners);
    for (const Side& side : sides())
        rest.keep_below([&](const Vector& at) { return side.height(at) + side.widening - more; });
    if (is_blade_) rest.keep_below([&](const Vector& at) { return -sides_[0].height(at) - more; });
    for (std::size_t i = 2; i < rest.count; ++i) {
        if (!has_capsule_ || capsule_touches(rest.fan(i), radius_ + more)) return true;
    }
    return false;
}

/// It steps behind whichever side the place is furthest before.
Vector Form::inner_place(const Vector& hint) const noexcept {
    if (middle_) return side_count_ == 0 ? from_ : *middle_;
    Vector place = hint;
    for (int step = 0; step < 256; ++step) {
        const auto height = [&](const Side& side) { return side.height(place) + side.widening; };
        const Side& worst = *std::ranges::max_element(sides(), {}, height);
        if (height(worst) <= 0) break;
        place = place - worst.normal * (height(worst) + hit_slack / 2);
    }
    return place;
}

}  // namespace mordant::detail
