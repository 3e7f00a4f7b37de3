#include "src/solid/query/posed_box.hpp"

namespace mordant::detail {

JointSet JointFinder::read(const SkinWeights& skin, std::size_t vertex) noexcept {
    JointSet joints = 0;
    for (std::size_t i = vertex * skin.influences; i < (vertex + 1) * skin.influences; ++i) {
        const bool counts = skin.weights[i] > 0;
        joints |= JointSet{every(counts, skin.weights[i] < HUGE_VALF)} << skin.joints[i] % 64U;
        last_joint_ = std::max(last_joint_, counts ? skin.joints[i] : last_joint_);
    }
    return joints != 0 ? joints : JointSet{1} << skin.rigid_joint % 64U;
}

std::optional<JointSet> JointFinder::of(std::span<const VertexOrigin> origins) noexcept {
    JointSet joints = 0;
    for (const VertexOrigin& origin : origins) {
        const SkinWeights& skin = skin_of(pose_.skins, origin.submesh);
        last_joint_ = std::max(last_joint_, skin.rigid_joint);
        if (skin.joints.empty()) {
            joints |= JointSet{1} << skin.rigid_joint % 64U;
            continue;
        }
        for (const std::uint32_t parent : origin.parents) {
            Known& known = known_[parent % known_.size()];
            if (known.vertex != vertex_key(origin.submesh, parent))
                known = {vertex_key(origin.submesh, parent), read(skin, parent)};
            joints |= known.joints;
        }
    }
    return last_joint_ < pose_.matrices.size() ? std::optional{joints} : std::nullopt;
}

FramedBox posed_box(const SolidPose& pose, JointSet joints, std::span<const Eigen::Vector3f> positions,
                    const ProbeFrame& frame) noexcept {
    Bounds rest{to_float3(positions[0]), to_float3(positions[0])};
    for (const Eigen::Vector3f& position : positions) include(rest, to_float3(position));
    const Vector middle = (widen(rest.low) + widen(rest.high)) * 0.5;
    const Vector half = widen(rest.high) - middle;
    const auto sizes = [](const Vector& v) { return Vector{std::abs(v.x), std::abs(v.y), std::abs(v.z)}; };
    std::array<double, 3> low{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    std::array<double, 3> high{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    const auto add = [&](const Transform& matrix) {
        const auto [x, y, z] = axes_of(matrix);
        const Vector shift{matrix.data()[9], matrix.data()[10], matrix.data()[11]};
        const Vector far = sizes(middle) + half;
        const double rounding =
            0x1p-18 * dot(sizes(x) * far.x + sizes(y) * far.y + sizes(z) * far.z + sizes(shift), {1, 1, 1});
        for (std::size_t i = 0; i < 3; ++i) {
            const Vector row{dot(frame.axes[i], x), dot(frame.axes[i], y), dot(frame.axes[i], z)};
            const double at = dot(row, middle) + dot(frame.axes[i], shift - frame.origin);
            const double reach = dot(sizes(row), half) + rounding;
            low[i] = std::min(low[i], at - reach);
            high[i] = std::max(high[i], at + reach);
        }
    };
    for (; joints != 0; joints &= joints - 1) {
        for (auto joint = static_cast<std::size_t>(std::countr_zero(joints)); joint < pose.matrices.size();
             joint += 64)
            add(pose.matrices[joint]);
    }
    return {{{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}};
}

}  // namespace mordant::detail
