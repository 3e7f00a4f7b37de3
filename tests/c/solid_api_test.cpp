// The C API for solids gives what the C++ API does.
#include "tests/c/c_mesh.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/global_heap.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/shapes.hpp"

namespace {

using namespace mordant;
using namespace support;

void expect_same_vertices(const mordant_vertices& given, const CarvedVertices& expected) {
    ASSERT_EQ(std::pair(given.count, given.cap_count),
              (std::pair<uint32_t, uint32_t>(expected.size(), expected.cap_normals.size())));
    EXPECT_TRUE(same_bytes(given.positions, expected.positions) &&
                same_bytes(given.rim_distances, expected.rim_distances) &&
                same_bytes(given.origins, expected.origins) &&
                same_bytes(given.cap_normals, expected.cap_normals));
}

void expect_same_tile(const mordant_tile& given, const Tile& expected) {
    expect_same_vertices(given.vertices, expected.vertices);
    ASSERT_EQ(std::pair(given.index_count, given.draw_count),
              (std::pair<uint32_t, uint32_t>(expected.indices.size(), expected.draws.size())));
    EXPECT_TRUE(same_bytes(given.indices, expected.indices) && same_bytes(given.draws, expected.draws));
    EXPECT_EQ(std::pair(Eigen::Vector3f(given.low), Eigen::Vector3f(given.high)),
              std::pair(expected.low, expected.high));
}

/// A wall with a kept post and a flag, built and cut through both.
struct CSolids : testing::Test {
    Mesh mesh = joined({wall(), box({7, -4, 0}, {8, 0, 1}), box({-5, -3, 0.7F}, {-4, -2, 1.7F})});
    CMesh c{mesh.view()};
    std::vector<uint32_t> anchors = floor_faces(mesh);
    std::array<float, 6> held{-9, -9, -9, 2, 9, 9};
    std::array<uint32_t, 1> kept{1};
    mordant_part_choice choice{30, MORDANT_PART_SHEET};
    // It has the size that it had in release 1.1.
    mordant_solid_options options{offsetof(mordant_solid_options, reserved),
                                  0.4,
                                  kept.data(),
                                  1,
                                  &choice,
                                  1,
                                  anchors.data(),
                                  anchors.size(),
                                  held.data(),
                                  0,
                                  nullptr,
                                  9,
                                  nullptr,
                                  9,
                                  {}};
    Source source = Source::point({5, 3, 0});
    Carving expected = must(Carving::create(
        must(Solid::build(mesh.view(),
                          {0.4, kept, std::array{PartChoice{30, SolidPart::Kind::sheet}}, anchors,
                           Eigen::AlignedBox3f(Eigen::Vector3f(held.data()), Eigen::Vector3f(&held[3]))})),
        {.seed = 4, .sources = {&source, 1}}, {true}));
    mordant_solid* solid = nullptr;
    mordant_carving* carving = nullptr;
    mordant_update update = sized<mordant_update>();
    Update expected_update;
    mordant_error error{};

    void ok(mordant_status status) const {
        if (status != MORDANT_OK) raise(error.message);
    }
    testing::AssertionResult refused(mordant_status status, ErrorCode code, const std::string& words) const {
        return fails(Result<void>{tl::unexpect, Error{static_cast<ErrorCode>(status), error.message}}, code,
                     words);
    }

    void SetUp() override {
        const mordant_source c_source = to_c(source);
        mordant_pattern pattern;
        mordant_pattern_init(&pattern, sizeof pattern);
        pattern.seed = 4;
        pattern.sources = &c_source;
        pattern.source_count = 1;
        // These two have the size that they had in release 1.1.
        const mordant_carving_options through{offsetof(mordant_carving_options, is_loose), 1, 0, 1};
        ok(mordant_solid_build(&c.mesh, &options, nullptr, &solid, &error));
        ok(mordant_carving_create(solid, &pattern, &through, nullptr, &carving, &error));
        EXPECT_EQ(mordant_carving_draws_source(carving), 1U);

        const mordant_brush cut{offsetof(mordant_brush, only),
                                {-9, 1, 0},
                                {9, 1, 0},
                                1.3F,
                                0.9F,
                                0.1F,
                                0,
                                {},
                                nullptr,
                                0,
                                9,
                                {},
                                {}};
        mordant_brush patch;
        mordant_brush_init(&patch, sizeof patch, std::array{0.0F, 0.0F, 0.0F}.data(), 0.6F);
        const mordant_update_options asked{sizeof asked, 0.01, 20, 0};
        ok(mordant_carving_carve(carving, &cut, &error));
        ok(mordant_carving_heal(carving, &patch, &error));
        ok(mordant_carving_set_progress(carving, 0.05, &error));
        ok(mordant_carving_update(carving, &asked, &update, &error));
        must(expected.carve({{-9, 1, 0}, {9, 1, 0}, 1.3F, 0.9F, 0.1F}));
        must(expected.heal({.radius = 0.6F}));
        must(expected.set_progress(0.05));
        expected_update = must(expected.update({0.01, 20}));
    }
    void TearDown() override {
        mordant_solid_release(solid);
        mordant_carving_destroy(carving);
    }
};

TEST_F(CSolids, APatternChangesOnlyAtNoProgress) {
    mordant_pattern pattern;
    mordant_pattern_init(&pattern, sizeof pattern);
    pattern.seed = 11;
    EXPECT_TRUE(refused(mordant_carving_set_pattern(carving, &pattern, 1, &error), ErrorCode::wrong_state,
                        "progress"));
    ok(mordant_carving_set_progress(carving, 0, &error));
    ok(mordant_carving_update(carving, nullptr, nullptr, &error));
    ok(mordant_carving_set_pattern(carving, &pattern, 1, &error));
    must(expected.set_progress(0));
    must(expected.update());
    must(expected.set_pattern({.seed = 11}, true));
    EXPECT_EQ(mordant_carving_hash(carving), expected.hash());
}

TEST_F(CSolids, ASolidAndACarvingDescribeThemselves) {
    const Solid& twin = expected.solid();
    EXPECT_EQ(mordant_carving_solid(carving), solid);
    EXPECT_EQ(std::tuple(mordant_solid_cell(solid), mordant_solid_volume(solid),
                         mordant_solid_inside_submesh(solid), mordant_solid_tile_count(solid),
                         mordant_solid_part_count(solid)),
              std::tuple(0.4, twin.volume(), 3U, twin.tile_count(), 3U));
    // Its scratch depends on which thread took which brick.
    EXPECT_THAT(mordant_solid_memory(solid),
                testing::AllOf(testing::Gt(twin.memory() / 2), testing::Lt(twin.memory() * 2)));
    auto part = sized<mordant_part>();
    ok(mordant_solid_part(solid, mordant_solid_part_of(solid, 30), &part, &error));
    EXPECT_EQ(std::tuple(part.kind, part.first_face, part.face_count, part.struct_size),
              std::tuple(uint32_t{MORDANT_PART_SHEET}, 24U, 12U, sizeof part));
    EXPECT_EQ(mordant_solid_part_of(solid, 36), UINT32_MAX);
    EXPECT_EQ(std::tuple(mordant_carving_progress(carving), mordant_carving_draws_source(carving),
                         mordant_carving_volume(carving), mordant_carving_hash(carving)),
              std::tuple(0.05, 0U, expected.volume(), expected.hash()));
    EXPECT_GT(mordant_carving_memory(carving), 10'000U);
}

TEST_F(CSolids, AnUpdateHasItsTilesDebrisAndEmbers) {
    ASSERT_EQ(update.tile_count, expected_update.tiles().size());
    EXPECT_TRUE(same_bytes(update.tiles, expected_update.tiles()));
    auto tile = sized<mordant_tile>();
    for (const uint32_t number : expected_update.tiles()) {
        ok(mordant_carving_tile(carving, number, &tile, &error));
        expect_same_tile(tile, expected.tile(number));
    }
    EXPECT_EQ(std::pair(update.embers.count, update.ember_area),
              std::pair(20U, expected_update.embers().area));
    expect_same_vertices(update.embers, expected_update.embers().points);
    EXPECT_TRUE(same_bytes(update.ember_faces, expected_update.embers().faces));

    ASSERT_EQ(update.debris_count, expected_update.debris().size());
    ASSERT_GT(update.debris_count, 0U);
    for (uint32_t i = 0; const Debris& twin : expected_update.debris()) {
        auto piece = sized<mordant_debris>();
        ok(mordant_carving_debris(carving, i++, &piece, &tile, &error));
        expect_same_tile(tile, twin.whole());
        EXPECT_EQ(std::tuple(piece.volume, Eigen::Vector3f(piece.centre), Eigen::Matrix3d(piece.inertia),
                             std::size_t{piece.hull_count}, piece.mass),
                  std::tuple(twin.volume(), twin.centre(), twin.inertia(), twin.hull().size(), twin.mass()));
        EXPECT_TRUE(same_bytes(piece.hull, twin.hull()));
    }

    auto batch = sized<mordant_batch>();
    ok(mordant_carving_batch(carving, &batch, &error));
    const Batch twin = must(expected.batch());
    ASSERT_EQ((std::array<std::size_t, 5>{batch.vertex_count, batch.index_count, batch.placed_count,
                                          batch.dirty_count, batch.draw_count}),
              (std::array<std::size_t, 5>{twin.vertex_count, twin.indices.size(), twin.placed.size(),
                                          twin.dirty.size(), twin.draws.size()}));
    EXPECT_TRUE(same_bytes(batch.indices, twin.indices) && same_bytes(batch.placed, twin.placed) &&
                same_bytes(batch.dirty, twin.dirty) && same_bytes(batch.draws, twin.draws));
}

TEST_F(CSolids, AGroupHasItsBatchAndATileItsCollider) {
    const uint32_t* changed = nullptr;
    ASSERT_EQ(mordant_carving_changed_tiles(carving, &changed), expected_update.changed_tiles().size());
    EXPECT_TRUE(same_bytes(changed, expected_update.changed_tiles()));
    ASSERT_EQ(mordant_carving_changed_submeshes(carving, &changed), expected_update.submeshes().size());
    EXPECT_TRUE(same_bytes(changed, expected_update.submeshes()));
    for (uint32_t submesh = 0; submesh < 4; ++submesh)
        EXPECT_EQ(mordant_carving_draws_source_submesh(carving, submesh) != 0,
                  expected.draws_source(submesh));

    const std::array group{2U, 0U};
    auto batch = sized<mordant_batch>();
    ok(mordant_carving_batch_group(carving, group.data(), 2, &batch, &error));
    const Batch twin = must(expected.batch(group));
    ASSERT_EQ(std::pair(batch.placed_count, batch.index_count),
              (std::pair<uint32_t, uint32_t>(twin.placed.size(), twin.indices.size())));
    EXPECT_TRUE(same_bytes(batch.indices, twin.indices) && same_bytes(batch.placed, twin.placed));
    const auto channel = sized<mordant_channel>();
    for (uint32_t i = 0; i < batch.placed_count; ++i) {
        std::vector<float> written(std::size_t{3} * mordant_carving_placed_size(carving, i));
        ASSERT_EQ(written.size(), 3 * twin.vertices[i].size());
        ok(mordant_carving_write_placed(carving, i, &channel, 1, written.data(), 4 * written.size(), 12,
                                        &error));
        EXPECT_TRUE(same_bytes(written.data(), twin.vertices[i].positions));
    }
    ok(mordant_carving_update(carving, nullptr, nullptr, &error));
    EXPECT_TRUE(refused(mordant_carving_write_placed(carving, 0, &channel, 1, nullptr, 0, 12, &error),
                        ErrorCode::index_out_of_range, "placement 0"));

    for (const uint32_t number : expected_update.tiles()) {
        mordant_collider* collider = nullptr;
        auto shape = sized<mordant_mesh>();
        ok(mordant_carving_collider(carving, number, &collider, &shape, &error));
        const Collider own = must(expected.collider(number));
        ASSERT_EQ(std::pair(shape.positions.count, shape.index_count),
                  std::pair(own.positions().size(), own.indices().size()));
        EXPECT_TRUE(same_bytes(shape.positions.data, own.positions()) &&
                    same_bytes(shape.indices, own.indices()));
        mordant_collider_destroy(collider);
    }
}

TEST_F(CSolids, ASolidIsPreparedAndBrushesTakeOnlyTheirParts) {
    ok(mordant_solid_prepare(solid, nullptr, &error));
    mordant_brush brush;
    mordant_brush_init(&brush, sizeof brush, std::array{-4.5F, -2.5F, 0.6F}.data(), 1);
    const std::array parts{2U, 0U, 3U};
    brush.only = {parts.data(), 2, nullptr, 0};
    ok(mordant_carving_carve(carving, &brush, &error));
    brush.only = {nullptr, 0, parts.data(), 1};
    ok(mordant_carving_heal(carving, &brush, &error));
    must(expected.carve(
        {.from = {-4.5F, -2.5F, 0.6F}, .radius = 1, .only = {.parts = std::span{parts}.first(2)}}));
    must(expected.heal(
        {.from = {-4.5F, -2.5F, 0.6F}, .radius = 1, .only = {.submeshes = std::span{parts}.first(1)}}));
    brush.only = {parts.data(), 3, nullptr, 0};
    EXPECT_TRUE(
        refused(mordant_carving_carve(carving, &brush, &error), ErrorCode::index_out_of_range, "part 3"));
    EXPECT_EQ(mordant_carving_hash(carving), expected.hash());
}

TEST_F(CSolids, EachShapeOfBrushAndBladeCuts) {
    mordant_brush brush{sizeof brush,           {-3, -2, 0}, {-3, -2, 1}, 0.8F, 1, 0, 0, {}, nullptr, 0,
                        MORDANT_BRUSH_CYLINDER, {1, 2, 3},   {}};
    ok(mordant_carving_carve(carving, &brush, &error));
    must(expected.carve(Brush::cylinder({-3, -2, 0}, {-3, -2, 1}, 0.8F)));
    brush.shape = MORDANT_BRUSH_BOX;
    ok(mordant_carving_carve(carving, &brush, &error));
    must(expected.carve(Brush::box({-3, -2, 0}, {1, 2, 3})));
    brush.rotation[2] = 0.6F;
    brush.rotation[3] = 0.8F;
    ok(mordant_carving_shatter(carving, &brush, 3, &error));
    must(expected.shatter(Brush::box({-3, -2, 0}, {1, 2, 3}, Eigen::Quaternionf(0.8F, 0, 0, 0.6F)), 3));
    const mordant_plane side{{-5, 0, 0}, {1, 0, 0}};
    brush.shape = MORDANT_BRUSH_CONVEX;
    brush.planes = &side;
    brush.plane_count = 1;
    ok(mordant_carving_carve(carving, &brush, &error));
    must(expected.carve(Brush::convex(std::array{Plane{{-5, 0, 0}, {1, 0, 0}}})));
    mordant_blade blade{sizeof blade, {}, {4, 0, 0}, {1, 0, 0}, 0, 0};
    ok(mordant_carving_slice(carving, &blade, &error));
    must(expected.slice({{4, 0, 0}, {1, 0, 0}}));

    blade.normal[0] = 0;
    EXPECT_TRUE(refused(mordant_carving_slice(carving, &blade, &error), ErrorCode::invalid_argument,
                        "normal is zero"));
    EXPECT_TRUE(refused(mordant_carving_shatter(carving, &brush, MORDANT_MAX_SHARDS + 1, &error),
                        ErrorCode::too_large, "shards"));
    brush.shape = 256;
    EXPECT_TRUE(
        refused(mordant_carving_carve(carving, &brush, &error), ErrorCode::invalid_argument, "shape"));
    EXPECT_EQ(mordant_carving_hash(carving), expected.hash());
}

TEST_F(CSolids, APieceLeavesInAPoseAndIsACarvingWithAShape) {
    const std::array matrices{Transform(Eigen::AngleAxisf(1, Eigen::Vector3f::UnitX()))};
    const std::array skins{SkinWeights{}};
    const auto skin = sized<mordant_skin>();
    const mordant_solid_pose pose{sizeof pose, &skin, 1, matrices[0].data(), 1};
    const mordant_blade blade{sizeof blade, {}, {4, 0, 0}, {1, 0, 0}, 0, 0};
    mordant_edit edit{};
    ok(mordant_carving_slice_posed(carving, &blade, &pose, &edit, &error));
    must(expected.apply({static_cast<const std::byte*>(edit.bytes), edit.size}));
    const auto wound = must(expected.carve(Brush::ball({-3, 0, -2}, 2), {skins, matrices}));
    ok(mordant_carving_apply(carving, wound.data(), wound.size(), &error));
    ok(mordant_carving_update_posed(carving, nullptr, &pose, &update, &error));
    const std::span twins = must(expected.update({.pose = {skins, matrices}})).debris();
    ASSERT_EQ(update.debris_count, twins.size());
    ASSERT_FALSE(twins.empty());

    auto normal = sized<mordant_channel>();
    normal.kind = MORDANT_CHANNEL_NORMAL;
    normal.source = {mesh.positions.data(), mesh.positions.size(), 12};
    std::vector<std::byte> given(12 * twins[0].whole().vertices.size());
    std::vector wanted = given;
    ok(mordant_carving_write_debris(carving, 0, &normal, 1, given.data(), given.size(), 12, &error));
    must(twins[0].whole().vertices.write(std::array{Channel::normal(0, mesh.positions)}, wanted, 12));
    EXPECT_TRUE(given == wanted);

    mordant_carving* piece = nullptr;
    ok(mordant_carving_from_debris(carving, 0, &piece, &error));
    EXPECT_EQ(mordant_carving_hash(piece), must(twins[0].carving()).hash());
    const RigidShape twin = must(twins[0].rigid_shape());
    for (const bool is_of_debris : {true, false}) {
        mordant_hulls* hulls = nullptr;
        auto shape = sized<mordant_rigid_shape>();
        ok(is_of_debris ? mordant_carving_debris_shape(carving, 0, &hulls, &shape, &error)
                        : mordant_carving_rigid_shape(piece, &pose, &hulls, &shape, &error));
        EXPECT_NEAR(shape.mass, twin.mass(), 1e-6);
        EXPECT_LT((Eigen::Vector3f(shape.centre) - twin.centre()).norm(), 1e-4F);
        const float* points = nullptr;
        EXPECT_EQ(mordant_hulls_points(hulls, shape.hull_count, &points), 0U);
        ASSERT_GT(mordant_hulls_points(hulls, 0, &points), 3U);
        EXPECT_TRUE(!is_of_debris || same_bytes(points, twin.hulls()[0]));
        mordant_hulls_destroy(hulls);
    }
    mordant_carving_destroy(piece);
    EXPECT_TRUE(refused(mordant_carving_from_debris(carving, update.debris_count, &piece, &error),
                        ErrorCode::index_out_of_range, "piece"));
}

TEST_F(CSolids, ASnapshotIsAdaptedToAnotherCell) {
    const auto file = must(expected.save());
    options.cell = 0.5;
    mordant_solid* coarser = nullptr;
    mordant_carving* adapted = nullptr;
    ok(mordant_solid_build(&c.mesh, &options, nullptr, &coarser, &error));
    ok(mordant_carving_adapt(coarser, file.data(), file.size(), nullptr, &adapted, &error));
    EXPECT_NEAR(mordant_carving_volume(adapted), expected.volume(), 1);
    mordant_carving_destroy(adapted);
    mordant_solid_release(coarser);
}

TEST_F(CSolids, VerticesAreWrittenSkinnedAndHitWithNoAllocation) {
    const std::vector<uint16_t> joints(2 * mesh.positions.size(), 1);
    const std::vector<float> weights(joints.size(), 0.5F);
    const std::array skins{SkinWeights{joints, weights, 2}, SkinWeights{.rigid_joint = 2}, SkinWeights{}};
    const std::array c_skins{
        mordant_skin{sizeof(mordant_skin), joints.data(), weights.data(), mesh.positions.size(), 2, 0},
        mordant_skin{sizeof(mordant_skin), nullptr, nullptr, 0, 0, 2}, sized<mordant_skin>()};
    const std::array matrices{Transform::Identity(), Transform{Eigen::Translation3f(0, 9, 0)},
                              Transform{Eigen::Scaling(2.0F)}};
    const mordant_solid_pose pose{sizeof pose, c_skins.data(), 3, matrices[0].data(), 3};
    const mordant_floats values{mesh.positions.data(), mesh.positions.size(), 12};
    const std::array by_submesh{values, values, values};
    constexpr size_t size = sizeof(mordant_channel);
    const std::array channels{
        mordant_channel{size, MORDANT_CHANNEL_POSITION, 0, 0, {}, nullptr, 0, nullptr, 0, 0, {}, 0},
        mordant_channel{size, MORDANT_CHANNEL_NORMAL, 0, 12, values, nullptr, 0, nullptr, 0, 0, {}, 0},
        mordant_channel{size, MORDANT_CHANNEL_BLEND, 2, 24, {}, by_submesh.data(), 3, nullptr, 0, 0, {}, 0},
        mordant_channel{size, MORDANT_CHANNEL_SKIN, 0, 32, {}, nullptr, 0, c_skins.data(), 3, 48, {}, 0},
        mordant_channel{size, MORDANT_CHANNEL_RIM_DISTANCE, 0, 56, {}, nullptr, 0, nullptr, 0, 0, {}, 0},
        mordant_channel{size, MORDANT_CHANNEL_TANGENT, 0, 60, {}, nullptr, 0, nullptr, 0, 0, {}, 0}};
    mordant_carved_mesh* handle = nullptr;
    auto whole = sized<mordant_tile>();
    ok(mordant_carving_to_mesh(carving, &handle, &whole, &error));
    const CarvedMesh twin = must(expected.to_mesh());
    expect_same_tile(whole, twin.whole());

    std::vector<std::byte> written(std::size_t{76} * whole.vertices.count);
    std::vector<Eigen::Vector3f> moved(whole.vertices.count);
    auto hit = sized<mordant_solid_hit>();
    auto near = sized<mordant_solid_hit>();
    const Ray ray{{1, 6, 9}, {0, 0, -1}};
    const std::size_t calls = heap_calls();
    ok(mordant_vertices_write(&whole.vertices, channels.data(), 6, written.data(), written.size(), 76,
                              &error));
    ok(mordant_vertices_write_posed(&whole.vertices, &pose, moved[0].data(), moved.size(), &error));
    ok(mordant_carving_raycast(carving, ray.from.data(), ray.direction.data(), ray.reach, &pose, &hit,
                               &error));
    ok(mordant_carving_nearest(carving, ray.from.data(), &pose, &near, &error));
    EXPECT_EQ(heap_calls(), calls);
    mordant_carved_mesh_destroy(handle);

    std::vector<std::byte> bytes(written.size());
    must(twin.whole().vertices.write(
        std::array{Channel::position(0), Channel::normal(12, mesh.positions),
                   Channel::blend(24, 2, mesh.positions), Channel::skin(48, 32, skins),
                   Channel::rim_distance(56), Channel::tangent(60)},
        bytes, 76));
    EXPECT_TRUE(written == bytes);
    std::vector<Eigen::Vector3f> points(moved.size());
    must(twin.whole().vertices.write_posed({skins, matrices}, points));
    EXPECT_TRUE(moved == points);
    for (const mordant_solid_hit& found : {hit, near}) {
        EXPECT_EQ(std::tuple(found.is_hit, found.distance, found.submesh, Eigen::Vector3f(found.position),
                             Eigen::Vector3f(found.normal)),
                  std::tuple(1U, 8.4F, 0U, Eigen::Vector3f(1, -3, 0.6F), Eigen::Vector3f(0, 0, 1)));
    }
    ok(mordant_carving_raycast(carving, ray.from.data(), ray.direction.data(), ray.reach, nullptr, &hit,
                               &error));
    EXPECT_EQ(std::pair(hit.is_hit, hit.distance), std::pair(0U, 0.0F));
    EXPECT_EQ(mordant_carving_contains(carving, std::array{0.0F, -3.0F, 0.0F}.data()), 1U);
    EXPECT_EQ(mordant_carving_contains(carving, std::array{0.0F, 3.0F, 0.0F}.data()), 0U);
}

TEST_F(CSolids, ASnapshotGoesThereAndBackAndEachAllocationMayFail) {
    size_t size = 0;
    ok(mordant_carving_save(carving, nullptr, 0, &size, &error));
    std::vector<std::byte> file(size);
    EXPECT_TRUE(refused(mordant_carving_save(carving, file.data(), size - 1, &size, &error),
                        ErrorCode::invalid_argument, "room"));
    ok(mordant_carving_save(carving, file.data(), size, &size, &error));
    EXPECT_TRUE(file == to_vector(must(expected.save())));

    EXPECT_GT(refuse_each_allocation([&](const Resources& resources) -> Result<void> {
                  const mordant_resources hooks = to_c(Resources{resources.allocator, with_threads(1).jobs});
                  mordant_carving* loaded = nullptr;
                  mordant_carved_mesh* handle = nullptr;
                  auto whole = sized<mordant_tile>();
                  mordant_status status =
                      mordant_carving_load(solid, file.data(), size, &hooks, &loaded, &error);
                  if (status == MORDANT_OK) status = mordant_carving_to_mesh(loaded, &handle, &whole, &error);
                  EXPECT_EQ(mordant_carving_hash(loaded), loaded == nullptr ? 0 : expected.hash());
                  mordant_carving_destroy(loaded);
                  mordant_carved_mesh_destroy(handle);
                  if (status == MORDANT_OK) return {};
                  return tl::unexpected{Error{static_cast<ErrorCode>(status), error.message}};
              }),
              20U);
}

TEST_F(CSolids, ASnapshotIsMadeOnceForItsLengthAndItsBytes) {
    TestHeap heap;
    const mordant_resources hooks = to_c(heap.resources());
    mordant_carving* own = nullptr;
    ok(mordant_carving_create(solid, nullptr, nullptr, &hooks, &own, &error));
    const auto write = [&] {
        std::vector<std::byte> file(1 << 16);
        size_t size = 0;
        ok(mordant_carving_save(own, file.data(), file.size(), &size, &error));
        file.resize(size);
        return file;
    };
    mordant_brush brush;
    mordant_brush_init(&brush, sizeof brush, std::array{0.0F, 0.0F, 0.0F}.data(), 2);
    const std::array<std::function<mordant_status()>, 5> edits{
        [&] { return MORDANT_OK; }, [&] { return mordant_carving_carve(own, &brush, &error); },
        [&] { return mordant_carving_set_progress(own, 0.25, &error); },
        [&] { return mordant_carving_update(own, nullptr, nullptr, &error); },
        [&] { return mordant_carving_heal(own, &brush, &error); }};
    for (const auto& edit : edits) {
        size_t size = 0;
        ok(mordant_carving_save(own, nullptr, 0, &size, &error));
        const std::size_t calls = heap.calls;
        ok(edit());
        const std::vector first = write();
        EXPECT_EQ(heap.calls == calls, &edit == edits.data());
        EXPECT_TRUE(first == write());
    }
    mordant_carving_destroy(own);
}

TEST_F(CSolids, BadArgumentsAreNamed) {
    auto tile = sized<mordant_tile>();
    auto part = sized<mordant_part>();
    mordant_solid* other = nullptr;
    mordant_carving* loaded = nullptr;
    const mordant_brush unsized{};
    EXPECT_TRUE(refused(mordant_carving_tile(carving, 9999, &tile, &error), ErrorCode::index_out_of_range,
                        "tile 9999"));
    EXPECT_TRUE(refused(mordant_carving_debris(carving, 99, nullptr, &tile, &error),
                        ErrorCode::index_out_of_range, "piece 99"));
    EXPECT_TRUE(
        refused(mordant_solid_part(solid, 3, &part, &error), ErrorCode::index_out_of_range, "part 3"));
    EXPECT_TRUE(refused(mordant_carving_carve(carving, &unsized, &error), ErrorCode::invalid_argument,
                        "struct_size of brush"));
    EXPECT_TRUE(refused(mordant_carving_heal(carving, nullptr, &error), ErrorCode::invalid_argument,
                        "brush is null"));
    EXPECT_TRUE(refused(mordant_carving_update(nullptr, nullptr, nullptr, &error),
                        ErrorCode::invalid_argument, "carving is null"));
    EXPECT_TRUE(refused(mordant_carving_load(solid, "junk", 4, nullptr, &loaded, &error), ErrorCode::bad_data,
                        "not a saved carving"));
    choice.kind = 256;
    EXPECT_TRUE(refused(mordant_solid_build(&c.mesh, &options, nullptr, &other, &error),
                        ErrorCode::invalid_argument, "unknown"));

    std::vector skins(65, sized<mordant_skin>());
    std::vector channels(33, sized<mordant_channel>());
    std::array<std::byte, 640> out{};
    const auto write = [&](size_t count) {
        return mordant_vertices_write(&update.embers, channels.data(), count, out.data(), out.size(), 32,
                                      &error);
    };
    EXPECT_TRUE(refused(write(33), ErrorCode::too_large, "33 channels"));
    channels[0] = channels[1] = {
        sizeof(mordant_channel), MORDANT_CHANNEL_SKIN, 0, 0, {}, nullptr, 0, skins.data(), 65, 16, {}, 0};
    EXPECT_TRUE(refused(write(1), ErrorCode::invalid_argument, "65 skins"));
    EXPECT_TRUE(refused(write(2), ErrorCode::invalid_argument, "two channels"));
    skins[0].rigid_joint = 65'536;
    EXPECT_TRUE(refused(write(1), ErrorCode::index_out_of_range, "rigid joint"));

    EXPECT_EQ(mordant_solid_tile_count(nullptr) + mordant_carving_contains(nullptr, nullptr), 0U);
    EXPECT_EQ(mordant_carving_hash(carving), expected.hash());
}

}  // namespace
