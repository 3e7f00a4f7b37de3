#include "src/tool/scene/pose.hpp"

#include "src/tool/scene/transforms.hpp"

namespace tool {
namespace {

/// The inverse transpose, but for its scale, which a flattening transform would make infinite.
Eigen::Matrix3d cofactors(const Eigen::Matrix3d& linear) {
    Eigen::Matrix3d result;
    for (int i = 0; i < 3; ++i) result.col(i) = linear.col((i + 1) % 3).cross(linear.col((i + 2) % 3));
    return result;
}

}  // namespace

std::optional<Column> morphed(const Vertices& vertices, Role role, const std::vector<Morph>& morphs) {
    const Column* base = vertices.find(role);
    if (base == nullptr) return {};
    Column result{3, base->values};
    for (const Attribute& attribute : vertices.attributes) {
        if (attribute.role != role || !attribute.morph || morphs.at(*attribute.morph).weight == 0) continue;
        for (std::size_t i = 0; i < result.values.size(); ++i)
            result.values[i] += morphs[*attribute.morph].weight * attribute.column->values[i];
    }
    return result;
}

Pose::Pose(const Scene& scene) : scene_(scene), placements_(placements_of(scene.nodes)) {
    for (const Skin& skin : scene.skins) {
        std::vector<Eigen::Affine3d>& matrices = joints_.emplace_back();
        for (const Joint& joint : skin)
            matrices.push_back(Eigen::Affine3d(placements_[joint.node].cast<double>()) * joint.inverse_bind);
    }
}

Eigen::Affine3d Pose::transform_of(const Part& part, std::span<const Influence> influences) const {
    const std::optional<std::size_t> skin = scene_.nodes[part.node].skin;
    if (!skin || influences.empty()) return placements_[part.node].cast<double>();
    Eigen::Matrix4d sum = Eigen::Matrix4d::Zero();
    for (const auto [joint, weight] : influences) sum += weight * joints_[*skin].at(joint).matrix();
    return Eigen::Affine3d(sum / sum(3, 3));
}

std::optional<std::vector<Eigen::Vector3f>> Pose::skinned(const Part& part, const Column& own) const {
    if (!scene_.nodes[part.node].skin) return {};
    Influences influences(*part.vertices);
    const Eigen::Affine3d rigid = transform_of(part, {});
    std::vector<Eigen::Vector3f> positions;
    Eigen::AlignedBox3d bounds;
    double furthest = 0;
    for (std::size_t i = 0; i < part.vertices->size(); ++i) {
        const Eigen::Vector3d bound = own.vector(i);
        const Eigen::Vector3d position = transform_of(part, influences.of(i)) * bound;
        positions.emplace_back(position.cast<float>());
        bounds.extend(position);
        furthest = std::max(furthest, (position - rigid * bound).norm());
    }
    // So a character in its bind pose has the order that it has without its skin.
    if (positions.empty() || furthest <= 1e-4 * bounds.diagonal().norm()) return {};
    return positions;
}

Placed Pose::placed(const Part& part, const Eigen::Affine3d& into) const {
    const Node& node = scene_.nodes[part.node];
    Placed result{*morphed(*part.vertices, Role::position, node.morphs),
                  morphed(*part.vertices, Role::normal, node.morphs)};
    Influences influences(*part.vertices);
    Eigen::Affine3d transform = Eigen::Affine3d::Identity();
    Eigen::Matrix3d turn = Eigen::Matrix3d::Identity();
    double sign = 1;
    double votes = 0;
    for (std::size_t i = 0; i < result.positions.size(); ++i) {
        if (i == 0 || node.skin) {
            transform = into * transform_of(part, influences.of(i));
            sign = transform.linear().determinant() < 0 ? -1 : 1;
            turn = sign * cofactors(transform.linear());
        }
        votes += sign;
        const Eigen::Vector3d position = transform * result.positions.vector(i);
        std::ranges::copy(position, result.positions.row(i).begin());
        if (!result.normals) continue;
        Eigen::Vector3d normal = turn * result.normals->vector(i);
        if (!turn.isIdentity(0)) normal.normalize();
        std::ranges::copy(normal, result.normals->row(i).begin());
    }
    result.is_mirrored = votes < 0;
    return result;
}

Eigen::AlignedBox3d bounds_of(const Scene& scene, const Eigen::Affine3d& into) {
    const Pose pose(scene);
    Eigen::AlignedBox3d bounds;
    for (const Part& part : scene.parts) {
        if (part.face_count() == 0) continue;
        const Placed placed = pose.placed(part, into);
        for (const std::uint32_t vertex : *part.indices) bounds.extend(placed.positions.vector(vertex));
    }
    return bounds;
}

}  // namespace tool
