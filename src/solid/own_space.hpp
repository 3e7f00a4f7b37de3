// From mesh space back to the space of one submesh.
#pragma once

#include "src/solid/shell/shell.hpp"

namespace mordant::detail {

class OwnSpace {
public:
    /// Nothing for a transform that cannot be undone.
    static std::optional<OwnSpace> of(const SubmeshFrame& frame) noexcept {
        OwnSpace space;
        if (!frame.transform) return space;
        space.axes_ = axes_of(*frame.transform);
        const auto [x, y, z] = space.axes_;
        const double volume = dot(x, cross(y, z));
        const float* moved = frame.transform->data() + 9;
        space.origin_ = {moved[0], moved[1], moved[2]};
        if (volume == 0 || !std::isfinite(volume + length(space.origin_))) return {};
        space.rows_ = {cross(y, z) * (1 / volume), cross(z, x) * (1 / volume), cross(x, y) * (1 / volume)};
        space.is_mirror_ = volume < 0;
        return space;
    }

    Vector point(const Vector& in_mesh) const noexcept { return direction(in_mesh - origin_); }
    /// These two are of any length.
    Vector direction(const Vector& in_mesh) const noexcept { return times(rows_, in_mesh); }
    Vector normal(const Vector& in_mesh) const noexcept { return times(axes_, in_mesh); }

    bool is_mirror() const noexcept { return is_mirror_; }

private:
    static Vector times(const std::array<Vector, 3>& rows, const Vector& v) noexcept {
        return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)};
    }

    std::array<Vector, 3> axes_{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    std::array<Vector, 3> rows_ = axes_;  // Of the inverse.
    Vector origin_;
    bool is_mirror_ = false;
};

}  // namespace mordant::detail
