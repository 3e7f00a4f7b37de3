// The example's own level. Each module is a few boxes, and they meet as a kit's do: with no vertex in common.
#include <numbers>

#include "level.hpp"
#include "src/tool/terminal.hpp"

namespace level {
namespace {

constexpr int rooms_across = 3;
constexpr float module_size = 4;

struct Block {
    Eigen::Vector3f centre;
    Eigen::Vector3f size;
};

tool::Part make_module(tool::Scene& scene, const Eigen::Vector3f& colour, const std::vector<Block>& blocks) {
    tool::Column positions{3};
    tool::Column normals{3};
    tool::Indices indices;
    for (const auto& [centre, size] : blocks) {
        const mordant::BoxMesh box = tool::must(mordant::make_box(size, 1));
        for (const std::uint32_t index : box.indices)
            indices.push_back(static_cast<std::uint32_t>(positions.size()) + index);
        for (std::size_t i = 0; i < box.positions.size(); ++i) {
            const Eigen::Vector3f position = box.positions[i] + centre;
            positions.values.insert(positions.values.end(), position.begin(), position.end());
            normals.values.insert(normals.values.end(), box.normals[i].begin(), box.normals[i].end());
        }
    }
    tool::Part part{.name = "module", .material = scene.materials.size()};
    part.set_geometry({{{tool::Role::position, share(positions)}, {tool::Role::normal, share(normals)}}},
                      indices);
    scene.materials.push_back({.colour = colour});
    return part;
}

void place(tool::Scene& scene, tool::Part module, const Eigen::Vector3f& at, float quarter_turns = 0) {
    module.node = scene.nodes.size();
    const Eigen::AngleAxisf turn(quarter_turns * std::numbers::pi_v<float> / 2, Eigen::Vector3f::UnitY());
    scene.nodes.push_back({.transform = mordant::Transform(Eigen::Translation3f(at) * turn)});
    scene.parts.push_back(std::move(module));
}

}  // namespace

tool::Scene make_rooms() {
    tool::Scene scene;
    std::vector<Block> paving{{{0, -0.25F, 0}, {4, 0.4F, 4}}};
    for (const float x : {-1.0F, 1.0F}) {
        for (const float z : {-1.0F, 1.0F}) paving.push_back({{x, -0.025F, z}, {1.9F, 0.05F, 1.9F}});
    }
    const Block coping{{0, 2.9F, 0}, {3.3F, 0.2F, 0.6F}};
    const tool::Part floor = make_module(scene, {0.50F, 0.53F, 0.56F}, paving);
    const tool::Part wall =
        make_module(scene, {0.84F, 0.76F, 0.62F}, {{{0, 1.4F, 0}, {3.3F, 2.8F, 0.4F}}, coping});
    const tool::Part doorway = make_module(scene, {0.78F, 0.68F, 0.56F},
                                           {{{-1.2F, 1.05F, 0}, {0.9F, 2.1F, 0.4F}},
                                            {{1.2F, 1.05F, 0}, {0.9F, 2.1F, 0.4F}},
                                            {{0, 2.45F, 0}, {3.3F, 0.7F, 0.41F}},
                                            coping});
    const tool::Part pillar = make_module(scene, {0.66F, 0.70F, 0.74F},
                                          {{{0, 0.15F, 0}, {0.9F, 0.3F, 0.9F}},
                                           {{0, 1.75F, 0}, {0.7F, 2.9F, 0.7F}},
                                           {{0, 3.3F, 0}, {0.9F, 0.2F, 0.9F}}});
    const tool::Part crate =
        make_module(scene, {0.62F, 0.42F, 0.22F},
                    {{{0, 0.4F, 0}, {0.8F, 0.8F, 0.8F}}, {{0, 0.84F, 0}, {0.9F, 0.08F, 0.9F}}});

    // A room is two modules each way, with a pillar and a stack of crates in its middle.
    constexpr int side = 2 * rooms_across;
    for (int i = 0; i < (side + 1) * (side + 1); ++i) {
        const auto [row, column] = std::div(i, side + 1);
        const Eigen::Vector3f corner = module_size * Eigen::Vector3i(column, 0, row).cast<float>();
        const auto wall_for = [&](int line, int along) {
            return line % side != 0 && along % 2 == 0 ? doorway : wall;
        };
        place(scene, pillar, corner);
        if (row < side && column < side) place(scene, floor, corner + Eigen::Vector3f(2, 0, 2));
        if (row % 2 == 0 && column < side)
            place(scene, wall_for(row, column), corner + Eigen::Vector3f(2, 0, 0));
        if (column % 2 == 0 && row < side)
            place(scene, wall_for(column, row), corner + Eigen::Vector3f(0, 0, 2), 1);
        for (int storey = 0; storey < 2 && row % 2 == 1 && column % 2 == 1; ++storey)
            place(scene, crate, corner + Eigen::Vector3f(1.8F, 0.88F * static_cast<float>(storey), -1.5F),
                  0.23F * static_cast<float>(i + storey));
    }
    return scene;
}

}  // namespace level
