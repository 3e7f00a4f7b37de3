// What is wrong with a brush or a blade.
#include "src/base/fail.hpp"
#include "src/solid/damage/form.hpp"

namespace mordant::detail {
namespace {

Result<void> check_shape(const Brush& brush) {
    if (brush.shape > Brush::Shape::convex)
        return fail(ErrorCode::invalid_argument, "the brush's shape is unknown");
    if (brush.shape == Brush::Shape::box) {
        const std::span turn{brush.rotation.coeffs().data(), 4};
        if (!is_finite(to_float3(brush.size)))
            return fail(ErrorCode::not_finite, "the box's size is not finite");
        if (const float least = std::ranges::min(to_float3(brush.size)); least < 0)
            return fail(ErrorCode::invalid_argument, "the box's size is negative: ", least);
        if (!std::ranges::all_of(turn, [](float value) { return std::isfinite(value); }))
            return fail(ErrorCode::not_finite, "the box's rotation is not finite");
        if (std::ranges::count(turn, 0.0F) == 4)
            return fail(ErrorCode::invalid_argument, "the box's rotation is zero");
    }
    if (brush.shape != Brush::Shape::convex) return {};
    if (brush.planes.empty()) return fail(ErrorCode::invalid_argument, "the convex brush has no planes");
    if (brush.planes.size() > max_planes)
        return fail(ErrorCode::too_large, "the brush has ", brush.planes.size(), " planes, and may have ",
                    max_planes);
    for (std::size_t i = 0; i < brush.planes.size(); ++i) {
        const auto& [point, normal] = brush.planes[i];
        if (!is_finite(to_float3(point)) || !is_finite(to_float3(normal)))
            return fail(ErrorCode::not_finite, "plane ", i, " of the brush is not finite");
        if (to_float3(normal) == Float3{})
            return fail(ErrorCode::invalid_argument, "the normal of plane ", i, " of the brush is zero");
    }
    return {};
}

}  // namespace

Result<void> check(const Brush& brush) noexcept {
    for (const auto& [name, end] : {std::pair{"from", brush.from}, {"to", brush.end()}}) {
        if (!is_finite(to_float3(end)))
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
    return check_shape(brush);
}

Result<void> check(const Blade& blade) noexcept {
    for (const auto& [name, value] : {std::pair{"point", &blade.point}, {"normal", &blade.normal}}) {
        if (!is_finite(to_float3(*value)))
            return fail(ErrorCode::not_finite, "the blade's ", name, " is not finite");
    }
    if (to_float3(blade.normal) == Float3{})
        return fail(ErrorCode::invalid_argument, "the blade's normal is zero");
    if (std::isnan(blade.radius)) return fail(ErrorCode::not_finite, "the blade's radius is not a number");
    if (blade.radius < 0)
        return fail(ErrorCode::invalid_argument, "the blade's radius is negative: ", blade.radius);
    if (std::isnan(blade.max_hardness)) return fail(ErrorCode::not_finite, "the blade's max_hardness is NaN");
    if (blade.max_hardness <= 0)
        return fail(ErrorCode::invalid_argument, "the blade's max_hardness must be above 0, and is ",
                    blade.max_hardness);
    return {};
}

bool is_empty(const Brush& brush) noexcept {
    if (brush.shape == Brush::Shape::box) return std::ranges::min(to_float3(brush.size)) == 0;
    if (brush.shape == Brush::Shape::cylinder && to_float3(brush.from) == to_float3(brush.end())) return true;
    return brush.shape != Brush::Shape::convex && brush.radius == 0;
}

}  // namespace mordant::detail
