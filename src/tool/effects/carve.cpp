#include "src/tool/effects/carve.hpp"

#include "src/tool/effects/caps.hpp"
#include "src/tool/effects/carry.hpp"
#include "src/tool/scene/collapsed.hpp"
#include "src/tool/terminal.hpp"

namespace tool {
namespace {

bool is_source_vertex(const mordant::CarvedVertices& vertices, std::size_t i) {
    return i < vertices.size() - vertices.cap_normals.size() && vertices.origins[i].weights[1] == 0;
}

/// For each submesh, whether it has a rim or a cap, or lacks a vertex.
std::vector<bool> find_losses(const Model& model, const mordant::CarvedVertices& vertices) {
    const mordant::MeshView source = model.view();
    std::vector<bool> has_lost(source.submeshes.size());
    std::vector<bool> is_left(source.positions.count);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        if (vertices.rim_distances[i] == 0) has_lost[vertices.origins[i].submesh] = true;
        if (is_source_vertex(vertices, i)) is_left[vertices.origins[i].parents[0]] = true;
    }
    for (std::size_t s = 0; s < has_lost.size(); ++s) {
        const auto [first, count] =
            std::pair{source.submeshes[s].first_index, source.submeshes[s].index_count};
        for (std::uint32_t i = first; i < first + count && !has_lost[s]; ++i)
            has_lost[s] = !is_left[model.first_vertex(s) + source.indices[i]];
    }
    return has_lost;
}

/// A carved submesh has new vertices along its edges, so one that is joined to it may need them too.
std::vector<bool> with_neighbours(std::vector<bool> is_carved, const Model& model,
                                  const mordant::Solid& solid) {
    const std::span submeshes = model.view().submeshes;
    std::vector<std::set<std::size_t>> submeshes_of(solid.parts().size());
    std::vector<std::set<std::size_t>> parts_of(submeshes.size());
    std::vector<std::size_t> pending;
    for (std::size_t s = 0; s < submeshes.size(); ++s) {
        for (std::uint32_t i = 0; i < submeshes[s].index_count; i += 3)
            parts_of[s].insert(solid.part_of((submeshes[s].first_index + i) / 3));
        for (const std::size_t part : parts_of[s]) submeshes_of[part].insert(s);
        if (is_carved[s]) pending.push_back(s);
    }
    for (std::size_t i = 0; i < pending.size(); ++i) {
        for (const std::size_t part : parts_of[pending[i]]) {
            for (const std::size_t s : std::exchange(submeshes_of[part], {})) {
                if (!is_carved[s]) pending.push_back(s);
                is_carved[s] = true;
            }
        }
    }
    return is_carved;
}

class SurfaceWriter {
public:
    SurfaceWriter(const Scene& scene, const Pose& pose, const Model& model, const mordant::Solid& solid,
                  const mordant::CarvedMesh& mesh)
        : scene_(scene),
          model_(model),
          solid_(solid),
          mesh_(mesh),
          pose_(pose),
          rows_(mesh.whole().vertices.size(), unseen) {}

    /// The source's vertices keep their numbers.
    void put(std::size_t submesh, bool marks_rims, Part& part) {
        const mordant::CarvedVertices& all = mesh_.whole().vertices;
        const mordant::MeshView view = mesh_.view();
        std::vector<CarvedVertex> added;
        Column rims{1, std::vector<double>(part.vertices->size())};
        Indices indices(view.submeshes[submesh].index_count);
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const std::uint32_t index = view.indices[view.submeshes[submesh].first_index + i];
            std::uint32_t& row = rows_[index];
            if (row == unseen && is_source_vertex(all, index)) {
                row = all.origins[index].parents[0] - model_.first_vertex(submesh);
            } else if (row == unseen) {
                row = static_cast<std::uint32_t>(rims.values.size());
                rims.values.push_back(0);
                added.push_back({all.origins[index], all.positions[index], Eigen::Vector3f::Zero()});
            }
            rims.values[row] = all.rim_distances[index] / solid_.cell();
            indices[i] = row;
        }
        Carried carried = carry(scene_, pose_, model_, submesh, *part.vertices, added);
        drop_collapsed(carried.vertices, indices);
        if (carried.is_mirrored) turn_over(indices);
        turn_normals(submesh, added, indices, carried.vertices);
        if (marks_rims) carried.vertices.put(Role::rim, std::move(rims));
        part.set_geometry(std::move(carried.vertices), std::move(indices));
        part.is_carved = true;
    }

private:
    static constexpr std::uint32_t unseen = ~0U;

    /// Where the solid turned faces over, normals that agreed with them turn too.
    void turn_normals(std::size_t submesh, std::span<const CarvedVertex> added, const Indices& indices,
                      Vertices& vertices) const {
        const mordant::MeshView source = model_.view();
        const mordant::Submesh& own = source.submeshes[submesh];
        std::vector<bool> is_turned(vertices.size() - added.size());
        for (std::uint32_t i = own.first_index; i < own.first_index + own.index_count; ++i)
            is_turned[source.indices[i]] = solid_.parts()[solid_.part_of(i / 3)].is_inside_out;
        if (vertices.find(Role::normal) == nullptr || std::ranges::count(is_turned, true) == 0) return;
        for (const CarvedVertex& vertex : added)
            is_turned.push_back(is_turned[vertex.origin.parents[0] - model_.first_vertex(submesh)]);
        const Column facing = sound_normals({{vertices.attributes.front()}}, indices);
        Column normals = *vertices.find(Role::normal);
        for (std::size_t i = 0; i < normals.size(); ++i) {
            if (!is_turned[i] || normals.vector(i).dot(facing.vector(i)) >= 0) continue;
            for (double& value : normals.row(i)) value = normals.rounded(-value);
        }
        vertices.put(Role::normal, std::move(normals));
    }

    const Scene& scene_;
    const Model& model_;
    const mordant::Solid& solid_;
    const mordant::CarvedMesh& mesh_;
    const Pose& pose_;
    Indices rows_;  // By the carving's number. No outer vertex is in two submeshes.
};

}  // namespace

void carve(Scene& scene, const Model& model, const mordant::Carving& carving, const Insides& insides,
           bool marks_rims) {
    const mordant::CarvedMesh mesh = must(carving.to_mesh());
    const std::vector<bool> is_carved =
        with_neighbours(find_losses(model, mesh.whole().vertices), model, carving.solid());
    const Pose pose(scene);
    std::vector<Part> all_caps;  // While the parts are still the source's.
    for (const CapGroup& group : insides.sort(mesh.whole()))
        std::ranges::move(caps_of(scene, pose, model, mesh.whole().vertices, group),
                          std::back_inserter(all_caps));
    SurfaceWriter writer(scene, pose, model, carving.solid(), mesh);
    for (std::size_t s = 0; s < is_carved.size(); ++s) {
        if (is_carved[s] && !carving.draws_source(static_cast<std::uint32_t>(s)))
            writer.put(s, marks_rims, scene.parts[model.parts()[s]]);
    }
    if (!all_caps.empty()) insides.add_materials(scene);
    std::ranges::move(all_caps, std::back_inserter(scene.parts));
}

}  // namespace tool
