#include "src/solid/posing.hpp"

#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"

namespace mordant {
namespace detail {
namespace {

/// The highest joint that may move a vertex.
std::uint16_t last_joint(const SkinWeights& skin, const VertexOrigin& origin) {
    std::uint16_t last = skin.rigid_joint;
    if (skin.joints.empty()) return last;
    for (const std::size_t parent : origin.parents) {
        for (std::size_t i = parent * skin.influences; i < (parent + 1) * skin.influences; ++i)
            last = skin.weights[i] > 0 ? std::max(last, skin.joints[i]) : last;
    }
    return last;
}

}  // namespace

Result<void> check_skins(const SolidData& solid, std::span<const SkinWeights> skins,
                         std::span<const VertexOrigin> origins) noexcept {
    if (skins.size() != 1 && skins.size() != solid.frames.size()) {
        return fail(ErrorCode::invalid_argument, "there are ", skins.size(),
                    " skins, not one for the mesh or one for each of its ", solid.frames.size(),
                    " submeshes");
    }
    std::uint32_t checked = no_number;
    for (const VertexOrigin& origin : origins) {
        if (std::exchange(checked, origin.submesh) == origin.submesh) continue;
        const SkinWeights& skin = skin_of(skins, checked);
        if (auto ok = check_skin(skin.joints.size(), skin.weights.size(), skin.influences); !ok) return ok;
        const std::uint32_t last = solid.frames[checked].last_vertex.value_or(0);
        if (skin.joints.empty() || last < skin.joints.size() / skin.influences) continue;
        return fail(ErrorCode::index_out_of_range, "the skin of submesh ", checked, " has ",
                    skin.joints.size() / skin.influences, " vertices, but the mesh uses vertex ", last);
    }
    return {};
}

Result<void> check_matrices(const SolidPose& pose) noexcept {
    if (pose.skins.empty() && !pose.matrices.empty())
        return fail(ErrorCode::invalid_argument, "the pose has matrices, but no skin");
    for (std::size_t joint = 0; joint < pose.matrices.size(); ++joint) {
        if (!std::ranges::all_of(std::span{pose.matrices[joint].data(), 12},
                                 [](float value) { return std::isfinite(value); }))
            return fail(ErrorCode::not_finite, "the matrix of joint ", joint, " is not finite");
    }
    return {};
}

Result<void> check_joints(const SolidData& solid, const SolidPose& pose,
                          std::span<const VertexOrigin> origins) noexcept {
    if (pose.skins.empty()) return {};
    if (auto ok = check_skins(solid, pose.skins, origins); !ok) return ok;
    for (const VertexOrigin& origin : origins) {
        const std::uint16_t joint = last_joint(skin_of(pose.skins, origin.submesh), origin);
        if (joint < pose.matrices.size()) continue;
        return fail(ErrorCode::index_out_of_range, "joint ", joint, " of submesh ", origin.submesh,
                    " is past the ", pose.matrices.size(), " matrices");
    }
    return {};
}

JointWeights skin_at(std::span<const SkinWeights> skins, const VertexOrigin& origin,
                     std::uint32_t count) noexcept {
    const SkinWeights& skin = skin_of(skins, origin.submesh);
    const JointWeights merged =
        skin.joints.empty() ? JointWeights{} : merge_influences(origin.parents, origin.weights, skin, count);
    return merged.weights[0] != 0 ? merged : JointWeights{{skin.rigid_joint}, {1}};
}

Float3 posed(const SolidPose& pose, const VertexOrigin& origin, const Float3& rest) noexcept {
    if (pose.skins.empty()) return rest;
    const JointWeights skin = skin_at(pose.skins, origin, skin_of(pose.skins, origin.submesh).influences);
    Vector sum;
    for (std::size_t i = 0; i < max_influences && skin.weights[i] != 0; ++i)
        sum = sum + widen(transformed(pose.matrices[skin.joints[i]], rest)) * skin.weights[i];
    return narrow(sum);
}

Transform move_at(const SolidPose& pose, const VertexOrigin& origin) noexcept {
    const JointWeights skin = skin_at(pose.skins, origin, skin_of(pose.skins, origin.submesh).influences);
    Transform move;
    for (std::size_t entry = 0; entry < 12; ++entry) {
        float sum = 0;
        for (std::size_t i = 0; i < max_influences && skin.weights[i] != 0; ++i)
            sum += pose.matrices[skin.joints[i]].data()[entry] * skin.weights[i];
        move.data()[entry] = sum;
    }
    return move;
}

}  // namespace detail

Result<void> CarvedVertices::write_posed(const SolidPose& pose,
                                         std::span<Eigen::Vector3f> out) const noexcept {
    const detail::DefaultFloatMode mode;
    if (auto ok = detail::check_matrices(pose); !ok || solid_ == nullptr) return ok;
    if (auto ok = detail::check_joints(*solid_, pose, origins); !ok) return ok;
    if (out.size() < size())
        return detail::fail(ErrorCode::invalid_argument, "the buffer has room for ", out.size(),
                            " vertices, not ", size());
    for (std::size_t i = 0; i < size(); ++i)
        out[i] = detail::to_eigen(detail::posed(pose, origins[i], detail::to_float3(positions[i])));
    return {};
}

}  // namespace mordant
