#pragma once

#include "src/tool/effects/model.hpp"

namespace bench {

/// A model's attributes, for all of its vertices in one run.
struct Character {
    tool::Model model;
    std::vector<Eigen::Vector3f> normals;
    std::vector<Eigen::Vector2f> uvs;
    std::vector<std::uint16_t> joints;
    std::vector<float> weights;

    explicit Character(const tool::Scene& scene) : model(scene) {
        for (const std::size_t part : model.parts()) {
            const tool::Vertices& vertices = *scene.parts[part].vertices;
            const tool::Column facing = tool::sound_normals(vertices, *scene.parts[part].indices);
            const tool::Column* mapped = vertices.find(tool::Role::uv);
            tool::Influences influences(vertices);
            for (std::size_t i = 0; i < vertices.size(); ++i) {
                normals.emplace_back(facing.vector(i).cast<float>());
                uvs.emplace_back(mapped != nullptr ? mapped->row(i)[0] : 0,
                                 mapped != nullptr ? mapped->row(i)[1] : 0);
                const std::span own = influences.of(i);
                for (std::size_t k = 0; k < 4; ++k) {
                    joints.push_back(k < own.size() ? static_cast<std::uint16_t>(own[k].joint) : 0);
                    weights.push_back(k < own.size() ? static_cast<float>(own[k].weight) : 0);
                }
            }
        }
    }
};

}  // namespace bench
