// Makes the examples' own models, out of boxes.
#pragma once

#include "src/tool/files/bitmap.hpp"
#include "src/tool/scene/scene.hpp"
#include "src/tool/terminal.hpp"

namespace studio {

/// Of one part, with a brick pattern that repeats every `repeat` metres.
class Builder {
public:
    using Vector = Eigen::Vector3f;

    explicit Builder(float repeat) : repeat_(repeat) {}

    /// Above `knee` it follows `joint`, and below that the next.
    void add(const Vector& centre, const Vector& size, double joint = 0, float knee = -1, float turn = 0) {
        const mordant::BoxMesh box = tool::must(mordant::make_box(size, {1, knee < 0 ? 1 : 12, 1}));
        const Eigen::AngleAxisf rotation(turn, Vector::UnitY());
        for (const std::uint32_t index : box.indices)
            indices_.push_back(static_cast<std::uint32_t>(positions_.size()) + index);
        for (std::size_t i = 0; i < box.positions.size(); ++i) {
            const Vector own = box.positions[i] + centre;
            const Vector& normal = box.normals[i];
            const double lower = std::clamp(0.5 + 8 * (knee - own.y()), 0.0, 1.0);
            append(positions_, rotation * own);
            append(normals_, rotation * normal);
            append(uvs_,
                   Eigen::Vector2f(normal.x() != 0 ? own.z() : own.x(), normal.y() != 0 ? own.z() : own.y()) /
                       repeat_);
            append(joints_, Eigen::Vector4d(joint, lower > 0 ? joint + 1 : 0, 0, 0));
            append(weights_, Eigen::Vector4d(1 - lower, lower, 0, 0));
        }
    }

    tool::Scene finish(const Vector& colour) const {
        using tool::Role;
        tool::Scene scene =
            tool::scene_of("prop",
                           {{{Role::position, share(positions_)},
                             {Role::normal, share(normals_)},
                             {Role::uv, share(uvs_)},
                             {Role::joints, share(joints_)},
                             {Role::weights, share(weights_)}}},
                           indices_, {.colour = colour, .textures = {{tool::Slot::colour, {}}}});
        tool::Bitmap bricks{64, 64, 3, {}};
        for (int i = 0; i < 64 * 64; ++i) {
            const auto [y, x] = std::div(i, 64);
            const int along = (x + y / 16 * 16) % 64;
            const bool is_mortar = y % 16 < 2 || along % 32 < 2;
            bricks.pixels.insert(
                bricks.pixels.end(), 3,
                static_cast<std::uint8_t>(is_mortar ? 120 : 255 - (y / 16 * 2 + along / 32) % 3 * 22));
        }
        scene.images.emplace_back().bytes = tool::encode_png(bricks);
        return scene;
    }

private:
    template <class Row>
    static void append(tool::Column& column, const Row& row) {
        for (const double value : row.eval()) column.values.push_back(value);
    }

    float repeat_;
    tool::Column positions_{3}, normals_{3}, uvs_{2}, joints_{4}, weights_{4};
    tool::Indices indices_;
};

}  // namespace studio
