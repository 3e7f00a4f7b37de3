#include "src/tool/effects/refine.hpp"

#include "src/tool/effects/blend.hpp"
#include "src/tool/effects/model.hpp"
#include "src/tool/scene/pose.hpp"
#include "src/tool/terminal.hpp"

namespace tool {
namespace {

/// The ratio of a part's size in the scene to its size in its own coordinates.
double scale_of(const Part& part, const Pose& pose) {
    const Column placed = pose.placed(part, Eigen::Affine3d::Identity()).positions;
    Eigen::AlignedBox3d outer;
    Eigen::AlignedBox3d own;
    for (std::size_t i = 0; i < placed.size(); ++i) {
        outer.extend(placed.vector(i));
        own.extend(part.vertices->positions().vector(i));
    }
    return outer.diagonal().norm() / own.diagonal().norm();
}

/// New vertices are rounded to the grid of quantized positions, which is harmless while its step is small
/// beside the new edges. On a coarser grid they would collapse, so the positions and UVs become floats.
Vertices with_room(const Part& part, const Pose& pose, double max_edge) {
    Vertices vertices = *part.vertices;
    const Column& positions = vertices.positions();
    if (positions.scalar == Scalar::float32 || 64 * scale_of(part, pose) / positions.unit() <= max_edge)
        return vertices;
    return unquantized(std::move(vertices));
}

}  // namespace

void refine(Scene& scene, const std::vector<bool>& chosen, double max_edge) {
    const Model model(scene, chosen);
    const mordant::MeshView whole = model.view();
    // Each submesh brings its own vertices, so that its new ones follow them.
    std::vector<mordant::Submesh> apart(whole.submeshes.begin(), whole.submeshes.end());
    for (std::size_t s = 0; s < apart.size(); ++s) {
        apart[s].positions = {
            static_cast<const Eigen::Vector3f*>(whole.positions.data) + apart[s].base_vertex,
            scene.parts[model.parts()[s]].vertices->size(), sizeof(Eigen::Vector3f)};
        apart[s].base_vertex = 0;
    }
    const mordant::RefinedMesh finer =
        must(mordant::refine({.indices = whole.indices, .submeshes = apart}, max_edge));
    const mordant::MeshView view = finer.view();

    const Pose pose(scene);
    for (std::uint32_t s = 0; s < apart.size(); ++s) {
        if (finer.new_vertices(s).empty()) continue;
        Part& part = scene.parts[model.parts()[s]];
        const mordant::Submesh& submesh = view.submeshes[s];
        Vertices vertices = blended(with_room(part, pose, max_edge), finer.new_vertices(s));
        if (!model.is_skinned(s)) {
            // The library's own positions, which have the order that a game would get.
            Column positions = vertices.positions();
            const auto* refined = static_cast<const float*>(submesh.positions->data);
            for (std::size_t i = 3 * part.vertices->size(); i < positions.values.size(); ++i)
                positions.values[i] = positions.rounded(refined[i]);
            vertices.put(Role::position, std::move(positions));
        }
        const auto* first = static_cast<const std::uint32_t*>(view.indices.data) + submesh.first_index;
        part.set_geometry(std::move(vertices), {first, first + submesh.index_count});
    }
}

}  // namespace tool
