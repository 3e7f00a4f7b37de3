// Where erosion starts: sources, octaves, through, resistance and the caller's own scores.
#include "tests/support/checks.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/plain_model.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(Sources, FacesErodeInTheOrderOfNoisePlusDistanceToTheNearest) {
    Random random(60);
    for (const std::uint32_t faces : {1U, 15U, 257U, 3000U, 9000U}) {
        const Mesh mesh = scene(random, faces);
        const std::vector<Source> sources = random_sources(random, 1 + random.below(40));
        Pattern pattern = random_pattern(random);
        pattern.sources = sources;
        pattern.octaves = 1 + random.below(max_octaves);
        pattern.spread = random.between(-1, 4);
        const auto centroids = plain::centroids(mesh.view());
        on_every_target([&] {
            const Catalog catalog = must(Catalog::build(mesh.view(), pattern));
            double last = -infinity;
            for (const std::uint32_t face : catalog.faces()) {
                const double score = plain::score(centroids[face], pattern);
                ASSERT_GT(score, std::exchange(last, score) - 1e-9);
            }
            const std::vector<double> ranks = must(order(centroids, pattern));
            for (std::uint32_t face = 0; face < faces; ++face) ASSERT_EQ(ranks[face], catalog.rank(face));
        });
    }
}

TEST(Sources, ADelayHoldsASourceBackByThatLength) {
    const std::vector<Eigen::Vector3f> centroids{{0, 0, 0}, {2, 0, 0}, {4, 0, 0}, {100, 0, 0}};
    const std::array sources{Source::point({0, 0, 0}), Source::plane({100, 7, 7}, {-5, 0, 0}, 3)};
    EXPECT_THAT(must(order(centroids, {.noise_scale = 0, .sources = sources})),
                testing::ElementsAre(0.125, 0.375, 0.875, 0.625));
}

TEST(Octaves, AddFinerNoiseExactlyAsStated) {
    Random random(61);
    const auto centroids = plain::centroids(soup(random, 2000).view());
    for (std::uint32_t octaves = 1; octaves <= max_octaves; ++octaves) {
        const Pattern pattern{.seed = 5, .octaves = octaves};
        const auto slots = plain::slots(centroids, pattern);
        const auto ranks = must(order(centroids, pattern));
        for (std::size_t i = 0; i < slots.size(); ++i) ASSERT_EQ(ranks[i], (slots[i] + 0.5) / 2000);
    }
}

TEST(Through, HolesLineUpAlongTheDirection) {
    Random random(62);
    for (const Eigen::Vector3f& through : {Eigen::Vector3f(0, 0, 3), Eigen::Vector3f(1, -2, 0.5F)}) {
        std::vector<Eigen::Vector3f> centroids;
        for (int i = 0; i < 500; ++i) {
            const Eigen::Vector3f front = random.point(10);
            centroids.insert(centroids.end(), {front, front + through});
        }
        const auto worst_gap = [&](const Pattern& pattern) {
            const std::vector<double> ranks = must(order(centroids, pattern));
            double worst = 0;
            for (std::size_t i = 0; i < ranks.size(); i += 2)
                worst = std::max(worst, std::abs(ranks[i] - ranks[i + 1]));
            return worst;
        };
        EXPECT_LT(worst_gap({.octaves = 3, .through = through}), 0.0035);
        EXPECT_GT(worst_gap({.octaves = 3}), 0.5);
    }
}

TEST(Resistance, AddsToTheScoreAndNeverMeansNever) {
    Random random(63);
    for (const std::uint32_t faces : {1U, 100U, 20'000U}) {
        const Mesh mesh = scene(random, faces);
        const Pattern pattern = random_pattern(random);
        std::vector<float> resistance;
        std::vector<double> scores;
        for (const Eigen::Vector3f& centroid : plain::centroids(mesh.view())) {
            resistance.push_back(random.chance(0.3) ? never : static_cast<float>(random.between(-1, 1)));
            scores.push_back(plain::score(centroid, pattern) + resistance.back());
        }
        Surface surface{must(Catalog::build(mesh.view(), pattern, {.resistance = resistance}))};
        ASSERT_TRUE(to_vector(surface.catalog().slots()) == plain::slots(scores));

        const auto erodible = static_cast<double>(faces - std::ranges::count(resistance, never));
        must(surface.set_progress(0.5));
        EXPECT_NEAR(surface.gone_count(), erodible / 2, 0.5);
        must(surface.set_progress(1));
        for (std::uint32_t face = 0; face < faces; ++face) {
            ASSERT_EQ(surface.is_present(face), resistance[face] == never);
            ASSERT_EQ(surface.catalog().rank(face) == infinity, resistance[face] == never);
        }
        EXPECT_TRUE(drawn(surface.catalog(), surface.draw_ranges()) ==
                    drawn(mesh.view(), present_faces(surface)));
    }
}

TEST(Resistance, FacesThatNeverErodeStayInFaceOrderOnEveryTarget) {
    Random random(163);
    for (const std::uint32_t faces : {13U, 100U, 20'000U}) {
        const Mesh mesh = soup(random, faces);
        for (const double share : {0.5, 1.0}) {
            std::vector<float> resistance(faces);
            for (float& amount : resistance)
                amount = random.chance(share) ? never : static_cast<float>(random.between(-1, 1));
            const auto expected = plain::slots(std::vector<double>(resistance.begin(), resistance.end()));
            on_every_target([&] {
                const Catalog catalog =
                    must(Catalog::build(mesh.view(), {.noise_scale = 0}, {.resistance = resistance}));
                EXPECT_TRUE(to_vector(catalog.slots()) == expected) << faces;
            });
        }
    }
}

TEST(Resistance, AMeshThatNeverErodesStaysWhole) {
    const std::vector<float> resistance(18, never);
    const std::array anchors{3U};
    for (const CatalogOptions& options :
         {CatalogOptions{.resistance = resistance},
          {.resistance = resistance, .anchors = anchors, .pace = Pace::area}}) {
        Surface surface{must(Catalog::build(grid(3, 3).view(), {}, options))};
        EXPECT_TRUE(must(surface.set_progress(1)).empty());
        must(surface.set_catalog(must(surface.catalog().hit(0, Source{}))));
    }
}

TEST(Scores, ReplaceThePatternAtAnyMagnitude) {
    Random random(64);
    const Mesh mesh = soup(random, 30'000);
    std::vector<double> scores(30'000);
    for (double& score : scores)
        score = std::ldexp(random.below(7) - 3.0, static_cast<int>(random.below(2090)) - 1070);
    scores[0] = -0.0;
    scores[1] = std::numeric_limits<double>::max();
    scores[2] = -scores[1];
    on_every_target([&] {
        EXPECT_TRUE(to_vector(must(Catalog::build(mesh.view(), {.seed = 9}, {.scores = scores})).slots()) ==
                    plain::slots(scores));
    });
}

TEST(Effects, BadOptionsAreNamed) {
    const Mesh mesh = grid(1, 1);
    const auto with = [&](const Pattern& pattern, const CatalogOptions& options = {}) {
        return Catalog::build(mesh.view(), pattern, options);
    };
    const std::array flat{Source{}, Source::plane({0, 0, 0}, {0, 0, 0})};
    const std::array late{Source::point({0, 0, 0}, float_nan)};
    const std::array far{Source::point({1e30F, 0, 0})};
    EXPECT_TRUE(
        fails(with({.sources = flat}), ErrorCode::invalid_argument, "source 1 is a plane with no normal"));
    EXPECT_TRUE(fails(with({.sources = late}), ErrorCode::not_finite, "source 0"));
    EXPECT_TRUE(fails(with({.sources = far, .spread = 1e300}), ErrorCode::overflow, "spread"));
    EXPECT_TRUE(fails(with({.spread = infinity}), ErrorCode::not_finite, "spread"));
    EXPECT_TRUE(fails(with({.octaves = 0}), ErrorCode::invalid_argument, "0 octaves"));
    EXPECT_TRUE(fails(with({.octaves = 9}), ErrorCode::invalid_argument, "9 octaves"));
    EXPECT_TRUE(fails(with({.through = {float_nan, 0, 0}}), ErrorCode::not_finite, "through"));
    EXPECT_TRUE(
        fails(with({}, {.scores = std::array{1.0}}), ErrorCode::invalid_argument, "1 scores for 2 faces"));
    EXPECT_TRUE(
        fails(with({}, {.scores = std::array{1.0, infinity}}), ErrorCode::not_finite, "score of face 1"));
    EXPECT_TRUE(fails(with({}, {.resistance = std::array{0.0F, float_nan}}), ErrorCode::not_finite,
                      "resistance of face 1"));
    EXPECT_TRUE(fails(with({}, {.resistance = std::array{-never, 0.0F}}), ErrorCode::not_finite,
                      "resistance of face 0"));
    EXPECT_TRUE(fails(with({}, {.anchors = std::array{2U}}), ErrorCode::index_out_of_range, "anchor 2"));
}

TEST(NoiseOffset, GivesEachPointTheNoiseOfTheOneThatManyCellsFurtherOn) {
    Random random(64);
    std::vector<Eigen::Vector3f> here(3000);
    std::vector<Eigen::Vector3f> further(3000);
    for (std::size_t i = 0; i < here.size(); ++i) {
        here[i] = (random.point(9) * 1024).array().round() / 1024;  // So that the sum below is exact.
        further[i] = here[i] + Eigen::Vector3f(6, -1, 41);
    }
    for (const std::uint32_t octaves : {1U, 4U}) {
        Pattern pattern{.noise_scale = 0.25, .octaves = octaves};
        const std::vector<double> expected = must(order(further, pattern));
        EXPECT_FALSE(must(order(here, pattern)) == expected);
        for (const double periods : {0.0, 256.0, 0x1p50}) {
            pattern.noise_offset = {1.5 + periods, -0.25, 10.25};
            EXPECT_TRUE(must(order(here, pattern)) == expected) << octaves << ' ' << periods;
        }
    }
    Pattern flat{.noise_scale = 0.25, .through = {0, 0, 3}};
    const std::vector<double> expected = must(order(further, flat));
    flat.noise_offset = {1.5, -0.25, 10.25};
    EXPECT_TRUE(must(order(here, flat)) == expected);
    EXPECT_TRUE(order(here, {.through = {1, 1, 1}, .noise_offset = Eigen::Vector3d::Constant(1.7e308)}));
    EXPECT_TRUE(
        fails(order(here, {.noise_offset = {0, 0, infinity}}), ErrorCode::not_finite, "noise_offset"));
}

TEST(NoiseOffset, SurvivesFittingAndAHit) {
    const Mesh mesh = grid(20, 20);
    const Pattern pattern = must(fit_pattern(mesh.view(), {.noise_offset = {3.3, 0, 7.7}}));
    EXPECT_EQ(pattern.noise_offset, Eigen::Vector3d(3.3, 0, 7.7));
    const Catalog catalog = must(Catalog::build(mesh.view(), pattern));
    EXPECT_EQ(to_vector(must(catalog.hit(0, Source{}, {.spread = 0})).faces()), to_vector(catalog.faces()));
}

}  // namespace
