#include "tests/solid/invariants.hpp"
#include "tests/support/flipbooks.hpp"
#include "tests/support/global_heap.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/saved.hpp"
#include "tests/support/topology.hpp"

namespace {

using namespace mordant;
using namespace support;

Mesh with_own_vertices(const Mesh& mesh) {
    Mesh apart{.submeshes = mesh.submeshes};
    for (const std::uint32_t index : mesh.indices) {
        apart.indices.push_back(static_cast<std::uint32_t>(apart.positions.size()));
        apart.positions.push_back(mesh.positions[index]);
    }
    return apart;
}

TEST(Flipbook, EachStepIsWhatACarvingDrawsThenAndIsClosed) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Solid solid = solid_of(
            mesh, 24, {.anchors = seed % 2 == 0 ? low_faces(mesh, 0.05F) : std::vector<std::uint32_t>{}});
        const Pattern pattern = pattern_for(random, solid.cell());
        const Flipbook book = must(Flipbook::bake(solid, pattern, {.steps = 5}));
        const std::vector all = attributes_of(book.vertices(), mesh);
        Carving carving = must(Carving::create(solid, pattern));
        for (int step = 0; step <= 5; ++step) {
            must(carving.set_progress(step / 5.0));
            must(carving.update());
            const CarvedMesh drawn = must(carving.to_mesh());
            const Tile& whole = drawn.whole();
            const std::span draws = book.draws(step / 5.0 + 0.09);
            ASSERT_EQ(corners_of(all, book.indices(), draws),
                      corners_of(attributes_of(whole.vertices, mesh), whole.indices, whole.draws));
            const std::vector indices = indices_of(book, draws);
            EXPECT_TRUE(is_watertight({book.vertices().positions, indices}));
            for (std::size_t i = 0; i < indices.size(); ++i)
                ASSERT_NEAR(book.vertices().rim_distances[indices[i]],
                            whole.vertices.rim_distances[whole.indices[i]], 0.251 * solid.cell());
        }
    }
}

TEST(Flipbook, StepsShareVerticesAndWhatIsKeptSharesItsIndices) {
    const Mesh mesh = joined({ball({0, 0, 0}, 3, 10), box({4, 0, 0}, {5, 1, 1})});
    const Solid solid = solid_of(mesh, 24, {.kept_submeshes = std::array{1U}});
    const Flipbook book = must(Flipbook::bake(solid, {.noise_scale = 0.3}));
    ASSERT_EQ(book.steps(), 48U);
    std::size_t apart = 0;
    for (int step = 0; step <= 48; ++step) {
        const std::vector indices = indices_of(book, book.draws(step / 48.0));
        apart += std::set(indices.begin(), indices.end()).size();
    }
    EXPECT_LT(book.vertices().size(), apart * 3 / 4);
    ASSERT_EQ(book.draws(1).size(), 1U);
    EXPECT_EQ(book.draws(1)[0], book.draws(0)[1]);
}

TEST(Flipbook, AnyProgressDrawsTheNearestStepWithNoAllocation) {
    const Flipbook book = must(Flipbook::bake(solid_of(wall(), 16), {}, {.steps = 4}));
    const std::size_t before = heap_calls();
    for (const auto& [progress, same] :
         {std::pair{-3.0, 0.0}, {not_a_number, 0}, {0.12, 0}, {0.13, 0.25}, {0.874, 0.75}, {infinity, 1}})
        EXPECT_EQ(book.draws(progress).data(), book.draws(same).data());
    EXPECT_EQ(heap_calls(), before);
    EXPECT_NE(book.draws(0.25).data(), book.draws(0).data());
    EXPECT_EQ(book.draws(0)[0].index_count, 36U);
    EXPECT_TRUE(book.draws(1).empty());
}

TEST(Flipbook, OneOfAMeshWithNoFacesDrawsNothingAndLoads) {
    const Flipbook book = must(Flipbook::bake(must(Solid::build({}))));
    EXPECT_TRUE(must(Flipbook::load(book.solid(), must(book.save()))).draws(0.5).empty());
}

TEST(Flipbook, BadOptionsAreNamed) {
    const Solid solid = solid_of(wall(), 8);
    EXPECT_TRUE(
        fails(Flipbook::bake(solid, {}, {.steps = 0}), ErrorCode::invalid_argument, "at least one step"));
    EXPECT_TRUE(fails(Flipbook::bake(solid, {}, {.steps = 1025}), ErrorCode::too_large, "limit of 1024"));
    EXPECT_TRUE(fails(Flipbook::bake(solid, {.seed = not_a_number}), ErrorCode::not_finite, "seed"));
    EXPECT_TRUE(fails(Flipbook::bake(solid_of(wall(), 4000)), ErrorCode::too_large, "as a flipbook needs"));
}

TEST(Flipbook, ItsBytesDoNotDependOnThreadsAndLoadOntoOtherVerticesAndAnotherCell) {
    const Mesh mesh =
        joined({inside_out(ball({0, 0, 0}, 3)), without_faces(box({4, 0, 0}, {6, 2, 2}), 0, 2), grid(2, 2)});
    const Flipbook book = must(Flipbook::bake(solid_of(mesh, 20), {.noise_scale = 0.4}, {.steps = 3}));
    const Bytes file = to_vector(must(book.save()));
    EXPECT_EQ(
        to_vector(must(
            must(Flipbook::bake(book.solid(), {.noise_scale = 0.4}, {3, false, with_threads(3)})).save())),
        file);
    EXPECT_EQ(to_vector(must(must(Flipbook::load(book.solid(), file)).save())), file);

    const Mesh apart = with_own_vertices(mesh);
    const Flipbook loaded = must(Flipbook::load(solid_of(apart, 7), file));
    for (const double progress : {0.0, 0.3, 0.7}) {
        EXPECT_EQ(
            corners_of(attributes_of(loaded.vertices(), apart), loaded.indices(), loaded.draws(progress)),
            corners_of(attributes_of(book.vertices(), mesh), book.indices(), book.draws(progress)));
    }
}

TEST(Flipbook, ItLoadsInTheWindingOfItsSolid) {
    const Mesh mesh = ball({0, 0, 0}, 3);
    const Mesh turned = inside_out(mesh);
    MeshView clockwise = turned.view();
    clockwise.winding = Winding::clockwise;
    const std::array solids{must(Solid::build(mesh.view(), {.cell = 1})),
                            must(Solid::build(clockwise, {.cell = 1}))};
    for (const std::size_t from : {0U, 1U}) {
        const Bytes file = to_vector(must(must(Flipbook::bake(solids[from], {}, {.steps = 2})).save()));
        const Flipbook loaded = must(Flipbook::load(solids[1 - from], file));
        const Flipbook baked = must(Flipbook::bake(solids[1 - from], {}, {.steps = 2}));
        const auto volume = [](const Flipbook& book) {
            const std::vector indices = indices_of(book, book.draws(0.5));
            const auto at = [&](std::size_t i) { return book.vertices().positions[indices[i]]; };
            double sum = 0;
            for (std::size_t i = 0; i < indices.size(); i += 3)
                sum += at(i).dot(at(i + 1).cross(at(i + 2))) / 6;
            return sum;
        };
        EXPECT_NEAR(volume(loaded), volume(baked), 1e-3);
        EXPECT_NEAR(volume(loaded), solids[0].volume() * (from == 0 ? -0.5 : 0.5), 5);
    }
}

TEST(Flipbook, BadBytesAreNamed) {
    const Mesh mesh = joined({wall(), box({7, 0, 0}, {8, 1, 1})});
    const Solid solid = solid_of(mesh, 10, {.matter = std::array{Matter{.inside = 1}}});
    const Flipbook book = must(Flipbook::bake(solid, {}, {.steps = 2}));
    const Bytes file = to_vector(must(book.save()));
    EXPECT_TRUE(fails(Flipbook::load(solid, must(must(Carving::create(solid)).save())), ErrorCode::bad_data,
                      "not a saved flipbook"));
    EXPECT_TRUE(fails(Flipbook::load(solid, std::span{file}.first(99)), ErrorCode::bad_data, "cut short"));
    EXPECT_TRUE(fails(Flipbook::load(solid_of(moved(mesh, {1, 0, 0}), 10), file), ErrorCode::invalid_argument,
                      "another mesh"));
    Mesh regrouped = mesh;
    regrouped.submeshes = {{0, 30}, {30, 42}};
    EXPECT_TRUE(
        fails(Flipbook::load(solid_of(regrouped, 10), file), ErrorCode::invalid_argument, "another mesh"));
    EXPECT_TRUE(
        fails(Flipbook::load(solid_of(mesh, 10), file), ErrorCode::invalid_argument, "caps of inside 1"));

    const auto forged = [&](std::size_t at, auto value) {
        Bytes other = file;
        poke(other, at, value);
        reseal(other);
        return Flipbook::load(solid, other);
    };
    const std::size_t count = book.vertices().size();
    const std::size_t positions = body_start + 40;
    const std::size_t caps = positions + 40 * count;
    const std::size_t indices = caps + 24 * book.vertices().cap_normals.size();
    const std::size_t draws = indices + book.indices().size_bytes();
    EXPECT_TRUE(fails(forged(8, 2U), ErrorCode::newer_data, "version 2"));
    for (const auto& [at, words] : {std::pair{body_start + 16, "steps"},
                                    {body_start + 20, "counts"},
                                    {positions, "vertex 0 is"},
                                    {positions + 12 * count, "vertex 0 is"},
                                    {positions + 16 * count, "vertex 0 is"},
                                    {positions + 16 * count + 12, "vertex 0 is"},
                                    {caps, "of its caps"},
                                    {caps + 16, "of its caps"},
                                    {caps + 20, "of its caps"},
                                    {indices, "an index"},
                                    {draws, "a draw"},
                                    {draws + 8, "a draw"},
                                    {file.size() - 8, "share out"}})
        EXPECT_TRUE(fails(forged(at, 0xFFFFFFFFU), ErrorCode::bad_data, words)) << at;
    EXPECT_TRUE(fails(forged(draws + 8, 1U), ErrorCode::bad_data, "out of order"));
}

TEST(Flipbook, EachRefusedAllocationIsAnErrorAndLeaksNothing) {
    const Solid solid = solid_of(wall(), 6);
    EXPECT_GT(refuse_each_allocation([&](const Resources& resources) {
                  return Flipbook::bake(solid, {}, {2, false, resources})
                      .and_then([](const Flipbook& book) { return book.save(); })
                      .and_then([&](const Buffer<std::byte>& file) {
                          return Flipbook::load(solid, file, resources);
                      })
                      .map([](const Flipbook& /*book*/) {});
              }),
              20U);
}

}  // namespace
