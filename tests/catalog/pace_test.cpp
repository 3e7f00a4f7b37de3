#include <numeric>

#include "tests/support/checks.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/plain_model.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(Pace, ProgressIsTheShareOfAreaGoneToWithinHalfAFace) {
    Random random(70);
    for (const std::uint32_t faces : {1U, 9U, 700U}) {
        const Mesh mesh = scene(random, faces);
        const std::vector<double> areas = plain::areas(mesh.view());
        const double total = std::accumulate(areas.begin(), areas.end(), 0.0);
        Surface surface{must(Catalog::build(mesh.view(), {}, {.pace = Pace::area}))};
        EXPECT_TRUE(std::ranges::equal(surface.catalog().faces(), must(Catalog::build(mesh.view())).faces()));
        for (int step = 0; step < 200; ++step) {
            const double progress = random.between(0, 1);
            must(surface.set_progress(progress));
            if (step % 20 == 19)
                must(surface.set_catalog(
                    must(surface.catalog().hit(surface.gone_count(), Source::point(random.point(9))))));
            double gone = 0;
            for (std::uint32_t face = 0; face < faces; ++face) {
                ASSERT_EQ(surface.is_present(face), surface.catalog().rank(face) >= progress);
                if (!surface.is_present(face)) gone += areas[face];
            }
            ASSERT_NEAR(gone, progress * total, std::ranges::max(areas) / 2 + 1e-9 * total);
        }
    }
}

TEST(Pace, FacesOfNoAreaStillGoBetweenZeroAndOne) {
    const std::vector<Eigen::Vector3f> positions{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    for (const std::vector<std::uint32_t>& indices :
         {std::vector{0U, 0U, 0U, 0U, 1U, 2U, 1U, 1U, 1U}, std::vector(9, 0U)}) {
        Surface surface{must(Catalog::build({.positions = positions, .indices = indices}, {},
                                            {.scores = std::array{1.0, 2.0, 3.0}, .pace = Pace::area}))};
        EXPECT_EQ(must(surface.set_progress(0)).size(), 0U);
        EXPECT_EQ(must(surface.set_progress(0.4)).size(), 1U);
        EXPECT_EQ(must(surface.set_progress(1)).size(), 2U);
    }
}

}  // namespace
