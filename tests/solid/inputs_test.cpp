// Small files with the faults that games' meshes have, built with no options.
#include <tiny_obj_loader.h>

#include "tests/support/checks.hpp"
#include "tests/support/plain_solid.hpp"
#include "tests/support/shapes.hpp"

namespace {

/// With a submesh for each object.
support::Mesh read_input(const std::string& name) {
    tinyobj::ObjReader reader;
    EXPECT_TRUE(reader.ParseFromFile(MORDANT_SOURCE_DIR "/tests/solid/inputs/" + name + ".obj"));
    support::Mesh whole;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        support::Mesh part;
        for (const tinyobj::index_t& corner : shape.mesh.indices) {
            part.indices.push_back(static_cast<std::uint32_t>(part.positions.size()));
            part.positions.emplace_back(
                &reader.GetAttrib().vertices[3 * static_cast<std::size_t>(corner.vertex_index)]);
        }
        support::append(whole, part);
    }
    return whole;
}

TEST(SolidInputs, EachHasItsVolumeAndCaps) {
    for (const auto& [name, volume] : {std::pair{"t_junctions", 6.0},
                                       {"cracked", 8},
                                       {"mixed_winding", 15},
                                       {"two_sided", 6},
                                       {"hollow_inside_out", 3.904},
                                       {"no_base_no_back", 16},
                                       {"rail", 0.6},
                                       {"outline", 8},
                                       {"stray_face", 16}}) {
        SCOPED_TRACE(name);
        const mordant::Solid solid = support::must(mordant::Solid::build(read_input(name).view()));
        EXPECT_NEAR(solid.volume(), volume, 1e-4 * volume);
        mordant::Carving carving = support::must(mordant::Carving::create(solid, {.noise_scale = 1}));
        support::must(carving.set_progress(0.5));
        support::must(carving.update());
        EXPECT_NEAR(carving.volume(), volume / 2, 0.01 * volume);
        EXPECT_GT(support::must(carving.to_mesh()).view().submeshes[solid.inside_submesh()].index_count,
                  300U);
    }
}

TEST(SolidInputs, AStrayFaceCountsForNeitherTheCellNorTheNoise) {
    const support::Mesh stray = read_input("stray_face");
    const support::Mesh clean = support::box({0, 0, 0}, {4, 4, 1});
    EXPECT_EQ(support::must(mordant::Solid::build(stray.view())).cell(),
              support::must(mordant::Solid::build(clean.view())).cell());
    EXPECT_EQ(support::must(mordant::fit_pattern(stray.view())).noise_scale,
              support::must(mordant::fit_pattern(clean.view())).noise_scale);
}

}  // namespace
