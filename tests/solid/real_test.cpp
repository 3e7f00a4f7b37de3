// The guarantees of solids, on models that artists made. They are from Assimp's tests.
#include "src/tool/effects/model.hpp"
#include "src/tool/formats.hpp"
#include "tests/solid/invariants.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/topology.hpp"

namespace {

using namespace mordant;
using namespace support;

/// With its transforms applied, and a submesh for each part.
Mesh read_real(const std::string& name) {
    tool::Sources sources;
    const tool::Model model(tool::read_scene("/usr/share/assimp/models/" + name, sources));
    Mesh mesh;
    for (const plain::Face& face : plain::faces_of(model.view())) {
        for (const plain::Point& corner : face) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
            mesh.positions.emplace_back(corner.cast<float>());
        }
    }
    for (const Submesh& part : model.view().submeshes)
        mesh.submeshes.push_back({part.first_index, part.index_count});
    return mesh;
}

struct RealSolids : testing::TestWithParam<std::pair<const char*, bool>> {
    Mesh mesh = read_real(GetParam().first);
    std::vector<std::uint32_t> anchors = low_faces(mesh, 0.05F);
    Random random{1};

    Solid build(const Resources& resources = {}) const {
        return solid_of(mesh, 40, {.anchors = anchors, .resources = resources});
    }
};

TEST_P(RealSolids, StayClosedAndFaithfulAndSaveAndHealExactly) {
    const bool is_watertight_at_first = is_watertight(mesh.view());
    ASSERT_EQ(is_watertight_at_first, GetParam().second);
    const Solid solid = build();
    Carving carving = must(Carving::create(solid, pattern_for(random, solid.cell())));
    for (int round = 0; round < 3; ++round) {
        for (const Edit& edit : random_edits(random, mesh, solid.cell(), 5)) must(edit.apply(carving));
        must(carving.update());
        EXPECT_TRUE(!is_watertight_at_first ||
                    (is_closed(carving) && is_faithful(mesh, carving) && has_true_colliders(carving)));
        EXPECT_TRUE(plain::bytes_of(must(Carving::load(build(), must(carving.save())))) ==
                    plain::bytes_of(carving));
    }
    must(carving.set_progress(0));
    must(carving.heal({.radius = 1e6F}));
    must(carving.update());
    EXPECT_TRUE(plain::bytes_of(carving) == plain::bytes_of(must(Carving::create(solid))));
}

TEST_P(RealSolids, AreSharedAlike) {
    expect_shared_alike(mesh, [&] { return build(); }, random);
}

TEST_P(RealSolids, AFailedUpdateChangesNothing) {
    TestHeap heap;
    const Solid solid = build(heap.resources());
    const std::vector edits = random_edits(random, mesh, solid.cell(), 6);
    Carving carving = must(Carving::create(solid, {}, {.resources = heap.resources()}));
    for (const Edit& edit : edits) must(edit.apply(carving));
    const std::pair before{plain::bytes_of(carving), carving.hash()};
    std::size_t refusals = 0;
    for (heap.refuse_call = heap.calls; !carving.update(); heap.refuse_call = heap.calls + ++refusals)
        ASSERT_TRUE(std::pair(plain::bytes_of(carving), carving.hash()) == before);
    EXPECT_GT(refusals, 5U);
    EXPECT_TRUE(plain::bytes_of(carving) == plain::bytes_of(carved(build(), {}, edits)));
}

INSTANTIATE_TEST_SUITE_P(Models, RealSolids,
                         testing::Values(std::pair{"Collada/duck.dae", true},
                                         std::pair{"STL/sphereWithHole.stl", false},
                                         std::pair{"FBX/huesitos.fbx", true},
                                         std::pair{"OBJ/WusonOBJ.obj", false},
                                         std::pair{"OBJ/spider.obj", false},
                                         std::pair{"glTF/CesiumMilkTruck/CesiumMilkTruck.gltf", false}));

}  // namespace
