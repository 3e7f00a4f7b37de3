#include <cmath>

#include "tests/support/checks.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/plain_model.hpp"

namespace {

using namespace mordant;
using namespace support;
using Points = std::vector<Eigen::Vector3f>;

std::vector<double> ranks_of(const std::vector<std::uint32_t>& slots) {
    std::vector<double> ranks(slots.size());
    std::ranges::transform(slots, ranks.begin(),
                           [&](double slot) { return (slot + 0.5) / static_cast<double>(slots.size()); });
    return ranks;
}

std::istream& read_pattern(std::istream& text, Pattern& pattern) {
    return text >> pattern.seed.value >> pattern.noise_scale >> pattern.bias.x() >> pattern.bias.y() >>
           pattern.bias.z();
}

TEST(Order, EqualsLuauOnEveryTarget) {
    auto text = plain::conformance("order.txt");
    int cases = 0;
    std::string name;
    std::size_t count = 0;
    for (Pattern pattern; text >> name >> name >> count && read_pattern(text, pattern); ++cases) {
        Points centroids(count);
        std::vector<std::uint32_t> slots(count);
        for (std::size_t i = 0; i < count; ++i)
            text >> centroids[i].x() >> centroids[i].y() >> centroids[i].z() >> slots[i];
        EXPECT_EQ(plain::slots(centroids, pattern), slots) << name;
        on_every_target([&] { EXPECT_EQ(must(order(centroids, pattern)), ranks_of(slots)) << name; });
    }
    EXPECT_EQ(cases, 10);
}

TEST(Order, EqualsLuausLargeOrdersOnEveryTargetAndThreadCount) {
    auto text = plain::conformance("order_large.txt");
    int cases = 0;
    std::uint32_t state = 0;
    std::size_t count = 0;
    double extent = 0;
    double snap = 0;
    std::uint64_t expected = 0;
    for (Pattern pattern; text >> state >> count >> extent >> snap && read_pattern(text, pattern) >> expected;
         ++cases) {
        Points centroids(count);
        for (std::size_t i = 0; i < 3 * count; ++i) {
            state = state * 1664525U + 1013904223U;
            const double value = ((state >> 8U) / 16777216.0 - 0.5) * extent;
            centroids[i / 3].data()[i % 3] =
                static_cast<float>(snap > 0 ? std::floor(value / snap) * snap : value);
        }
        on_every_target([&] {
            for (const Resources& resources :
                 {Resources{}, with_threads(1), with_threads(3), with_threads(16)}) {
                std::uint64_t hash = 0;
                for (const double rank : must(order(centroids, pattern, resources))) {
                    hash = (hash * 48271 + static_cast<std::uint64_t>(rank * static_cast<double>(count))) %
                           2147483647;
                }
                EXPECT_EQ(hash, expected);
            }
        });
    }
    EXPECT_EQ(cases, 4);
}

TEST(Order, EqualsTheModelHoweverTheScoresAreSpread) {
    Random random(2);
    // With no noise and a unit bias, the score is x.
    const std::vector<std::function<double(double)>> spreads = {
        [](double) { return 1.0; },
        [](double i) { return i; },
        [](double i) { return -i; },
        // These fall only where a block, or a task's share of 8,192, ends.
        [](double i) { return std::fmod(i, 256); },
        [](double i) { return std::fmod(i, 4096); },
        [](double i) { return i == 8191 || i == 70000 ? 0 : 1; },
        [&](double) { return random.below(3); },
        [&](double) { return random.chance(0.5) ? 0.0 : -0.0; },
        [&](double i) { return i == 7 ? 1e38 : random.between(0, 1); },
        [&](double) { return random.below(4) * 1000 + random.between(0, 0.01); },
        [&](double) { return std::exp2(random.between(-149, 120)) * (random.chance(0.5) ? 1 : -1); },
        [&](double) { return random.chance(0.999) ? 5 : random.between(0, 10); },
        [&](double) { return random.below(12) * 1000 + random.between(0, 1); },
        [&](double) { return random.chance(0.4) ? -3e38 : random.below(3) + random.below(99) * 1e-6; },
    };
    const Pattern pattern{.noise_scale = 0, .bias = {1, 0, 0}};
    for (const std::size_t count : {2U, 13U, 81U, 300U, 601U, 8191U, 8192U, 70001U}) {
        for (const auto& spread : spreads) {
            Points centroids(count, Eigen::Vector3f::Zero());
            for (double i = 0; auto& centroid : centroids) centroid.x() = static_cast<float>(spread(i++));
            const std::vector<double> expected = ranks_of(plain::slots(centroids, pattern));
            on_every_target([&] { EXPECT_TRUE(must(order(centroids, pattern)) == expected) << count; });
        }
    }
}

TEST(Order, FillsTheStartOfASpanOrLeavesItAlone) {
    Random random(4);
    for (const std::size_t count : {0U, 5U, 3000U, 20'000U}) {
        // So many equal scores that their bucket needs memory of its own.
        Points centroids(count, {1, 2, 3});
        for (std::size_t i = 0; i < count; i += 2) centroids[i] = random.point(9);
        const std::vector<double> untouched(count + 1, 7);
        std::vector<double> expected = must(order(centroids));
        expected.push_back(7);
        refuse_each_allocation([&](const Resources& resources) {
            std::vector<double> ranks = untouched;
            auto ok = order(centroids, {}, resources, ranks);
            EXPECT_TRUE(ranks == (ok ? expected : untouched)) << count;
            return ok;
        });

        std::vector<double> ranks = untouched;
        centroids.emplace_back(float_nan, 0.0F, 0.0F);
        EXPECT_TRUE(fails(order(centroids, {}, {}, ranks), ErrorCode::not_finite, "centroid"));
        EXPECT_TRUE(fails(order(centroids, {}, {}, std::span{ranks}.first(count)),
                          ErrorCode::invalid_argument, "needs " + std::to_string(count + 1)));
        EXPECT_TRUE(ranks == untouched) << count;
    }
}

TEST(Order, OfNoCentroidsIsEmpty) {
    EXPECT_TRUE(must(order({})).empty());
}

TEST(Order, NamesTheFirstBadCentroid) {
    Points centroids(50000, Eigen::Vector3f::Ones());
    centroids[49999].x() = float_infinity;
    centroids[20301].z() = float_nan;
    on_every_target([&] {
        EXPECT_TRUE(fails(order(centroids, {}, with_threads(4)), ErrorCode::not_finite, "face 20301 "));
        EXPECT_TRUE(
            fails(order(std::span{centroids}.last(9), {.noise_scale = 0}), ErrorCode::not_finite, "face 8 "));
    });
}

TEST(Order, NamesTheBadParameter) {
    const Points centroids{{0, 0, 0}, {1e30F, 1, 1}};
    EXPECT_TRUE(fails(order(centroids, {.seed = not_a_number}), ErrorCode::not_finite, "seed"));
    EXPECT_TRUE(fails(order(centroids, {.noise_scale = infinity}), ErrorCode::not_finite, "noise_scale"));
    EXPECT_TRUE(fails(order(centroids, {.bias = {0, float_nan, 0}}), ErrorCode::not_finite, "bias"));
    EXPECT_TRUE(fails(order(centroids, {.seed = 1e308}), ErrorCode::overflow, "seed"));
    EXPECT_TRUE(fails(order(centroids, {.noise_scale = 1e300}), ErrorCode::overflow,
                      "face 1 overflows: the pattern's noise_scale"));
    EXPECT_TRUE(fails(order(centroids, {.bias = {1e30F, 0, 0}}), ErrorCode::overflow,
                      "face 1 overflows: the pattern's bias"));
    EXPECT_TRUE(
        fails(order({centroids.data(), std::size_t{max_faces} + 1}), ErrorCode::too_large, "134217728"));
}

TEST(FitPattern, GoesOnlyByFacesThatHaveAnAreaWhereverTheOthersLie) {
    Random random(5);
    const Mesh sound = soup(random, 9000);
    const double expected = must(fit_pattern(sound.view())).noise_scale;
    for (int side = 0; side < 6; ++side) {
        Mesh mesh = sound;
        const auto stray = static_cast<std::uint32_t>(mesh.positions.size());
        mesh.positions.emplace_back(Eigen::Vector3f::Unit(side % 3) * (side < 3 ? -1e4F : 1e4F));
        const auto face = static_cast<std::ptrdiff_t>(side == 5 ? 9000 : random.below(9000));
        mesh.indices.insert(mesh.indices.begin() + 3 * face, {stray, stray, mesh.indices[0]});
        EXPECT_EQ(must(fit_pattern(mesh.view())).noise_scale, expected) << side;
        mesh.indices[static_cast<std::size_t>(3 * face)] = mesh.indices[1];
        EXPECT_LT(must(fit_pattern(mesh.view())).noise_scale, expected / 10) << side;
    }
}

TEST(FitPattern, GivesAScaledCopyOfAMeshTheSameOrder) {
    Random random(3);
    const Mesh small = soup(random, 500);
    Mesh large = small;
    for (auto& position : large.positions) position *= 1024;
    large.positions.emplace_back(1e30F, float_nan, 0.0F);
    const Pattern authored{.seed = 4, .bias = {0, 0.1F, 0}};
    const auto slots = [&](const Mesh& mesh) {
        return to_vector(must(Catalog::build(mesh.view(), must(fit_pattern(mesh.view(), authored)))).slots());
    };
    EXPECT_EQ(slots(small), slots(large));
    EXPECT_DOUBLE_EQ(must(fit_pattern(grid(3, 4).view())).noise_scale, 0.35 * reference_size / 5);
    EXPECT_EQ(must(fit_pattern({})).noise_scale, 0.35);
    large.indices[4] = 99999;
    EXPECT_TRUE(fails(fit_pattern(large.view()), ErrorCode::index_out_of_range, "face 1 "));
}

}  // namespace
