// Flat brushes, slices and shards.
#include "tests/solid/invariants.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/topology.hpp"

namespace {

using namespace mordant;
using namespace support;

plain::Faces caps_of(const Debris& piece) {
    const plain::Faces all = plain::faces_of(piece.view());
    return to_vector(std::span{all}.last(piece.view().submeshes.back().index_count / 3));
}

/// The furthest of the corners, in cells.
double furthest(const plain::Faces& faces, double cell,
                const std::function<double(const plain::Point&)>& distance) {
    double most = 0;
    for (const plain::Face& face : faces) {
        for (const plain::Point& corner : face) most = std::max(most, std::abs(distance(corner)) / cell);
    }
    return most;
}

TEST(SolidCut, FlatBrushesAreFollowedToWithinACellAtTheirEdges) {
    const Mesh mesh = box({-4, -4, -2}, {4, 4, 2});
    const Solid solid = must(Solid::build(mesh.view(), {.cell = 0.25}));
    const std::array<Plane, 3> wedge{
        {{{0, 1, 0}, {1, -2, 0}}, {{0, 1, 0}, {-3, -3, 0}}, {{0, 0, 0}, {0, 0.1F, -1}}}};
    const Eigen::AngleAxisf turn(0.5F, Eigen::Vector3f(1, 2, 3).normalized());
    for (const Brush& brush : {Brush::box({0, 0, 2}, {3, 4, 2}), Brush::box({0, 0, 1}, {3, 2, 4}, turn),
                               Brush::cylinder({0, 0, 0}, {1, 1, 3}, 1.5F), Brush::convex(wedge)}) {
        SCOPED_TRACE(static_cast<int>(brush.shape));
        Carving carving = carved(solid, {}, std::array{Edit{.brush = brush}});
        expect_sound(mesh, carving);
        const plain::Faces caps = faces_of(carving, solid.inside_submesh());
        EXPECT_GT(plain::area(caps), 10);
        EXPECT_LT(
            furthest(caps, solid.cell(), [&](const plain::Point& at) { return plain::distance(brush, at); }),
            0.7);
        Random random(1);
        for (int i = 0; i < 2000; ++i) {
            const Eigen::Vector3f at = random.point(1).cwiseProduct(Eigen::Vector3f(3.9F, 3.9F, 1.9F));
            const double distance = plain::distance(brush, at.cast<double>());
            ASSERT_TRUE(std::abs(distance) < 0.7 * solid.cell() || carving.contains(at) == (distance > 0));
        }
        must(carving.heal(Brush::box({0, 0, 0}, {9, 9, 9})));
        EXPECT_EQ(carving.hash(), must(Carving::create(solid)).hash());
    }
}

TEST(SolidCut, ADoorwayHasFlatSidesOfFewTriangles) {
    const Solid solid = must(Solid::build(wall().view(), {.cell = 0.1}));
    const Brush door = Brush::box({0, -2, 0}, {3, 5, 9});
    const Carving carving = carved(solid, {}, std::array{Edit{.brush = door}});
    EXPECT_NEAR(solid.volume() - carving.volume(), 3 * 4.5 * 1.2, 0.01);
    plain::Faces caps = faces_of(carving, solid.inside_submesh());
    EXPECT_LT(caps.size(), 720U);  // One to two square cells.
    std::erase_if(caps, [](const plain::Face& face) {
        return std::ranges::any_of(
            face, [](const plain::Point& at) { return at.y() > 0.4 && std::abs(at.x()) > 1.4; });
    });
    EXPECT_GT(plain::area(caps), 11);
    EXPECT_LT(furthest(caps, solid.cell(), [&](const plain::Point& at) { return plain::distance(door, at); }),
              0.06);
}

TEST(SolidCut, ASliceTakesNoMaterialAndBothFacesAreFlat) {
    const Mesh mesh = ball({0, 0, 0}, 3, 8);
    const Solid solid = solid_of(mesh, 40);
    Random random(2);
    for (int attempt = 0; attempt < 8; ++attempt) {
        const Eigen::Vector3f normal =
            attempt < 3 ? Eigen::Vector3f::Unit(attempt) : random.point(1).normalized();
        const float side = attempt % 2 == 0 ? 1 : -1;
        Carving carving = must(Carving::create(solid));
        must(carving.slice({normal * side, normal * 7}));
        const std::span debris = must(carving.update()).debris();
        ASSERT_EQ(debris.size(), 1U);
        EXPECT_GT(debris[0].centre().dot(normal) * side, 1);
        EXPECT_NEAR(carving.volume() + debris[0].volume(), solid.volume(), 1e-6);
        EXPECT_NEAR(plain::volume(faces_of(carving)) + plain::volume(plain::faces_of(debris[0].view())),
                    solid.volume(), 0.02);
        const auto height = [&](const plain::Point& at) { return at.dot(normal.cast<double>()) - side; };
        EXPECT_LT(furthest(caps_of(debris[0]), solid.cell(), height), 0.03);
        EXPECT_LT(furthest(faces_of(carving, solid.inside_submesh()), solid.cell(), height), 0.03);
        EXPECT_TRUE(is_whole(debris[0], {mesh, solid}));
        expect_sound(mesh, carving);
    }
}

TEST(SolidCut, WithAnchorsWhatIsHeldStaysHoweverSmall) {
    Carving carving = must(Carving::create(standing(wall(), 0.3)));
    must(carving.slice({{0, -3, 0}, {0, 1, 0}}));
    EXPECT_NEAR(largest_of(must(carving.update()).debris()).volume(), 12 * 7 * 1.2, 0.02);

    const std::uint64_t before = carving.hash();
    must(carving.slice({{0, 0, 0}, {1, 0, 0}}));
    EXPECT_TRUE(must(carving.update()).tiles().empty());
    EXPECT_EQ(carving.hash(), before);
}

TEST(SolidCut, ADiscSeversOnlyWhatItCovers) {
    const Mesh mesh = joined(
        {box({-4, 0, -1}, {4, 2, 1}), box({-3, 1, -0.4F}, {-2, 6, 0.4F}), box({2, 1, -0.4F}, {3, 6, 0.4F})});
    const Solid solid = must(Solid::build(mesh.view(), {.cell = 0.25}));
    Carving carving = must(Carving::create(solid));
    for (const Blade& idle : {Blade{{0, 1, 0}, {1, 0, 0}, 0.5F}, Blade{{0, 4, 0}, {0, 1, 0}, 1.5F},
                              Blade{{0, 9, 0}, {0, 1, 0}}, Blade{{2.5F, 4, 0}, {0, 1, 0}, 0}}) {
        must(carving.slice(idle));
        EXPECT_TRUE(must(carving.update()).debris().empty());
        EXPECT_TRUE(carving.draws_source());
        EXPECT_EQ(carving.hash(), must(Carving::create(solid)).hash());
    }
    must(carving.slice({{2.5F, 4, 0}, {0, 1, 0}, 0.7F}));
    EXPECT_EQ(must(carving.update()).debris().size(), 1U);
    EXPECT_TRUE(carving.contains({-2.5F, 5, 0}) && !carving.contains({2.5F, 5, 0}));

    must(carving.slice({.point = {0, 3, 0}, .normal = {0, 1, 0}, .only = {.submeshes = std::array{1U}}}));
    EXPECT_EQ(must(carving.update()).debris().size(), 1U);
    EXPECT_TRUE(!carving.contains({-2.5F, 5, 0}) && carving.contains({2.5F, 3.5F, 0}));
}

TEST(SolidCut, LaterCutsOfAnUpdateDivideWhatEarlierOnesSevered) {
    Carving carving = must(Carving::create(solid_of(box({0, 0, 0}, {5, 5, 5}), 30)));
    for (int axis = 0; axis < 3; ++axis) must(carving.slice({{2, 2, 2}, Eigen::Vector3f::Unit(axis)}));
    Carving joiner = must(Carving::load(carving.solid(), must(carving.save())));
    const Update update = must(carving.update());
    std::vector<long> volumes;
    for (const Debris& piece : update.debris()) volumes.push_back(std::lround(piece.volume()));
    EXPECT_THAT(volumes, testing::UnorderedElementsAre(8, 12, 12, 12, 18, 18, 18));
    EXPECT_NEAR(carving.volume() + volume_of(update.debris()), 125, 1e-6);
    EXPECT_TRUE(plain::bytes_of(must(joiner.update())) == plain::bytes_of(update));
}

TEST(SolidCut, ShardsAreAboutAsManyAsAskedAndSmallerTowardTheMiddle) {
    const Solid solid = must(Solid::build(wall().view(), {.cell = 0.2}));
    for (const std::uint32_t count : {1U, 10U, 40U}) {
        Carving carving = must(Carving::create(solid));
        must(carving.shatter(Brush::ball({0, 0, 0.6F}, 3), count));
        std::vector debris = to_vector(must(carving.update({.crumb_volume = 0.001})).debris());
        EXPECT_NEAR(carving.volume() + volume_of(debris), solid.volume(), 1e-6);
        EXPECT_NEAR(volume_of(debris), 3.14 * 9 * 1.2, 6);
        std::erase_if(debris, std::mem_fn(&Debris::is_crumb));
        EXPECT_NEAR(static_cast<double>(debris.size()), count, 0.25 * count);
        if (count == 1) continue;
        std::ranges::sort(debris, {}, [](const Debris& piece) { return piece.centre().norm(); });
        EXPECT_LT(1.5 * volume_of(std::span{debris}.first(count / 3)),
                  volume_of(std::span{debris}.last(count / 3)));
        expect_sound(wall(), carving);
    }
}

TEST(SolidCut, AShatterSharesItsShardsOutAmongWhatWasCutBeforeIt) {
    Carving carving = must(Carving::create(solid_of(box({0, 0, 0}, {4, 4, 4}), 48)));
    for (int again = 0; again < 3; ++again) must(carving.shatter({.radius = 99}, 24));
    std::vector debris = to_vector(must(carving.update({.crumb_volume = 0.01})).debris());
    std::erase_if(debris, std::mem_fn(&Debris::is_crumb));
    EXPECT_THAT(debris.size(), testing::AllOf(testing::Ge(24U), testing::Le(48U)));
}

/// A ball's own hole has normals that all point at its centre.
TEST(SolidCut, AShattersHoleHasFacets) {
    Carving carving = must(Carving::create(must(Solid::build(wall().view(), {.cell = 0.15}))));
    must(carving.shatter(Brush::ball({0, 0, 0}, 3), 8));
    must(carving.update());
    plain::Faces caps = faces_of(carving, 1);
    const double all = plain::area(caps);
    std::erase_if(caps, [](const plain::Face& face) {
        return (face[1] - face[0]).cross(face[2] - face[0]).normalized().dot(-face[0].normalized()) > 0.97;
    });
    EXPECT_GT(plain::area(caps), all / 2);
}

TEST(SolidCut, UnderAnyCutsAllIsClosedAddsUpAndIsTheSameForAPeer) {
    std::size_t pieces = 0;
    for (std::uint32_t seed = 0; seed < 18; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const std::vector anchors = seed % 3 == 0 ? low_faces(mesh, 0.05F) : std::vector<std::uint32_t>{};
        const Solid solid = solid_of(mesh, 28, {.anchors = anchors});
        const Pattern pattern = pattern_for(random, solid.cell());
        Carving carving = must(Carving::create(solid, pattern, {.is_loose = seed % 3 == 1}));
        Carving peer = must(Carving::create(solid_of(mesh, 28, {.anchors = anchors}), pattern,
                                            {.resources = with_threads(3), .is_loose = seed % 3 == 1}));
        std::vector edits = random_cuts(random, mesh, solid.cell(), 8);
        if (seed % 4 == 0) edits[2] = {.kind = Edit::Kind::progress, .progress = 0.2};
        for (const Edit& edit : edits) {
            const double before = carving.volume();
            must(edit.apply(carving));
            must(edit.apply(peer));
            const Update update = must(carving.update());
            ASSERT_TRUE(plain::bytes_of(must(peer.update())) == plain::bytes_of(update));
            for (const Debris& piece : update.debris()) ASSERT_TRUE(is_watertight(piece.view()));
            if (edit.kind >= Edit::Kind::slice) {
                ASSERT_NEAR(carving.volume() + volume_of(update.debris()), before, 1e-5 * solid.volume());
            }
            pieces += update.debris().size();
            ASSERT_TRUE(plain::bytes_of(must(Carving::load(solid, must(carving.save())))) ==
                        plain::bytes_of(carving));
        }
        EXPECT_EQ(peer.hash(), carving.hash());
        EXPECT_TRUE(is_closed(carving) && is_faithful(mesh, carving));
    }
    EXPECT_GT(pieces, 80U);
}

TEST(SolidCut, BadCutsAreNamedAndChangeNothing) {
    Carving carving = must(Carving::create(solid_of(wall(), 16)));
    const std::uint64_t before = carving.hash();
    const auto refuses = [&](const Result<void>& result, ErrorCode code, const char* words) {
        EXPECT_TRUE(fails(result, code, words));
        EXPECT_EQ(carving.hash(), before) << words;
    };
    const Eigen::Vector3f zero = Eigen::Vector3f::Zero();
    const Eigen::Vector3f up = Eigen::Vector3f::UnitY();
    const Eigen::Vector3f nowhere{0, float_nan, 0};
    refuses(carving.slice({up, zero}), ErrorCode::invalid_argument, "normal is zero");
    refuses(carving.slice({up, nowhere}), ErrorCode::not_finite, "normal is not finite");
    refuses(carving.slice({nowhere, up}), ErrorCode::not_finite, "point is not finite");
    refuses(carving.slice({up, up, -1}), ErrorCode::invalid_argument, "radius is negative");
    refuses(carving.slice({up, up, float_nan}), ErrorCode::not_finite, "radius");
    refuses(carving.slice({up, up, 9, {.submeshes = std::array{1U}}}), ErrorCode::index_out_of_range,
            "submesh 1");
    refuses(carving.carve(Brush::box(zero, {1, -2, 1})), ErrorCode::invalid_argument, "size is negative: -2");
    refuses(carving.heal(Brush::box(zero, nowhere)), ErrorCode::not_finite, "size is not finite");
    refuses(carving.carve(Brush::box(zero, {1, 1, 1}, Eigen::Quaternionf(0, 0, 0, 0))),
            ErrorCode::invalid_argument, "rotation is zero");
    refuses(carving.carve(Brush::convex({})), ErrorCode::invalid_argument, "no planes");
    refuses(carving.carve(Brush::convex(std::array{Plane{up, up}, Plane{up, zero}})),
            ErrorCode::invalid_argument, "normal of plane 1");
    refuses(carving.carve(Brush::convex(std::vector(max_planes + 1, Plane{up, up}))), ErrorCode::too_large,
            "65 planes");
    refuses(carving.shatter({.radius = 2}, max_shards + 1), ErrorCode::too_large, "257 shards");
    refuses(carving.shatter({.radius = 2}, 0), ErrorCode::invalid_argument, "one shard");
    refuses(carving.shatter({.radius = float_nan}, 3), ErrorCode::not_finite, "radius");

    for (std::uint32_t i = 0; i < max_cuts; ++i) must(carving.slice({up, up}));
    EXPECT_TRUE(fails(carving.shatter({.radius = 2}, 3), ErrorCode::too_large, "64 slices and shatters"));
    EXPECT_EQ(must(carving.update()).debris().size(), 1U);
}

TEST(SolidCut, EachAllocationOfACutOrAPieceMayFail) {
    const Mesh mesh = joined({box({0, 0, 0}, {3, 3, 2}), box({1, 2.5F, 0.5F}, {2, 5, 1.5F})});
    const std::array matrices{Transform(Eigen::Translation3f(9, 0, 0))};
    const std::array skins{SkinWeights{}};
    const auto play = [&](const Resources& resources, std::string& seen) {
        Result<void> outcome;
        const auto insist = [&](const auto& call) {
            auto first = call();
            if (!first) outcome = tl::unexpected{first.error()};
            return must(first ? std::move(first) : call());
        };
        const Solid solid =
            insist([&] { return Solid::build(mesh.view(), {.cell = 0.8, .resources = resources}); });
        Carving carving = insist([&] { return Carving::create(solid, {}, {.resources = resources}); });
        insist([&] { return carving.slice({{0, 2, 0}, {0, 1, 0}}); });
        insist([&] { return carving.shatter(Brush::ball({9, 0, 0}, 1.5F), 2, {skins, matrices}); });
        const Update update = insist([&] { return carving.update({.pose = {skins, matrices}}); });
        Carving piece = insist([&] { return largest_of(update.debris()).carving(); });
        seen = plain::bytes_of(update) + std::to_string(insist([&] { return piece.rigid_shape(); }).mass());
        const auto file = insist([&] { return piece.save(); });
        const Solid other =
            insist([&] { return Solid::build(mesh.view(), {.cell = 1, .resources = resources}); });
        seen += std::to_string(insist([&] { return Carving::adapt(other, file, resources); }).hash());
        return outcome;
    };
    std::string expected;
    must(play({}, expected));
    EXPECT_GT(refuse_each_allocation([&](Resources resources) {
                  resources.jobs = with_threads(1).jobs;
                  std::string seen;
                  Result<void> outcome = play(resources, seen);
                  EXPECT_TRUE(seen == expected);
                  return outcome;
              }),
              200U);
}

}  // namespace
