// The C API gives what the C++ API does.
#include "tests/c/c_mesh.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/global_heap.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/plain_model.hpp"

namespace {

using namespace mordant;
using namespace support;

#define ASSERT_OK(call) ASSERT_EQ(call, MORDANT_OK) << error.message

/// A scene with every effect, built through both.
struct CApi : testing::Test {
    Random random{120};
    Mesh mesh = scene(random, 9000);
    CMesh c{mesh.view()};
    std::vector<Source> sources = random_sources(random, 3);
    std::vector<mordant_source> c_sources{to_c(sources[0]), to_c(sources[1]), to_c(sources[2])};
    Pattern pattern{3, 0.2, {0.1F, 0.2F, 0.3F}, 2, {1, 2, 3}, sources, 0.5, {7, 8, 9}};
    mordant_pattern c_pattern{sizeof c_pattern, 3, 0.2, {0.1F, 0.2F, 0.3F}, 2, {1, 2, 3},
                              c_sources.data(), 3, 0.5, {7, 8, 9}};
    std::vector<float> resistance = std::vector(9000, 0.0F);
    std::vector<std::uint32_t> anchors{1, 2, 3, 4000, 8000};
    mordant_catalog_options c_options{
        sizeof c_options,      nullptr, 0,   resistance.data(), 9000, anchors.data(), 5, MORDANT_PACE_AREA,
        MORDANT_LAYOUT_BANDED, 0,       0.3F};
    Catalog expected = build();
    mordant_catalog* catalog = nullptr;
    mordant_error error{};

    Catalog build() {
        resistance[9] = never;
        return must(Catalog::build(mesh.view(), pattern,
                                   {{}, resistance, anchors, Pace::area, Layout::banded, {}, false, 0.3F}));
    }
    void SetUp() override {
        const mordant_resources threads = to_c(with_threads(3));
        ASSERT_OK(mordant_catalog_build(&c.mesh, &c_pattern, &c_options, &threads, &catalog, &error));
    }
    void TearDown() override { mordant_catalog_release(catalog); }

    testing::AssertionResult refused(mordant_status status, mordant_status code,
                                     const std::string& words) const {
        if (status == MORDANT_OK) return testing::AssertionFailure() << "it succeeded";
        return fails(Result<void>{tl::unexpect, Error{static_cast<ErrorCode>(status), error.message}},
                     static_cast<ErrorCode>(code), words);
    }
};

TEST_F(CApi, StatusesAreTheErrorCodes) {
    for (const auto& [status, code] : {std::pair{MORDANT_INVALID_ARGUMENT, ErrorCode::invalid_argument},
                                       {MORDANT_INDEX_OUT_OF_RANGE, ErrorCode::index_out_of_range},
                                       {MORDANT_PARTIAL_TRIANGLE, ErrorCode::partial_triangle},
                                       {MORDANT_BAD_STRIDE, ErrorCode::bad_stride},
                                       {MORDANT_BAD_SUBMESHES, ErrorCode::bad_submeshes},
                                       {MORDANT_NOT_FINITE, ErrorCode::not_finite},
                                       {MORDANT_OVERFLOW, ErrorCode::overflow},
                                       {MORDANT_TOO_LARGE, ErrorCode::too_large},
                                       {MORDANT_OUT_OF_MEMORY, ErrorCode::out_of_memory},
                                       {MORDANT_ALREADY_BOUND, ErrorCode::already_bound},
                                       {MORDANT_DEAD_SURFACE, ErrorCode::dead_surface},
                                       {MORDANT_WRONG_STATE, ErrorCode::wrong_state},
                                       {MORDANT_BAD_DATA, ErrorCode::bad_data},
                                       {MORDANT_NEWER_DATA, ErrorCode::newer_data}}) {
        EXPECT_EQ(static_cast<int>(status), static_cast<int>(code));
    }
}

TEST_F(CApi, LayoutsHaveTheSameNumbers) {
    for (const auto& [number, layout] : {std::pair{MORDANT_LAYOUT_SORTED, Layout::sorted},
                                         {MORDANT_LAYOUT_BANDED, Layout::banded},
                                         {MORDANT_LAYOUT_STEPPED, Layout::stepped}}) {
        c_options.layout = number;
        mordant_catalog_release(std::exchange(catalog, nullptr));
        ASSERT_OK(mordant_catalog_build(&c.mesh, nullptr, &c_options, nullptr, &catalog, &error));
        EXPECT_EQ(mordant_catalog_index_count(catalog),
                  must(Catalog::build(mesh.view(), {}, {.layout = layout})).index_count());
    }
}

TEST_F(CApi, NoiseOrderAndFitMatch) {
    const std::array x{0.3, 7.1};
    const std::array y{0.5F, -2.25F};
    std::array<float, 2> out{};
    EXPECT_EQ(mordant_noise(0.3, 1.4, 2.5), noise(0.3, 1.4, 2.5));
    ASSERT_OK(mordant_noise_doubles(x.data(), &x[1], x.data(), 1, out.data(), &error));
    ASSERT_OK(mordant_noise_floats(y.data(), y.data(), &y[1], 1, &out[1], &error));
    EXPECT_THAT(out, testing::ElementsAre(noise(0.3, 7.1, 0.3), noise(0.5, 0.5, -2.25)));

    auto centroids = plain::centroids(mesh.view());
    mordant_pattern defaults;
    mordant_pattern_init(&defaults, sizeof defaults);
    std::vector<double> ranks(9000);
    for (const mordant_pattern* given : {&defaults, static_cast<mordant_pattern*>(nullptr), &c_pattern}) {
        ASSERT_OK(mordant_order(centroids[0].data(), 9000, given, nullptr, ranks.data(), &error));
        EXPECT_TRUE(ranks == must(order(centroids, given == &c_pattern ? pattern : Pattern{})));
    }
    const std::vector<double> before = ranks;
    centroids.back().x() = float_nan;
    EXPECT_TRUE(refused(mordant_order(centroids[0].data(), 9000, nullptr, nullptr, ranks.data(), &error),
                        MORDANT_NOT_FINITE, "face 8999"));
    EXPECT_TRUE(ranks == before);

    ASSERT_OK(mordant_fit_pattern(&c.mesh, &c_pattern, nullptr, &error));
    const Pattern fitted = must(fit_pattern(mesh.view(), pattern));
    EXPECT_EQ(c_pattern.noise_scale, fitted.noise_scale);
    EXPECT_EQ(Eigen::Vector3f(c_pattern.bias), fitted.bias);
}

TEST_F(CApi, ACatalogHasTheSameColumnsBuffersAndPieces) {
    EXPECT_EQ(mordant_catalog_face_count(catalog), 9000U);
    EXPECT_EQ(mordant_catalog_submesh_count(catalog), mesh.submeshes.size());
    EXPECT_EQ(mordant_catalog_submesh_of(catalog, 8000), expected.submesh_of(8000));
    EXPECT_EQ(mordant_catalog_rank(catalog, 77), expected.rank(77));
    EXPECT_TRUE(same_bytes(mordant_catalog_faces(catalog), expected.faces()));
    EXPECT_TRUE(same_bytes(mordant_catalog_triangles(catalog), expected.triangles()));
    EXPECT_TRUE(same_bytes(mordant_catalog_centroids(catalog), expected.centroids()));
    EXPECT_TRUE(same_bytes(mordant_catalog_normals(catalog), expected.normals()));
    EXPECT_TRUE(same_bytes(mordant_catalog_slots(catalog), expected.slots()));

    const mordant_piece* pieces = nullptr;
    ASSERT_EQ(mordant_catalog_pieces(catalog, nullptr, &pieces), expected.pieces().size());
    ASSERT_NE(pieces, nullptr);
    const Piece& piece = expected.pieces()[0];
    EXPECT_EQ(std::tuple(pieces->first_slot, pieces->face_count, pieces->centre[1], pieces->area),
              std::tuple(piece.first_slot, piece.face_count, piece.centre.y(), piece.area));

    std::vector<std::uint32_t> wide(mordant_catalog_index_count(catalog));
    std::vector<std::uint16_t> narrow(wide.size());
    must(expected.write_indices(std::span{wide}));
    ASSERT_OK(mordant_catalog_write_indices(catalog, narrow.data(), narrow.size(), 2, &error));
    EXPECT_TRUE(std::ranges::equal(wide, narrow));

    std::vector<float> ours(18'000);
    std::vector<float> theirs(18'000);
    const auto match = [&](mordant_status status, const Result<void>& result) {
        return status == MORDANT_OK && result && ours == theirs;
    };
    EXPECT_TRUE(match(mordant_catalog_write_face_ranks(catalog, ours.data(), 9000, &error),
                      expected.write_face_ranks(theirs)));
    EXPECT_TRUE(match(mordant_catalog_write_primitive_ranks(catalog, ours.data(), 18'000, &error),
                      expected.write_primitive_ranks(theirs)));
    EXPECT_TRUE(match(mordant_catalog_write_vertex_ranks(catalog, 1, ours.data(), 18'000, &error),
                      expected.write_vertex_ranks(theirs, 1)));
    EXPECT_TRUE(
        match(mordant_catalog_write_vertex_ranks(catalog, MORDANT_MESH_VERTICES, ours.data(), 18'000, &error),
              expected.write_vertex_ranks(theirs)));
}

TEST_F(CApi, ASurfaceDrawsPatchesAndTakesAHitAndOutlivesItsCatalogsHandle) {
    mordant_surface* surface = nullptr;
    ASSERT_OK(mordant_surface_create(catalog, nullptr, &surface, &error));
    mordant_catalog_release(std::exchange(catalog, nullptr));
    Surface twin{expected};
    std::vector<std::uint32_t> ours = mesh.indices;
    std::vector<std::uint32_t> theirs = mesh.indices;
    for (const double progress : {0.5, 0.2, 0.3}) {
        const Change moved = must(twin.set_progress(progress));
        std::array<IndexRange, 4> room;
        const auto filled = must(patch_indices(moved, std::span{theirs}, room));

        const std::size_t allocations = heap_calls();
        mordant_change change{};
        ASSERT_OK(progress == 0.2 ? mordant_set_progress(&surface, &progress, 1, &change, &error)
                                  : mordant_surface_set_progress(surface, progress, &change, &error));
        const mordant_catalog* shown = mordant_surface_catalog(surface);
        std::array<mordant_index_range, 4> dirty{};
        std::size_t dirty_count = 0;
        ASSERT_OK(mordant_patch_indices(shown, &change, ours.data(), ours.size(), 4, dirty.data(), 4,
                                        &dirty_count, &error));
        std::array<mordant_draw_range, 64> ranges{};
        const std::uint32_t range_count = mordant_surface_draw_ranges(surface, ranges.data(), 64);
        EXPECT_EQ(heap_calls(), allocations);

        EXPECT_TRUE(ours == theirs && dirty_count == filled.size() && same_bytes(dirty.data(), filled));
        EXPECT_EQ(mordant_catalog_pieces(shown, &change, nullptr), moved.pieces().size());
        EXPECT_EQ(range_count, to_vector(twin.draw_ranges()).size());
        EXPECT_TRUE(same_bytes(ranges.data(), to_vector(twin.draw_ranges())));
        EXPECT_EQ(mordant_surface_edge_ranges(surface, 0.1, ranges.data(), 1),
                  to_vector(twin.edge_ranges(0.1)).size());
        EXPECT_EQ(ranges[0].index_count, (*twin.edge_ranges(0.1).begin()).index_count);
    }
    EXPECT_EQ(mordant_surface_progress(surface), 0.3);
    EXPECT_EQ(mordant_surface_is_whole(surface), 0U);
    EXPECT_EQ(mordant_surface_is_whole(nullptr), 1U);
    EXPECT_EQ(mordant_surface_is_present(surface, 9), 1U);
    EXPECT_EQ(mordant_surface_is_present(surface, expected.faces()[0]), 0U);
    const mordant_hit_options sharp{sizeof sharp, 5};
    ASSERT_OK(mordant_catalog_hit(mordant_surface_catalog(surface), mordant_surface_gone_count(surface),
                                  &c_sources[1], 2, &sharp, nullptr, &catalog, &error));
    ASSERT_OK(mordant_surface_set_catalog(surface, catalog, &error));
    EXPECT_EQ(mordant_surface_catalog(surface), catalog);
    EXPECT_TRUE(same_bytes(mordant_catalog_faces(catalog),
                           must(expected.hit(twin.gone_count(), std::span{sources}.last(2), {5})).faces()));
    mordant_surface_destroy(surface);
}

TEST_F(CApi, AKitPlaysAndItsEventsArePolled) {
    mordant_kit* kit = nullptr;
    mordant_surface_id id = 0;
    mordant_change change{};
    ASSERT_OK(mordant_kit_create(nullptr, &kit, &error));
    ASSERT_OK(mordant_kit_add(kit, catalog, &id, &error));
    EXPECT_EQ(mordant_kit_find(kit, 0), nullptr);
    ASSERT_OK(mordant_kit_set_progress(kit, id, 0.5, &change, &error));
    const mordant_play_options back{sizeof back, 1, 1, MORDANT_EASING_IN};
    ASSERT_OK(mordant_kit_play(kit, id, 2, &back, &error));
    std::array<mordant_step_event, 2> events{};
    for (mordant_step_event& event : events) {
        EXPECT_EQ(mordant_kit_is_playing(kit, id), 1U);
        ASSERT_OK(mordant_kit_step(kit, 1, &error));
        ASSERT_EQ(mordant_kit_events(kit, &event, 1, sizeof event), 1U);
        EXPECT_EQ(mordant_surface_progress(mordant_kit_find(kit, id)), event.is_done != 0 ? 0 : 0.375);
    }
    EXPECT_EQ(std::tuple(events[0].surface, events[0].change.is_knit, events[0].is_done, events[1].is_done),
              std::tuple(id, 1U, 0U, 1U));
    EXPECT_EQ(events[0].change.count + events[1].change.count, change.count);

    ASSERT_OK(mordant_kit_play(kit, id, 1, nullptr, &error));
    ASSERT_OK(mordant_kit_restore(kit, id, nullptr, &error));
    EXPECT_EQ(mordant_kit_is_playing(kit, id), 0U);
    mordant_catalog* other = nullptr;
    ASSERT_OK(mordant_catalog_build(&c.mesh, nullptr, nullptr, nullptr, &other, &error));
    ASSERT_OK(mordant_kit_set_catalog(kit, id, other, &error));
    EXPECT_EQ(mordant_surface_catalog(mordant_kit_find(kit, id)), other);
    mordant_catalog_release(other);
    EXPECT_TRUE(refused(mordant_kit_step(kit, -1, &error), MORDANT_INVALID_ARGUMENT, "dt"));
    mordant_kit_destroy_surface(kit, id);
    EXPECT_TRUE(refused(mordant_kit_restore(kit, id, nullptr, &error), MORDANT_DEAD_SURFACE, "dead"));
    mordant_kit_destroy(kit);
}

TEST_F(CApi, BoxesRefinedMeshesAndSkinsMatch) {
    mordant_box* box = nullptr;
    auto view = sized<mordant_mesh>();
    ASSERT_OK(mordant_make_box(std::array{1.0F, 2.0F, 3.0F}.data(), std::array{4, 5, 6}.data(), nullptr, &box,
                               &view, &error));
    const BoxMesh twin = must(make_box({1, 2, 3}, {4, 5, 6}));
    EXPECT_TRUE(same_bytes(view.positions.data, twin.positions) && same_bytes(view.indices, twin.indices));
    EXPECT_TRUE(same_bytes(mordant_box_normals(box), twin.normals) &&
                same_bytes(mordant_box_uvs(box), twin.uvs));
    mordant_box_destroy(box);

    mordant_refined* refined = nullptr;
    ASSERT_OK(mordant_refine(&c.mesh, 25, nullptr, &refined, &view, &error));
    const RefinedMesh finer = must(refine(mesh.view(), 25));
    EXPECT_TRUE(same_bytes(mordant_refined_source_faces(refined), finer.source_faces()));
    mordant_catalog_release(std::exchange(catalog, nullptr));
    ASSERT_OK(mordant_catalog_build(&view, nullptr, nullptr, nullptr, &catalog, &error));
    EXPECT_TRUE(same_bytes(mordant_catalog_faces(catalog), must(Catalog::build(finer.view())).faces()));

    const mordant_new_vertex* added = nullptr;
    const std::size_t added_count = mordant_refined_new_vertices(refined, MORDANT_MESH_VERTICES, &added);
    const std::size_t count = view.positions.count;
    ASSERT_GT(added_count, 0U);
    std::vector<float> ours(2 * count);
    std::vector<std::uint16_t> joints(2 * count);
    for (float& value : ours) value = static_cast<float>(random.between(0, 1));
    for (std::uint16_t& joint : joints) joint = static_cast<std::uint16_t>(random.below(2));
    std::vector<float> theirs = ours;
    std::vector<std::uint16_t> their_joints = joints;
    ASSERT_OK(mordant_interpolate(added, added_count, ours.data(), count, 8, 2, &error));
    must(interpolate(finer.new_vertices(), {theirs.data(), count, 8, 2}));
    EXPECT_TRUE(ours == theirs);
    ASSERT_OK(mordant_merge_skin_weights(added, added_count, joints.data(), ours.data(), count, 2, &error));
    must(merge_skin_weights(finer.new_vertices(), their_joints, theirs, 2));
    EXPECT_TRUE(ours == theirs && joints == their_joints);

    const std::array matrices{Transform{Eigen::Translation3f(1, 2, 3)}, Transform{Eigen::Scaling(2.0F)}};
    const mordant_pose pose{sizeof pose, joints.data(), ours.data(), count, matrices[0].data(), 2, 2};
    for (std::uint32_t face = 0; face < 9000; face += 500) {
        Face posed;
        ASSERT_OK(
            mordant_pose_face(&c.mesh, face, &pose, posed.centroid.data(), posed.normal.data(), &error));
        const Face wanted = must(pose_face(mesh.view(), face, {joints, ours, matrices, 2}));
        EXPECT_TRUE(posed.centroid == wanted.centroid && posed.normal == wanted.normal);
    }
    mordant_refined_destroy(refined);
}

TEST_F(CApi, ACatalogIsSavedLoadedAndToldFromOthers) {
    std::vector<std::byte> file(mordant_catalog_saved_size(catalog));
    EXPECT_TRUE(refused(mordant_catalog_save(catalog, file.data(), file.size() - 1, nullptr, &error),
                        MORDANT_INVALID_ARGUMENT, "needs"));
    ASSERT_OK(mordant_catalog_save(catalog, file.data(), file.size(), nullptr, &error));
    EXPECT_TRUE(std::ranges::equal(file, must(expected.save())));
    mordant_catalog_release(std::exchange(catalog, nullptr));
    EXPECT_TRUE(refused(mordant_catalog_load(file.data(), 99, nullptr, nullptr, &catalog, &error),
                        MORDANT_BAD_DATA, "cut short"));
    ASSERT_OK(mordant_catalog_load(file.data(), file.size(), &c.mesh, nullptr, &catalog, &error));

    std::uint64_t print = 0;
    ASSERT_OK(mordant_mesh_fingerprint(&c.mesh, nullptr, &print, &error));
    EXPECT_EQ(print, expected.fingerprint());
    EXPECT_EQ(print, mordant_catalog_fingerprint(catalog));

    ++mesh.indices[0];
    EXPECT_TRUE(refused(mordant_catalog_load(file.data(), file.size(), &c.mesh, nullptr, &catalog, &error),
                        MORDANT_INVALID_ARGUMENT, "another mesh"));
}

TEST_F(CApi, ALeanCatalogOfUnindexedTrianglesTakesAGoneCountAndDrawsWhatWent) {
    auto bare = sized<mordant_mesh>();
    bare.positions = c.mesh.positions;
    auto options = sized<mordant_catalog_options>();
    options.lean = 1;
    options.anchors = anchors.data();
    options.anchor_count = 3;
    mordant_catalog_release(std::exchange(catalog, nullptr));
    EXPECT_TRUE(refused(mordant_catalog_build(&bare, nullptr, &options, nullptr, &catalog, &error),
                        MORDANT_INVALID_ARGUMENT, "counts no corners"));
    bare.index_count = 18;
    ASSERT_OK(mordant_catalog_build(&bare, nullptr, &options, nullptr, &catalog, &error));
    EXPECT_TRUE(mordant_catalog_centroids(catalog) == nullptr && mordant_catalog_normals(catalog) == nullptr);
    EXPECT_TRUE(same_bytes(mordant_catalog_triangles(catalog),
                           must(Catalog::build({mesh.positions, Indices::unindexed(18)}, {},
                                               {.anchors = std::span{anchors}.first(3)}))
                               .triangles()));
    const std::uint32_t* unreached = nullptr;
    ASSERT_EQ(mordant_catalog_unreached_faces(catalog, &unreached), 3U);
    EXPECT_TRUE(same_bytes(unreached, std::array{0U, 4U, 5U}));

    mordant_surface* surface = nullptr;
    mordant_kit* kit = nullptr;
    mordant_surface_id id = 0;
    mordant_change change{};
    ASSERT_OK(mordant_surface_create(catalog, nullptr, &surface, &error));
    ASSERT_OK(mordant_surface_set_gone_count(surface, 2, &change, &error));
    mordant_draw_range range{};
    ASSERT_EQ(mordant_catalog_draw_ranges(catalog, change.first_slot, change.count, &range, 1), 1U);
    EXPECT_EQ(std::pair(range.first_index, range.index_count), std::pair(12U, 6U));
    ASSERT_OK(mordant_kit_create(nullptr, &kit, &error));
    ASSERT_OK(mordant_kit_add(kit, catalog, &id, &error));
    ASSERT_OK(mordant_kit_set_gone_count(kit, id, 5, &change, &error));
    EXPECT_EQ(change.count, 5U);
    mordant_kit_destroy(kit);
    mordant_surface_destroy(surface);
}

TEST_F(CApi, TakesANewerCallersLongerStructsUnlessTheyAskForMore) {
    struct Longer {
        mordant_submesh known;
        std::uint64_t added;
    };
    std::vector<Longer> longer;
    for (const mordant_submesh& submesh : c.submeshes)
        longer.emplace_back(Longer{submesh, 0}).known.struct_size = sizeof(Longer);
    c.mesh.submeshes = &longer[0].known;
    mordant_refined* refined = nullptr;
    auto view = sized<mordant_mesh>();
    ASSERT_OK(mordant_refine(&c.mesh, 1000, nullptr, &refined, &view, &error));
    for (std::size_t i = 0; i < longer.size(); ++i)
        EXPECT_EQ(reinterpret_cast<const Longer*>(view.submeshes)[i].known.index_count,
                  c.submeshes[i].index_count);
    mordant_refined_destroy(refined);
    longer[1].added = 1;
    EXPECT_TRUE(refused(mordant_fit_pattern(&c.mesh, &c_pattern, nullptr, &error), MORDANT_INVALID_ARGUMENT,
                        "newer Mordant"));
}

TEST_F(CApi, BadArgumentsAreNamedAndChangeNothing) {
    mordant_catalog* out = catalog;
    const auto build = [&](const mordant_mesh* given) {
        return mordant_catalog_build(given, &c_pattern, &c_options, nullptr, &out, &error);
    };
    EXPECT_TRUE(refused(build(nullptr), MORDANT_INVALID_ARGUMENT, "mesh is null"));
    c.mesh.index_count -= 1;
    EXPECT_TRUE(refused(build(&c.mesh), MORDANT_PARTIAL_TRIANGLE, "face 8999"));
    c.mesh.index_count += 1;
    c_options.layout = 256;
    EXPECT_TRUE(refused(build(&c.mesh), MORDANT_INVALID_ARGUMENT, "layout"));
    c_options.anchors = nullptr;
    EXPECT_TRUE(refused(build(&c.mesh), MORDANT_INVALID_ARGUMENT, "anchors is null"));
    c_options.resistance_count = SIZE_MAX;
    EXPECT_TRUE(refused(build(&c.mesh), MORDANT_TOO_LARGE, "resistance"));
    c_pattern.struct_size = 0;
    EXPECT_TRUE(refused(build(&c.mesh), MORDANT_INVALID_ARGUMENT, "struct_size of pattern is 0"));
    EXPECT_EQ(out, catalog);

    const mordant_change past{8999, 2, 0};
    EXPECT_TRUE(refused(
        mordant_patch_indices(catalog, &past, mesh.indices.data(), 27'000, 4, nullptr, 0, nullptr, &error),
        MORDANT_INVALID_ARGUMENT, "past the 9000"));
    EXPECT_TRUE(refused(mordant_catalog_write_indices(catalog, mesh.indices.data(), 9, 3, &error),
                        MORDANT_INVALID_ARGUMENT, "width is 3"));
    EXPECT_EQ(mordant_kit_step(nullptr, 0, nullptr), MORDANT_INVALID_ARGUMENT);
    EXPECT_EQ(mordant_surface_draw_ranges(nullptr, nullptr, 9) + mordant_catalog_index_count(nullptr), 0U);
}

TEST_F(CApi, EachRefusedAllocationIsAnErrorAndNoLeak) {
    const std::size_t tried = refuse_each_allocation([&](const Resources& resources) -> Result<void> {
        const mordant_resources hooks = to_c(resources);
        mordant_box* box = nullptr;
        mordant_refined* refined = nullptr;
        mordant_catalog* built = nullptr;
        mordant_catalog* hit = nullptr;
        mordant_surface* surface = nullptr;
        mordant_kit* kit = nullptr;
        mordant_surface_id id = 0;
        double rank = 0;
        auto view = sized<mordant_mesh>();
        const std::array size{1.0F, 1.0F, 1.0F};
        mordant_status status =
            mordant_make_box(size.data(), std::array{1, 1, 1}.data(), &hooks, &box, &view, &error);
        const mordant_submesh whole{sizeof whole, 0, 36, 0, {}, nullptr};
        view.submeshes = &whole;
        view.submesh_count = 1;
        if (status == MORDANT_OK) status = mordant_order(size.data(), 1, &c_pattern, &hooks, &rank, &error);
        if (status == MORDANT_OK) status = mordant_refine(&view, 0.5, &hooks, &refined, &view, &error);
        if (status == MORDANT_OK)
            status = mordant_catalog_build(&view, &c_pattern, nullptr, &hooks, &built, &error);
        if (status == MORDANT_OK)
            status = mordant_catalog_hit(built, 3, c_sources.data(), 1, nullptr, &hooks, &hit, &error);
        if (status == MORDANT_OK) status = mordant_surface_create(hit, &hooks, &surface, &error);
        if (status == MORDANT_OK) status = mordant_kit_create(&hooks, &kit, &error);
        if (status == MORDANT_OK) status = mordant_kit_add(kit, hit, &id, &error);
        mordant_box_destroy(box);
        mordant_refined_destroy(refined);
        mordant_catalog_release(built);
        mordant_catalog_release(hit);
        mordant_surface_destroy(surface);
        mordant_kit_destroy(kit);
        if (status == MORDANT_OK) return {};
        return tl::unexpected(Error{static_cast<ErrorCode>(status), error.message});
    });
    EXPECT_GT(tried, 30U);
}

}  // namespace
