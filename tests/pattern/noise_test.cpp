#include <cmath>
#include <limits>

#include "tests/support/checks.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/plain_model.hpp"

namespace {

using namespace mordant;
using namespace support;

template <class T>
struct Columns {
    std::vector<T> x, y, z;

    void add(T a, T b, T c) {
        x.push_back(a);
        y.push_back(b);
        z.push_back(c);
    }

    std::vector<float> batch() const {
        std::vector<float> out(x.size());
        must(noise(x, y, z, out));
        return out;
    }
};

TEST(Noise, EqualsLuauOnEveryTarget) {
    Columns<double> points;
    std::vector<float> expected;
    auto text = plain::conformance("noise.txt");
    std::array<double, 3> p{};
    for (float value = 0; text >> p[0] >> p[1] >> p[2] >> value;) {
        EXPECT_EQ(noise(p[0], p[1], p[2]), value);
        EXPECT_EQ(plain::noise(p[0], p[1], p[2]), value);
        points.add(p[0], p[1], p[2]);
        expected.push_back(value);
    }
    ASSERT_EQ(expected.size(), 507U);
    // Once more, so that the last rows fall in whole vectors too.
    for (std::size_t i = 0; i < 507; ++i) {
        points.add(points.x[i], points.y[i], points.z[i]);
        expected.push_back(expected[i]);
    }
    on_every_target([&] { EXPECT_EQ(points.batch(), expected); });
}

TEST(Noise, BatchesEqualTheModelAlongWalksOfAnyStepAndLength) {
    Random random(1);
    for (const double step : {0.0, 0.001, 0.05, 3.0, 700.0, 1e12}) {
        Columns<double> wide;
        Columns<float> narrow;
        std::vector<float> expected;
        Eigen::Vector3f p = random.point(2);
        for (std::uint32_t i = 1000 + random.below(40); i > 0; --i) {
            p += random.point(step);
            wide.add(p.x(), p.y(), p.z());
            narrow.add(p.x(), p.y(), p.z());
            expected.push_back(plain::noise(p.x(), p.y(), p.z()));
        }
        on_every_target([&] {
            EXPECT_EQ(wide.batch(), expected);
            EXPECT_EQ(narrow.batch(), expected);
        });
    }
}

TEST(Noise, FloatBatchesEqualTheModelAtEveryMagnitude) {
    Columns<float> points;
    std::vector<float> expected;
    const auto add = [&](float x, float y, float z) {
        points.add(x, y, z);
        expected.push_back(plain::noise(x, y, z));
    };
    for (int exponent = -149; exponent < 128; ++exponent) {
        for (const float mantissa : {1.0F, 1.2345678F, 0x1.fffffep0F, -1.0F, -1.2345678F, -0x1.fffffep0F}) {
            const float v = std::ldexp(mantissa, exponent);
            add(v, 0.3F, 0.7F);
            add(0.3F, v, 0.7F);
            add(0.3F, 0.7F, v);
        }
    }
    on_every_target([&] { EXPECT_EQ(points.batch(), expected); });

    points.x[3] = std::numeric_limits<float>::infinity();
    points.y[20] = float_nan;
    points.z[41] = -points.x[3];
    on_every_target([&] {
        const std::vector<float> out = points.batch();
        for (std::size_t i = 0; i < 64; ++i) EXPECT_EQ(std::isnan(out[i]), i == 3 || i == 20 || i == 41) << i;
    });
}

TEST(Noise, IsNaNOnlyWhereAnArgumentIsNotFinite) {
    Columns<double> points;
    for (int i = 0; i < 40; ++i) points.add(0.3, 1e300, 0.7);
    points.x[3] = infinity;
    points.y[9] = not_a_number;
    points.z[38] = -infinity;
    on_every_target([&] {
        const std::vector<float> out = points.batch();
        for (std::size_t i = 0; i < 40; ++i) {
            EXPECT_TRUE(i == 3 || i == 9 || i == 38 ? std::isnan(out[i]) : out[i] == noise(0.3, 0, 0.7)) << i;
        }
    });
}

TEST(Noise, RefusesColumnsOfDifferentLengths) {
    const std::vector<double> two(2);
    std::vector<float> three(3);
    EXPECT_TRUE(fails(noise(two, two, two, three), ErrorCode::invalid_argument, "2, 2, 2 and 3"));
}

}  // namespace
