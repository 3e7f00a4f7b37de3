#include "src/tool/effects/pieces.hpp"

#include <fmt/format.h>

#include "src/tool/effects/carry.hpp"
#include "src/tool/scene/collapsed.hpp"

namespace tool {
namespace {

/// As a part's own vertices stand in the scene, without what moves them.
Vertices unrigged(const Pose& pose, Part part, Vertices vertices) {
    part.set_geometry(vertices, {});
    if (const std::optional normals = pose.placed(part, Eigen::Affine3d::Identity()).normals)
        vertices.put(Role::normal, {3, normals->values});
    if (const Column* own = vertices.find(Role::tangent)) {
        Influences influences(vertices);
        Column tangents{4};
        for (std::size_t i = 0; i < own->size(); ++i) {
            const Eigen::Matrix3d turn = pose.transform_of(part, influences.of(i)).linear();
            const Eigen::Vector3d along = (turn * own->vector(i)).normalized();
            tangents.values.insert(
                tangents.values.end(),
                {along.x(), along.y(), along.z(), own->row(i)[3] * turn.determinant() < 0 ? -1.0 : 1.0});
        }
        vertices.put(Role::tangent, std::move(tangents));
    }
    std::erase_if(vertices.attributes, [](const Attribute& attribute) {
        return attribute.morph || attribute.role == Role::joints || attribute.role == Role::weights;
    });
    return vertices;
}

/// Those of a part that was inside out may face either way.
void turn_normals_outward(const Indices& indices, Vertices& vertices) {
    const Column facing = sound_normals({{vertices.attributes.front()}}, indices);
    Column normals = *vertices.find(Role::normal);
    for (std::size_t i = 0; i < normals.size(); ++i) {
        if (normals.vector(i).dot(facing.vector(i)) < 0)
            std::ranges::copy(-normals.vector(i).eval(), normals.row(i).begin());
    }
    vertices.put(Role::normal, std::move(normals));
}

/// Of one submesh, or else of a group of caps.
Part part_of(const Scene& scene, const Pose& pose, const Model& model, const mordant::Debris& piece,
             std::span<const std::uint32_t> corners, const CapGroup* caps, bool may_be_turned) {
    const mordant::CarvedVertices& all = piece.whole().vertices;
    const std::set<std::uint32_t> distinct(corners.begin(), corners.end());
    const Indices used(distinct.begin(), distinct.end());
    Indices indices;
    for (const std::uint32_t corner : corners)
        indices.push_back(static_cast<std::uint32_t>(std::ranges::lower_bound(used, corner) - used.begin()));

    const bool are_caps = caps != nullptr;
    Column positions{3};
    Column cap_normals{3};
    std::vector<CarvedVertex> carved;
    for (const std::uint32_t i : used) {
        std::ranges::copy((all.positions[i] - piece.centre()).eval(), std::back_inserter(positions.values));
        if (are_caps)
            std::ranges::copy(all.cap_normals[i + all.cap_normals.size() - all.size()],
                              std::back_inserter(cap_normals.values));
        carved.push_back({all.origins[i], all.positions[i], Eigen::Vector3f::Zero()});
    }
    Part part{.name = "inside", .material = are_caps ? caps->material : 0, .is_carved = true};
    Vertices vertices;
    if (!are_caps) {
        const std::uint32_t submesh = all.origins[corners[0]].submesh;
        const Part& source = scene.parts[model.parts()[submesh]];
        part.name = source.name;
        part.material = source.material;
        vertices =
            unrigged(pose, source, carried_alone(scene, pose, model, submesh, std::move(carved), false));
    }
    vertices.put(Role::position, std::move(positions));
    if (are_caps) {
        vertices.put(Role::normal, std::move(cap_normals));
        caps->put_paint(used, vertices);
    }
    drop_collapsed(vertices, indices);
    if (vertices.find(Role::normal) != nullptr) {
        if (may_be_turned && !are_caps) turn_normals_outward(indices, vertices);
        vertices.put(Role::normal, sound_normals(vertices, indices));
    }
    part.set_geometry(std::move(vertices), std::move(indices));
    return part;
}

}  // namespace

void add_pieces(const Scene& scene, const Model& model, const Insides& insides, const mordant::Solid& solid,
                std::span<const mordant::Debris> debris, std::vector<Piece>& pieces) {
    const Pose pose(scene);
    const bool may_be_turned = std::ranges::any_of(solid.parts(), &mordant::SolidPart::is_inside_out);
    for (const mordant::Debris& each : debris) {
        if (each.is_crumb()) continue;
        Piece piece{each.centre().cast<double>(), {}};
        const auto add = [&](std::span<const std::uint32_t> corners, const CapGroup* caps) {
            Part part = part_of(scene, pose, model, each, corners, caps, may_be_turned);
            if (part.face_count() != 0) piece.parts.push_back(std::move(part));
        };
        for (const mordant::DrawRange& draw : each.whole().draws) {
            if (draw.submesh < model.parts().size())
                add(each.whole().indices.subspan(draw.first_index, draw.index_count), nullptr);
        }
        for (const CapGroup& caps : insides.sort(each.whole())) add(caps.corners, &caps);
        if (!piece.parts.empty()) pieces.push_back(std::move(piece));
    }
}

void put_pieces(std::span<const Piece> pieces, const Insides& insides, Scene& scene) {
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const std::string name = fmt::format("piece_{}", i + 1);
        for (Part part : pieces[i].parts) {
            if (part.material >= scene.materials.size()) insides.add_materials(scene);
            part.name = part.name.empty() ? name : name + "_" + part.name;
            part.node = scene.nodes.size();
            scene.parts.push_back(std::move(part));
        }
        scene.nodes.push_back(
            {.name = name,
             .transform = mordant::Transform(Eigen::Translation3f(pieces[i].centre.cast<float>())),
             .trs = Trs{.translation = pieces[i].centre}});
    }
}

}  // namespace tool
