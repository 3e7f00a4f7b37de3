// The wall: five boxes of 12 faces, which touch but share no vertex.
#pragma once

#include <mordant/mordant.hpp>
#include <vector>

#include "../ogre/must.hpp"

namespace acid {

using ogre_adapter::must;

struct Modules {
    std::vector<Eigen::Vector3f> positions, normals;
    std::vector<Eigen::Vector2f> uvs;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> floor_faces;

    Modules() {
        add(-6, 0.3F, 0, 2, 0.9F);
        add(0.3F, 6, 0, 2, 0.84F);
        add(-5.9F, -2.4F, 2, 5.2F, 0.7F);
        add(-2.4F, 2.4F, 2, 5.8F, 0.78F);
        add(2.4F, 5.9F, 2, 5.2F, 0.7F);
    }

    mordant::MeshView view() const { return {positions, indices}; }

private:
    void add(float left, float right, float bottom, float top, float depth) {
        const mordant::BoxMesh box = must(mordant::make_box({1, 1, depth}, 1));
        for (std::size_t i = 0; i < box.indices.size(); ++i) {
            if (bottom == 0 && i % 3 == 0 && box.normals[box.indices[i]].y() < 0)
                floor_faces.push_back(static_cast<std::uint32_t>(indices.size() / 3));
            indices.push_back(static_cast<std::uint32_t>(positions.size()) + box.indices[i]);
        }
        for (std::size_t i = 0; i < box.positions.size(); ++i) {
            const Eigen::Vector3f& unit = box.positions[i];
            const Eigen::Vector3f& normal = normals.emplace_back(box.normals[i]);
            const Eigen::Vector3f& at =
                positions.emplace_back(unit.x() < 0 ? left : right, unit.y() < 0 ? bottom : top, unit.z());
            uvs.emplace_back((normal.x() == 0 ? at.x() : at.z()) / 4.8F,
                             (normal.y() == 0 ? -at.y() : at.z()) / 3.2F);
        }
    }
};

}  // namespace acid
