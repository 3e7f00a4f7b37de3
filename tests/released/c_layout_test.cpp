// A program that was compiled against a released mordant.h runs with this library.
#include <mordant/mordant.h>

#include "tests/released/c_structs.hpp"
#include "tests/support/checks.hpp"

namespace {

#define EXPECT_FIELD(Struct, field)                                                \
    EXPECT_EQ(std::pair(offsetof(Struct, field), sizeof(decltype(Struct::field))), \
              std::pair(offsetof(v1_0::Struct, field), sizeof(decltype(v1_0::Struct::field))))

// NOLINTBEGIN(bugprone-sizeof-expression,readability-function-size): fields may be pointers, and are many.
TEST(ReleasedC, EveryFieldKeepsItsOffsetAndSize) {
    EXPECT_FIELD(mordant_error, message);
    EXPECT_FIELD(mordant_resources, struct_size);
    EXPECT_FIELD(mordant_resources, allocate);
    EXPECT_FIELD(mordant_resources, deallocate);
    EXPECT_FIELD(mordant_resources, allocator_user);
    EXPECT_FIELD(mordant_resources, run);
    EXPECT_FIELD(mordant_resources, jobs_user);
    EXPECT_FIELD(mordant_positions, data);
    EXPECT_FIELD(mordant_positions, count);
    EXPECT_FIELD(mordant_positions, stride);
    EXPECT_FIELD(mordant_submesh, struct_size);
    EXPECT_FIELD(mordant_submesh, first_index);
    EXPECT_FIELD(mordant_submesh, index_count);
    EXPECT_FIELD(mordant_submesh, base_vertex);
    EXPECT_FIELD(mordant_submesh, positions);
    EXPECT_FIELD(mordant_submesh, transform);
    EXPECT_FIELD(mordant_mesh, struct_size);
    EXPECT_FIELD(mordant_mesh, positions);
    EXPECT_FIELD(mordant_mesh, indices);
    EXPECT_FIELD(mordant_mesh, index_count);
    EXPECT_FIELD(mordant_mesh, index_width);
    EXPECT_FIELD(mordant_mesh, winding);
    EXPECT_FIELD(mordant_mesh, submeshes);
    EXPECT_FIELD(mordant_mesh, submesh_count);
    EXPECT_FIELD(mordant_source, struct_size);
    EXPECT_FIELD(mordant_source, shape);
    EXPECT_FIELD(mordant_source, origin);
    EXPECT_FIELD(mordant_source, direction);
    EXPECT_FIELD(mordant_source, delay);
    EXPECT_FIELD(mordant_pattern, struct_size);
    EXPECT_FIELD(mordant_pattern, seed);
    EXPECT_FIELD(mordant_pattern, noise_scale);
    EXPECT_FIELD(mordant_pattern, bias);
    EXPECT_FIELD(mordant_pattern, octaves);
    EXPECT_FIELD(mordant_pattern, through);
    EXPECT_FIELD(mordant_pattern, sources);
    EXPECT_FIELD(mordant_pattern, source_count);
    EXPECT_FIELD(mordant_pattern, spread);
    EXPECT_FIELD(mordant_catalog_options, struct_size);
    EXPECT_FIELD(mordant_catalog_options, scores);
    EXPECT_FIELD(mordant_catalog_options, score_count);
    EXPECT_FIELD(mordant_catalog_options, resistance);
    EXPECT_FIELD(mordant_catalog_options, resistance_count);
    EXPECT_FIELD(mordant_catalog_options, anchors);
    EXPECT_FIELD(mordant_catalog_options, anchor_count);
    EXPECT_FIELD(mordant_catalog_options, pace);
    EXPECT_FIELD(mordant_catalog_options, layout);
    EXPECT_FIELD(mordant_hit_options, struct_size);
    EXPECT_FIELD(mordant_hit_options, spread);
    EXPECT_FIELD(mordant_change, first_slot);
    EXPECT_FIELD(mordant_change, count);
    EXPECT_FIELD(mordant_change, is_knit);
    EXPECT_FIELD(mordant_piece, first_slot);
    EXPECT_FIELD(mordant_piece, face_count);
    EXPECT_FIELD(mordant_piece, centre);
    EXPECT_FIELD(mordant_piece, area);
    EXPECT_FIELD(mordant_index_range, first_index);
    EXPECT_FIELD(mordant_index_range, index_count);
    EXPECT_FIELD(mordant_draw_range, first_index);
    EXPECT_FIELD(mordant_draw_range, index_count);
    EXPECT_FIELD(mordant_draw_range, submesh);
    EXPECT_FIELD(mordant_draw_range, base_vertex);
    EXPECT_FIELD(mordant_play_options, struct_size);
    EXPECT_FIELD(mordant_play_options, reverse);
    EXPECT_FIELD(mordant_play_options, from_current);
    EXPECT_FIELD(mordant_play_options, easing);
    EXPECT_FIELD(mordant_step_event, surface);
    EXPECT_FIELD(mordant_step_event, change);
    EXPECT_FIELD(mordant_step_event, is_done);
    EXPECT_FIELD(mordant_new_vertex, vertex);
    EXPECT_FIELD(mordant_new_vertex, parents);
    EXPECT_FIELD(mordant_new_vertex, weights);
    EXPECT_FIELD(mordant_pose, struct_size);
    EXPECT_FIELD(mordant_pose, joints);
    EXPECT_FIELD(mordant_pose, weights);
    EXPECT_FIELD(mordant_pose, vertex_count);
    EXPECT_FIELD(mordant_pose, matrices);
    EXPECT_FIELD(mordant_pose, matrix_count);
    EXPECT_FIELD(mordant_pose, influences);
}
// NOLINTEND(bugprone-sizeof-expression,readability-function-size)

TEST(ReleasedC, AStructWhoseSizeIsNotPassedNeverGrows) {
    EXPECT_EQ(sizeof(mordant_error), sizeof(v1_0::mordant_error));
    EXPECT_EQ(sizeof(mordant_positions), sizeof(v1_0::mordant_positions));
    EXPECT_EQ(sizeof(mordant_change), sizeof(v1_0::mordant_change));
    EXPECT_EQ(sizeof(mordant_piece), sizeof(v1_0::mordant_piece));
    EXPECT_EQ(sizeof(mordant_index_range), sizeof(v1_0::mordant_index_range));
    EXPECT_EQ(sizeof(mordant_draw_range), sizeof(v1_0::mordant_draw_range));
    EXPECT_EQ(sizeof(mordant_new_vertex), sizeof(v1_0::mordant_new_vertex));
}

/// A released struct in a block of exactly its size, so that a sanitizer sees any access past it.
template <class Now, class Released>
struct Old {
    std::unique_ptr<Released> value;

    explicit Old(const Released& fields) : value(std::make_unique<Released>(fields)) {
        value->struct_size = sizeof(Released);
    }
    Now* get() const { return reinterpret_cast<Now*>(value.get()); }
};

#define OLD(Struct) Old<Struct, v1_0::Struct>

TEST(ReleasedC, EveryCallTakesTheReleasedSizes) {
    const OLD(mordant_resources) resources({});
    const OLD(mordant_mesh) mesh({});
    const OLD(mordant_mesh) fine({});
    const OLD(mordant_submesh) submesh({0, 0, 36, 0, {}, nullptr});
    const OLD(mordant_source) source({0, MORDANT_SHAPE_POINT, {1, 2, 3}, {}, 0});
    const OLD(mordant_pattern) pattern({});
    const OLD(mordant_catalog_options)
        options({0, nullptr, 0, nullptr, 0, nullptr, 0, MORDANT_PACE_AREA, MORDANT_LAYOUT_BANDED});
    const OLD(mordant_hit_options) hit_options({0, 5});
    const OLD(mordant_play_options) play({0, 0, 0, MORDANT_EASING_IN});
    const std::array<std::uint16_t, 24> joints{};
    const std::array<float, 24> weights{};
    const OLD(mordant_pose) pose({0, joints.data(), weights.data(), 24, nullptr, 0, 1});

    mordant_error error{};
    const auto ok = [&](mordant_status status) { ASSERT_EQ(status, MORDANT_OK) << error.message; };
    mordant_box* box = nullptr;
    mordant_refined* refined = nullptr;
    mordant_catalog* built = nullptr;
    mordant_catalog* hit = nullptr;
    mordant_kit* kit = nullptr;
    mordant_surface_id id = 0;
    mordant::Face face;
    const auto event = std::make_unique<v1_0::mordant_step_event>();
    ok(mordant_make_box(std::array{4.0F, 5.0F, 6.0F}.data(), std::array{1, 1, 1}.data(), resources.get(),
                        &box, mesh.get(), &error));
    mesh.value->submeshes = submesh.value.get();
    mesh.value->submesh_count = 1;
    ok(mordant_pose_face(mesh.get(), 0, pose.get(), face.centroid.data(), face.normal.data(), &error));
    ok(mordant_refine(mesh.get(), 1, resources.get(), &refined, fine.get(), &error));
    mordant_pattern_init(pattern.get(), sizeof *pattern.value);
    pattern.value->seed = 3;
    ok(mordant_fit_pattern(fine.get(), pattern.get(), resources.get(), &error));
    ok(mordant_catalog_build(fine.get(), pattern.get(), options.get(), resources.get(), &built, &error));
    ok(mordant_catalog_hit(built, 7, source.get(), 1, hit_options.get(), resources.get(), &hit, &error));
    ok(mordant_kit_create(resources.get(), &kit, &error));
    ok(mordant_kit_add(kit, hit, &id, &error));
    ok(mordant_kit_play(kit, id, 1, play.get(), &error));
    ok(mordant_kit_step(kit, 0.5, &error));
    mordant_kit_events(kit, reinterpret_cast<mordant_step_event*>(event.get()), 1, sizeof *event);

    using support::must;
    const mordant::RefinedMesh twin = must(mordant::refine(must(mordant::make_box({4, 5, 6}, 1)).view(), 1));
    const mordant::Pattern fitted = must(mordant::fit_pattern(twin.view(), {.seed = 3}));
    mordant::Surface expected{
        must(must(mordant::Catalog::build(twin.view(), fitted, {.pace = mordant::Pace::area}))
                 .hit(7, mordant::Source::point({1, 2, 3}), {5}))};
    EXPECT_TRUE(std::ranges::equal(std::span{mordant_catalog_faces(hit), mordant_catalog_face_count(hit)},
                                   expected.catalog().faces()));
    EXPECT_EQ(mordant_catalog_index_count(hit), 2 * expected.catalog().index_count());
    EXPECT_EQ(event->change.count, must(expected.set_progress(0.25)).size());

    mordant_kit_destroy(kit);
    mordant_catalog_release(hit);
    mordant_catalog_release(built);
    mordant_refined_destroy(refined);
    mordant_box_destroy(box);
}

}  // namespace
