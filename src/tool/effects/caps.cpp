#include "src/tool/effects/caps.hpp"

#include <map>

#include "src/tool/effects/carry.hpp"
#include "src/tool/scene/collapsed.hpp"

namespace tool {
namespace {

/// The caps on one node.
struct NodeCaps {
    struct Corner {
        std::uint32_t submesh;
        std::uint32_t row;  ///< Among that submesh's.
    };

    std::map<std::uint32_t, std::vector<CarvedVertex>> vertices;  ///< By submesh.
    std::map<std::uint32_t, Corner> known;                        ///< By the carving's number.
    std::vector<Corner> corners;
};

/// A body may span nodes. A face then goes to the node of its first corner, which the others move with.
std::map<std::size_t, NodeCaps> sort_caps(const Scene& scene, const Model& model,
                                          const mordant::CarvedVertices& all, const Indices& corners) {
    const auto node_of = [&](const mordant::VertexOrigin& origin) {
        return scene.parts[model.parts()[origin.submesh]].node;
    };
    std::map<std::size_t, NodeCaps> nodes;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const mordant::VertexOrigin& first = all.origins[corners[i - i % 3]];
        const std::uint32_t index = corners[i];
        NodeCaps& caps = nodes[node_of(first)];
        const auto [known, is_new] = caps.known.try_emplace(index);
        if (is_new) {
            const mordant::VertexOrigin& origin =
                node_of(all.origins[index]) == node_of(first) ? all.origins[index] : first;
            std::vector<CarvedVertex>& vertices = caps.vertices[origin.submesh];
            known->second = {origin.submesh, static_cast<std::uint32_t>(vertices.size())};
            vertices.push_back(
                {origin, all.positions[index], all.cap_normals[index + all.cap_normals.size() - all.size()]});
        }
        caps.corners.push_back(known->second);
    }
    return nodes;
}

/// What decides where a vertex is.
Vertices rig_of(Vertices vertices) {
    std::erase_if(vertices.attributes, [](const Attribute& attribute) {
        return attribute.role != Role::position && attribute.role != Role::joints &&
               attribute.role != Role::weights;
    });
    return vertices;
}

/// Joins the rows of several parts. One that lacks a column has zeros in it.
class ColumnJoiner {
public:
    ColumnJoiner(std::size_t rows, std::size_t morphs) : rows_(rows) {
        column(Role::position, 0, {});
        for (std::size_t morph = 0; morph < morphs; ++morph) column(Role::position, 0, morph);
    }

    /// The last `count` rows of `from` go to the rows from `first` on.
    void put(const Attribute& from, std::size_t first, std::size_t count) {
        Column& to = column(from.role, from.set, from.morph);
        std::ranges::copy(std::span{from.column->values}.last(count * to.width), to.row(first).begin());
    }

    Vertices take() {
        Vertices vertices;
        for (auto& [key, values] : columns_) {
            const auto& [role, set, target] = key;
            const auto morph = target == 0 ? std::nullopt : std::optional(target - 1);
            vertices.attributes.push_back({role, share(std::move(values)), set, morph});
        }
        return vertices;
    }

private:
    Column& column(Role role, std::size_t set, std::optional<std::size_t> morph) {
        Column& found = columns_[{role, set, morph ? *morph + 1 : 0}];
        found.width = role == Role::joints || role == Role::weights ? 4 : 3;
        found.scalar = role == Role::joints ? Scalar::uint16 : Scalar::float32;
        found.values.resize(rows_ * found.width);
        return found;
    }

    std::size_t rows_;
    /// By role, set and morph, counted from 1. GCC 12 at -O1 warns falsely of an optional in a key.
    std::map<std::tuple<Role, std::size_t, std::size_t>, Column> columns_;
};

}  // namespace

std::vector<Part> caps_of(const Scene& scene, const Pose& pose, const Model& model,
                          const mordant::CarvedVertices& all, const CapGroup& group) {
    std::vector<Part> parts;
    for (const auto& [node, caps] : sort_caps(scene, model, all, group.corners)) {
        ColumnJoiner joiner(caps.known.size(), scene.nodes[node].morphs.size());
        std::map<std::uint32_t, std::uint32_t> first_rows;
        std::uint32_t rows = 0;
        bool is_mirrored = false;
        for (const auto& [submesh, carved] : caps.vertices) {
            Carried carried = carry(scene, pose, model, submesh,
                                    rig_of(*scene.parts[model.parts()[submesh]].vertices), carved);
            for (const Attribute& attribute : carried.vertices.attributes)
                joiner.put(attribute, rows, carved.size());
            joiner.put({Role::normal, share(std::move(carried.cap_normals))}, rows, carved.size());
            is_mirrored = carried.is_mirrored;
            first_rows[submesh] = std::exchange(rows, rows + static_cast<std::uint32_t>(carved.size()));
        }
        Indices indices;
        for (const auto& [submesh, row] : caps.corners) indices.push_back(first_rows[submesh] + row);
        if (is_mirrored) turn_over(indices);
        Vertices vertices = joiner.take();
        Indices numbers(rows);
        for (const auto& [number, corner] : caps.known)
            numbers[first_rows[corner.submesh] + corner.row] = number;
        group.put_paint(numbers, vertices);
        drop_collapsed(vertices, indices);
        if (indices.empty()) continue;
        vertices.put(Role::normal, sound_normals(vertices, indices));

        const std::string& name = scene.parts[model.parts()[caps.vertices.begin()->first]].name;
        parts
            .emplace_back(Part{.name = name.empty() ? "inside" : name + "_inside",
                               .node = node,
                               .material = group.material,
                               .is_carved = true})
            .set_geometry(std::move(vertices), std::move(indices));
    }
    return parts;
}

}  // namespace tool
