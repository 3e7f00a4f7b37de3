#include "src/tool/scene/transforms.hpp"

#include <Eigen/SVD>
#include <stdexcept>

namespace tool {

namespace {

mordant::Transform product(const mordant::Transform& outer, const Node& node) {
    const mordant::Transform& inner = node.transform;
    mordant::Transform result;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            result(row, column) = outer(row, 0) * inner(0, column) + outer(row, 1) * inner(1, column) +
                                  outer(row, 2) * inner(2, column);
        }
        result(row, 3) += outer(row, 3) * node.corner;
    }
    return result;
}

}  // namespace

mordant::Transform matrix_of(const Trs& trs) {
    const Eigen::Vector4f q = trs.rotation.coeffs().cast<float>();
    mordant::Transform result;
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        const auto scale = static_cast<float>(trs.scale[i]);
        result(i, i) = (1 - 2 * (q[j] * q[j] + q[k] * q[k])) * scale;
        result(j, i) = 2 * (q[i] * q[j] + q[k] * q.w()) * scale;
        result(k, i) = 2 * (q[i] * q[k] - q[j] * q.w()) * scale;
        result(i, 3) = static_cast<float>(trs.translation[i]);
    }
    return result;
}

std::vector<std::size_t> parents_first(const std::vector<Node>& nodes, std::vector<std::size_t> starts) {
    for (std::size_t i = 0; i < nodes.size(); ++i) starts.push_back(i);
    std::vector<std::size_t> order;
    std::vector<bool> is_listed(nodes.size());
    for (const std::size_t start : starts) {
        const std::size_t first = order.size();
        for (std::optional node = start; node && !is_listed[*node]; node = nodes[*node].parent) {
            order.push_back(*node);
            if (order.size() > nodes.size())
                throw std::runtime_error("node " + std::to_string(*node) + " is its own ancestor");
        }
        const std::span chain = std::span{order}.subspan(first);
        std::ranges::reverse(chain);
        for (const std::size_t node : chain) is_listed[node] = true;
    }
    return order;
}

std::vector<mordant::Transform> placements_of(const std::vector<Node>& nodes) {
    std::vector<mordant::Transform> placements(nodes.size(), mordant::Transform::Identity());
    for (const std::size_t i : parents_first(nodes)) {
        const Node& node = nodes[i];
        placements[i] = node.parent ? product(placements[*node.parent], node) : node.transform;
    }
    return placements;
}

void split_transforms(Scene& scene) {
    std::vector<Node> added;
    for (Node& node : scene.nodes) {
        if (node.trs) continue;
        const Eigen::Vector3d translation = node.transform.translation().cast<double>();
        const Eigen::Matrix3d linear = node.transform.linear().cast<double>();
        Eigen::Vector3d scale = linear.colwise().norm();
        if (linear.determinant() < 0) scale.x() = -scale.x();
        const Eigen::Matrix3d turn = linear * scale.cwiseInverse().asDiagonal();
        if (turn.allFinite() && turn.isUnitary(1e-5)) {
            node.trs = {translation, Eigen::Quaterniond(turn).normalized(), scale};
            continue;
        }
        const Eigen::JacobiSVD<Eigen::Matrix3d> parts(linear, Eigen::ComputeFullU | Eigen::ComputeFullV);
        if (parts.info() != Eigen::Success) throw std::runtime_error("a transform is not finite");
        // In three dimensions, negating a reflection makes it a rotation.
        const double u_sign = parts.matrixU().determinant() < 0 ? -1 : 1;
        const double v_sign = parts.matrixV().determinant() < 0 ? -1 : 1;
        const Trs outer{translation, Eigen::Quaterniond(Eigen::Matrix3d(u_sign * parts.matrixU())),
                        u_sign * v_sign * parts.singularValues()};
        added.push_back({node.name + " shear", node.parent, matrix_of(outer), outer});
        node.parent = scene.nodes.size() + added.size() - 1;
        node.trs = {.rotation = Eigen::Quaterniond(Eigen::Matrix3d(v_sign * parts.matrixV().transpose()))};
        node.transform = matrix_of(*node.trs);
    }
    scene.nodes.insert(scene.nodes.end(), added.begin(), added.end());
}

}  // namespace tool
