#include "src/tool/effects/carry.hpp"

#include "src/tool/effects/blend.hpp"

namespace tool {

Carried carry(const Scene& scene, const Pose& pose, const Model& model, std::size_t submesh,
              const Vertices& given, std::span<const CarvedVertex> carved) {
    std::vector<mordant::NewVertex> added;
    added.reserve(carved.size());
    for (const CarvedVertex& vertex : carved) {
        mordant::NewVertex& row =
            added.emplace_back(mordant::NewVertex{static_cast<std::uint32_t>(given.size() + added.size()),
                                                  vertex.origin.parents, vertex.origin.weights});
        for (std::uint32_t& parent : row.parents) parent -= model.first_vertex(submesh);
    }
    Carried result{blended(unquantized(given), added)};

    const Part& part = scene.parts[model.parts()[submesh]];
    Column positions = result.vertices.positions();
    const Column shown = *morphed(result.vertices, Role::position, scene.nodes[part.node].morphs);
    Influences influences(result.vertices);
    Eigen::Affine3d placement = pose.transform_of(part, {});
    Eigen::Affine3d inverse = placement.inverse();
    for (std::size_t i = 0; i < carved.size(); ++i) {
        const std::size_t row = added[i].vertex;
        if (model.is_skinned(submesh)) {
            placement = pose.transform_of(part, influences.of(row));
            inverse = placement.inverse();
        }
        const Eigen::Vector3d blend = shown.vector(row);
        const Eigen::Vector3d morph_offset = blend - positions.vector(row);
        const Eigen::Vector3d position = carved[i].position.cast<double>();
        const Eigen::Vector3f own = (inverse * position - morph_offset).cast<float>();
        // A source vertex keeps its own digits, and a flattening transform cannot be undone.
        const bool is_source =
            carved[i].origin.weights[1] == 0 && (placement * blend - position).norm() <=
                                                    1e-6 * (position.norm() + placement.translation().norm());
        if (!is_source && own.allFinite()) std::ranges::copy(own, positions.row(row).begin());
        const Eigen::Vector3f normal =
            (placement.linear().transpose() * carved[i].cap_normal.cast<double>()).normalized().cast<float>();
        result.cap_normals.values.insert(result.cap_normals.values.end(), normal.begin(), normal.end());
    }
    result.vertices.put(Role::position, std::move(positions));
    if (model.is_skinned(submesh))
        placement =
            pose.transform_of(part, influences.of(added.empty() ? part.indices->front() : added[0].vertex));
    result.is_mirrored = placement.linear().determinant() < 0;
    return result;
}

Vertices carried_alone(const Scene& scene, const Pose& pose, const Model& model, std::size_t submesh,
                       std::vector<CarvedVertex> carved, bool are_caps) {
    Indices parents;
    for (CarvedVertex& vertex : carved) {
        for (std::uint32_t& parent : vertex.origin.parents) {
            parents.push_back(parent - model.first_vertex(submesh));
            parent = model.first_vertex(submesh) + static_cast<std::uint32_t>(parents.size() - 1);
        }
    }
    const Vertices few = gathered(*scene.parts[model.parts()[submesh]].vertices, parents);
    Carried carried = carry(scene, pose, model, submesh, few, carved);
    Indices rows = ascending(carried.vertices.size());
    rows.erase(rows.begin(), rows.end() - std::ssize(carved));
    Vertices vertices = gathered(carried.vertices, rows);
    if (are_caps) vertices.put(Role::normal, std::move(carried.cap_normals));
    return vertices;
}

}  // namespace tool
