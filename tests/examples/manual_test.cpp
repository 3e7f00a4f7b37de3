// The manual's snippets that no example has. Each stands here as its page has it, which tests/docs/ checks.
#include <mordant/mordant.hpp>
#include <mordant/procedural/procedural.hpp>

#include "tests/support/checks.hpp"

namespace manual {
namespace {

using support::must;

/// A wall of 12 by 8 that stands on y = 0, and what the snippets take for an engine.
struct Manual : testing::Test {
    static mordant::BoxMesh make_wall() {
        mordant::BoxMesh wall = must(mordant::make_box({12, 8, 1}, {24, 16, 2}));
        for (Eigen::Vector3f& position : wall.positions) position.y() += 4;
        return wall;
    }

    void draw(const mordant::DrawRange& range) { drawn += range.index_count / 3; }
    void upload_indices(const mordant::Catalog& /*catalog*/) { ++uploads; }
    void spawn_spark(const Eigen::Vector3f& at, const Eigen::Vector3f& /*normal*/) { sparks.push_back(at); }

    /// From a point to the face that goes next but `skipped`.
    float distance_to_next(const Eigen::Vector3f& point, std::uint32_t skipped = 0) const {
        return (surface.catalog().centroids()[surface.gone_count() + skipped] - point).norm();
    }

    mordant::BoxMesh box = make_wall();
    mordant::MeshView mesh = box.view();
    mordant::Surface surface{must(mordant::Catalog::build(mesh))};
    std::uint32_t face_count = surface.catalog().face_count();
    std::uint32_t drawn = 0;
    int uploads = 0;
    std::vector<Eigen::Vector3f> sparks;
};

TEST_F(Manual, AViewReadsInterleavedVertices) {
    struct Vertex {
        Eigen::Vector2f uv;
        Eigen::Vector3f position;
    };
    std::vector<Vertex> vertices;
    for (const Eigen::Vector3f& position : box.positions) vertices.push_back({{0, 0}, position});
    const std::vector<std::uint16_t> indices(box.indices.begin(), box.indices.end());

    const mordant::MeshView view{.positions = {&vertices[0].position, vertices.size(), sizeof vertices[0]},
                                 .indices = indices};  // 16 or 32 bits.
    auto solid = mordant::Solid::build(view);

    EXPECT_NEAR(must(solid).volume(), 96, 0.01);
}

TEST_F(Manual, AKitPlaysACarving) {
    mordant::Carving door = must(mordant::Carving::create(must(mordant::Solid::build(mesh, {.cell = 1}))));
    int opened = 0;
    const auto open_passage = [&] { ++opened; };
    const double dt = 0.75;

    mordant::Kit kit;
    const mordant::SurfaceId id = must(kit.add(door));
    must(kit.play(id, 1.5, {.easing = mordant::Easing::in, .on_done = open_passage}));

    must(kit.step(dt));  // Each frame, and then update and draw the carving as ever.

    EXPECT_EQ(door.progress(), 0.25);
    must(kit.step(dt));
    EXPECT_EQ(opened, 1);
}

TEST_F(Manual, ADoorwayIsAdaptedToAWallThatHasChanged) {
    mordant::Carving old = must(mordant::Carving::create(must(mordant::Solid::build(mesh))));
    EXPECT_EQ(must(old.save()).size(), 188U);
    must(old.carve(mordant::Brush::box({0, 0, 0}, {2, 6, 2})));
    const mordant::Buffer<std::byte> bytes = must(old.save());
    const mordant::Solid solid = must(mordant::Solid::build(mesh, {.cell = 0.3}));

    auto wall = mordant::Carving::adapt(solid, bytes);  // In place of `load`.

    EXPECT_NEAR(must(std::move(wall)).volume(), 90, 0.5);
}

TEST_F(Manual, AFirstCatalogDrawsHalfAWall) {
    std::size_t uploaded = 0;
    const auto upload = [&](const auto& indices) { uploaded += indices.size(); };

    const mordant::Pattern pattern = must(mordant::fit_pattern(mesh, {.seed = 7, .bias = {0, 0.2F, 0}}));
    const mordant::Catalog catalog = must(mordant::Catalog::build(mesh, pattern));

    std::vector<std::uint32_t> gpu(catalog.index_count());
    must(catalog.write_indices(std::span{gpu}));
    upload(gpu);  // Once. The vertex buffer stays as it is.

    mordant::Surface wall{catalog};
    const mordant::Change change = must(wall.set_progress(0.5));
    if (!change.is_knit()) {
        for (const mordant::Face& face : change) spawn_spark(face.centroid, face.normal);
    }
    for (const mordant::DrawRange range : wall.draw_ranges()) draw(range);

    EXPECT_EQ(uploaded, 3 * face_count);
    EXPECT_EQ(sparks.size(), face_count / 2);
    EXPECT_EQ(drawn, face_count / 2);
}

TEST_F(Manual, PatchingUploadsAllThatChanged) {
    std::vector indices(box.indices.begin(), box.indices.end());
    std::vector gpu = indices;
    const auto upload_part = [&](const mordant::IndexRange& range) {
        std::copy_n(&indices[range.first_index], range.index_count, &gpu[range.first_index]);
    };

    std::array<mordant::IndexRange, 1024> room;
    const mordant::Change change = must(surface.set_progress(0.6));
    const std::span dirty = must(mordant::patch_indices(change, std::span{indices}, room));
    for (const mordant::IndexRange range : dirty) upload_part(range);

    EXPECT_EQ(gpu, indices);
    EXPECT_FALSE(std::ranges::equal(gpu, box.indices));
}

TEST_F(Manual, AKitSamplesTheFacesThatGo) {
    const mordant::Catalog catalog = surface.catalog();
    int chips = 0;
    const auto spawn_chip = [&](const mordant::GoneFace& /*face*/) { ++chips; };
    const double dt = 0.75;

    mordant::Kit kit;
    const auto door = must(kit.add(catalog, {.on_face_gone = spawn_chip, .max_faces_per_step = 8}));
    must(kit.play(door, 1.5));

    must(kit.step(dt));  // Each frame.
    for (const mordant::DrawRange range : kit.find(door)->draw_ranges()) draw(range);

    EXPECT_EQ(chips, 8);
    EXPECT_EQ(drawn, face_count / 2);
}

TEST_F(Manual, AJoinerLoadsTheCatalog) {
    must(surface.set_progress(0.5));

    // The host sends the catalog, as its hits have left it, and how far erosion has got.
    const mordant::Buffer<std::byte> bytes = must(surface.catalog().save());
    const std::uint32_t gone_count = surface.gone_count();

    // The joiner.
    mordant::Surface joined{must(mordant::Catalog::load_for(mesh, bytes))};
    must(joined.set_gone_count(gone_count));

    EXPECT_EQ(joined.gone_count(), face_count / 2);
    EXPECT_TRUE(std::ranges::equal(joined.catalog().faces(), surface.catalog().faces()));
}

TEST_F(Manual, OffsetsGiveOtherPatterns) {
    const Eigen::Vector3f position(12, 0, 0);

    mordant::Pattern own;  // Unlike any other object's.
    own.noise_offset = 128 * Eigen::Vector3d::Random();
    mordant::Pattern shared;  // One noise across neighbouring modules.
    shared.noise_offset = position.cast<double>() * shared.noise_scale;

    const std::vector<Eigen::Vector3f> here{{1, 2, 0}, {3, 1, 0}, {5, 7, 1}, {2, 5, 1}, {4, 4, 0}, {0, 6, 1}};
    std::vector there = here;
    for (Eigen::Vector3f& point : there) point += position;
    EXPECT_EQ(must(mordant::order(here, shared)), must(mordant::order(there)));
    EXPECT_FALSE(
        std::ranges::equal(must(mordant::Catalog::build(mesh, own)).faces(), surface.catalog().faces()));
}

TEST_F(Manual, ErosionStartsAtTheSourceThatIsNotLate) {
    const std::array sources{mordant::Source::point({-3, 5, 0}),
                             mordant::Source::segment({4, 0, 0}, {4, 8, 0}, 1.5F)};  // 1.5 units late.
    const auto spreading = must(mordant::Catalog::build(mesh, {.octaves = 3, .sources = sources}));

    EXPECT_LT((spreading.centroids()[0] - Eigen::Vector3f(-3, 5, 0)).norm(), 2);
}

TEST_F(Manual, ResistanceAndScoresOverruleTheNoise) {
    const std::uint32_t keystone = 5;
    std::vector<double> my_scores(face_count);
    my_scores[keystone] = -1;

    std::vector<float> resistance(face_count);  // Added to each face's score.
    resistance[keystone] = mordant::never;
    auto pierced = must(mordant::Catalog::build(mesh, {.through = {0, 0, 1}}, {.resistance = resistance}));
    auto scripted = must(mordant::Catalog::build(mesh, {}, {.scores = my_scores}));  // With no pattern.

    EXPECT_GT(pierced.rank(keystone), 1);
    EXPECT_EQ(scripted.faces()[0], keystone);
}

TEST_F(Manual, AHitOpensAHoleOnEachPeer) {
    mordant::Surface peer = surface;
    must(surface.set_progress(0.2));

    const mordant::Source impact = mordant::Source::point({3, 6, 0});
    const mordant::Catalog struck = must(surface.catalog().hit(surface.gone_count(), impact));
    must(surface.set_catalog(struck));  // With a kit: kit.set_catalog(id, struck).
    upload_indices(struck);

    const std::uint32_t count = surface.gone_count();

    const mordant::Catalog same = must(peer.catalog().hit(count, impact));
    must(peer.set_gone_count(count));
    must(peer.set_catalog(same));
    upload_indices(same);

    EXPECT_LT(distance_to_next({3, 6, 0}), 2);
    EXPECT_TRUE(std::ranges::equal(peer.catalog().faces(), surface.catalog().faces()));
    EXPECT_EQ(uploads, 2);
}

TEST_F(Manual, TwoHolesGrowTogether) {
    const Eigen::Vector3f first_hit(-3, 4, 0);
    const Eigen::Vector3f second_hit(3, 4, 0);
    // With no noise, the first hole is a disc, whose radius at this progress is 1.5.
    const std::array start{mordant::Source::point(first_hit)};
    must(surface.set_catalog(must(mordant::Catalog::build(mesh, {.noise_scale = 0, .sources = start}))));
    must(surface.set_progress(0.06));

    const float first_radius = 1.5F;  // About how far the first hole has spread.
    const std::array impacts{mordant::Source::point(first_hit),
                             mordant::Source::point(second_hit, first_radius)};  // That much later.
    const mordant::Catalog both = must(surface.catalog().hit(surface.gone_count(), impacts));
    must(surface.set_catalog(both));
    upload_indices(both);

    int near_first = 0;
    for (std::uint32_t i = 0; i < 200; ++i)
        near_first += distance_to_next(first_hit, i) < distance_to_next(second_hit, i) ? 1 : 0;
    EXPECT_THAT(near_first, testing::AllOf(testing::Gt(20), testing::Lt(180)));
}

TEST_F(Manual, RefiningCarriesUvsAndASkin) {
    std::vector uvs(box.uvs.begin(), box.uvs.end());
    std::vector<std::uint16_t> joints(4 * uvs.size(), 3);
    std::vector<float> weights(4 * uvs.size(), 0.25F);

    const mordant::RefinedMesh fine = must(mordant::refine(mesh, 0.12));
    const std::size_t vertex_count = fine.view().positions.count;
    uvs.resize(vertex_count, {0, 0});
    must(mordant::interpolate(fine.new_vertices(), {uvs.data(), vertex_count, sizeof uvs[0], 2}));
    joints.resize(4 * vertex_count);
    weights.resize(4 * vertex_count);
    must(mordant::merge_skin_weights(fine.new_vertices(), joints, weights));
    const mordant::Catalog smooth = must(mordant::Catalog::build(fine.view()));

    EXPECT_GT(smooth.face_count(), 16 * face_count);
    EXPECT_GT(uvs.back().norm(), 0);
    EXPECT_EQ(joints[4 * (vertex_count - 1)], 3);
}

TEST_F(Manual, AreaPaceTakesAShareOfTheArea) {
    const mordant::BoxMesh plank = must(mordant::make_box({12, 8, 1}, 16));  // Its narrow sides are finer.
    mesh = plank.view();
    const mordant::Pattern pattern{.bias = {0, 9, 0}};

    const mordant::Catalog even = must(mordant::Catalog::build(mesh, pattern, {.pace = mordant::Pace::area}));

    // The underside is a sixth of the faces, and a twentieth of the area.
    mordant::Surface paced{even};
    EXPECT_GT(must(paced.set_progress(0.1)).size(), even.face_count() / 6);
}

TEST_F(Manual, TheEdgeIsDrawnAgainOrFadedByRanks) {
    must(surface.set_progress(0.5));
    float lowest = 2;
    const auto upload = [&](const std::vector<float>& values) { lowest = std::ranges::min(values); };

    for (const mordant::DrawRange range : surface.edge_ranges(0.2)) draw(range);  // With a glowing material.

    std::vector<float> ranks(mesh.positions.count);
    must(surface.catalog().write_vertex_ranks(ranks));
    upload(ranks);  // A shader fades by rank - progress.

    EXPECT_NEAR(drawn, 0.2 * face_count, 1);
    EXPECT_NEAR(lowest, 0.5 / face_count, 1e-6);
}

TEST_F(Manual, GoneFacesFlyOff) {
    struct Flake {
        mordant::DrawRanges ranges;
        double born;
    };
    std::vector<Flake> flakes;
    const double progress = 0.25;
    const double now = 1;
    const auto set_drift = [](double age) { EXPECT_EQ(age, 0); };

    const mordant::Change change = must(surface.set_progress(progress));
    if (!change.empty() && !change.is_knit()) flakes.push_back({change.draw_ranges(), now});

    for (const Flake& flake : flakes) {  // Each frame, until it has faded.
        set_drift(now - flake.born);
        for (const mordant::DrawRange range : flake.ranges) draw(range);
    }

    EXPECT_EQ(drawn, face_count / 4);
}

TEST_F(Manual, WhatLosesItsAnchorsFalls) {
    std::vector<std::uint32_t> ground_faces;
    for (std::uint32_t slot = 0; slot < face_count; ++slot) {
        if (surface.catalog().centroids()[slot].y() == 0)
            ground_faces.push_back(surface.catalog().faces()[slot]);
    }
    const mordant::Pattern pattern{.bias = {0, 9, 0}};  // It undercuts the wall.
    float fallen = 0;
    const auto drop_debris = [&](const Eigen::Vector3f& /*centre*/, float area) { fallen += area; };

    mordant::Surface wall{must(mordant::Catalog::build(mesh, pattern, {.anchors = ground_faces}))};
    const mordant::Change change = must(wall.set_progress(0.5));
    if (!change.is_knit()) {
        for (const mordant::Piece& piece : change.pieces()) drop_debris(piece.centre, piece.area);
    }

    EXPECT_GT(fallen, 150);
}

TEST_F(Manual, OnlyWhatIsFarFromTheAnchorsIsUnreached) {
    const std::vector<Eigen::Vector3f> corners{{0, 0, 0},       {1, 0, 0}, {0, 1, 0},  //
                                               {0, 1.0001F, 0}, {1, 2, 0}, {0, 2, 0},  //
                                               {0, 3, 0},       {1, 3, 0}, {0, 4, 0}};
    mesh = {corners, mordant::Indices::unindexed(9)};
    const std::array ground_faces{0U};
    const mordant::Pattern pattern;
    std::vector<std::uint32_t> highlighted;
    const auto highlight = [&](std::uint32_t face) { highlighted.push_back(face); };

    const mordant::Catalog tower =
        must(mordant::Catalog::build(mesh, pattern, {.anchors = ground_faces, .contact_distance = 1e-3F}));
    for (const std::uint32_t face : tower.unreached_faces()) highlight(face);

    EXPECT_THAT(highlighted, testing::ElementsAre(2));
}

TEST_F(Manual, SparksLeaveACharacterWhereItStands) {
    const std::vector<std::uint16_t> joints(4 * box.positions.size());
    const std::vector<float> weights(joints.size(), 0.25F);
    const std::array joint_matrices{mordant::Transform(Eigen::Translation3f(0, 0, 10))};
    const mordant::Change change = must(surface.set_gone_count(1));

    for (const mordant::Face& gone : change) {
        const auto posed = must(mordant::pose_face(mesh, gone.number, {joints, weights, joint_matrices}));
        spawn_spark(posed.centroid, posed.normal);
    }

    ASSERT_EQ(sparks.size(), 1U);
    EXPECT_NEAR(sparks[0].z(), change[0].centroid.z() + 10, 1e-4);
}

TEST_F(Manual, AServerTellsAPlayerOfABadWrite) {
    const std::uint64_t player_id = 1;
    const std::string name_from_player = "Admin";
    const bool value_from_player = true;
    std::string told;
    const auto tell = [&](std::uint64_t /*player*/, const mordant::Error& error) { told = error.message; };
    std::vector<mordant::procedural::EventKind> kinds;
    const auto replicate = [&](const mordant::procedural::Event& event) { kinds.push_back(event.kind); };

    using namespace mordant::procedural;

    Service service = must(Service::create({crate()}));
    must(service.subscribe([&](const Event& event) { replicate(event); }));
    const Model model = must(service.spawn("Crate", {.params = {{"Blocks", 8}}, .owner = player_id}));

    if (auto ok = model.set(name_from_player, value_from_player); !ok) tell(player_id, ok.error());
    must(service.tick());  // Each frame.

    EXPECT_THAT(told, testing::HasSubstr("\"Admin\" is unknown"));
    EXPECT_THAT(kinds, testing::IsSupersetOf({EventKind::spawned, EventKind::rejected}));
}

namespace companion {

using namespace mordant::procedural;

Build stairs(const Parameters& parameters, const Eigen::Vector3f& size, Geometry& out) {
    const int steps = static_cast<int>(std::clamp(parameters.at("Steps").as<double>(), 1.0, 100.0));
    const Eigen::Vector3f step = Eigen::Vector3f(0, size.y(), size.z()) / static_cast<float>(steps);
    for (int i = 0; i < steps; ++i) {
        const Eigen::Translation3f at(step * static_cast<float>(2 * i + 1 - steps) / 2);
        out.push_back({mordant::Transform(at), {size.x(), step.y(), step.z()}, {128, 128, 128}});
        co_await Pause{};
    }
}

Archetype staircase() {
    return {.name = "Stairs", .generator = {{{"Steps", 10}}, stairs}, .defaults = {{"Steps", 10}}};
}

TEST_F(Manual, AGeneratorCapsItsOwnCount) {
    Service service = must(Service::create({staircase()}, {.stopwatch = [] { return 0.0; }}));
    const Model model = must(service.spawn("Stairs", {.params = {{"Steps", 1e9}}}));
    must(model.wait_for_generation());
    EXPECT_EQ(model.geometry().size(), 100U);
}

}  // namespace companion

}  // namespace
}  // namespace manual
