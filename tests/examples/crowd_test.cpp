// The tool bakes a flipbook, and the example draws a crowd.
#include "tests/support/checks.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/shell.hpp"

namespace {

struct Crowd : support::InShell {
    /// Of the runners' blue, and of their caps' orange.
    auto pixels_in(const char* name, int frame) const {
        const support::Picture picture(at(name));
        return std::pair{picture.count(frame, 2,
                                       [](const support::Rgb& pixel) {
                                           return pixel[2] > 80 && pixel[2] > 1.3 * pixel[0];
                                       }),
                         picture.count(frame, 2, [](const support::Rgb& pixel) {
                             return pixel[0] > 80 && pixel[0] > 1.9 * pixel[1];
                         })};
    }
};

TEST_F(Crowd, ItBurnsAwayFromOneUpload) {
    EXPECT_THAT(output("crowd --count 30"), testing::StartsWith("30 runners burnt away, from one upload"));
    EXPECT_GT(pixels_in("crowd.png", 0).first, 5000);
    EXPECT_LT(pixels_in("crowd.png", 1).first, pixels_in("crowd.png", 0).first * 3 / 4);
    EXPECT_GT(pixels_in("crowd.png", 1).second, 1000);
}

TEST_F(Crowd, TheToolBakesWhatTheLibraryLoads) {
    write("tent.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n");
    const Run baked =
        run("mordant bake tent.obj -o tent.flipbook --steps 5 --cell 0.5 --noise-scale 0.4 --seed 3 --from "
            "0,0,0 --through-material");
    ASSERT_EQ(baked.status, 0) << baked.err;
    EXPECT_THAT(baked.err, testing::HasSubstr("with 5 steps"));

    const std::vector<Eigen::Vector3f> positions{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {0, 0, 4}};
    const std::vector<std::uint32_t> indices{0, 2, 1, 0, 1, 3, 1, 2, 3, 0, 3, 2};
    const mordant::Solid solid = support::must(mordant::Solid::build({positions, indices}, {.cell = 0.5}));
    const std::array sources{mordant::Source::point({0, 0, 0})};
    const mordant::Flipbook own = support::must(
        mordant::Flipbook::bake(solid, {.seed = 3, .noise_scale = 0.4, .sources = sources}, {5, true}));
    const std::string file = read("tent.flipbook");
    const mordant::Flipbook loaded =
        support::must(mordant::Flipbook::load(solid, std::as_bytes(std::span{file})));
    EXPECT_EQ(support::to_vector(loaded.vertices().positions), support::to_vector(own.vertices().positions));

    EXPECT_THAT(run("crowd --flipbook tent.flipbook").err, testing::HasSubstr("of another mesh"));
    for (const char* flags : {"-o tent.obj", "-o bad.flipbook --steps 0", "-o bad.flipbook --carve 0,0,0,1",
                              "-o bad.flipbook --hit 0,0,0"})
        EXPECT_NE(run(std::string("mordant bake tent.obj ") + flags).status, 0) << flags;
    EXPECT_EQ(listing(), (std::set<std::string>{"tent.flipbook", "tent.obj"}));
}

}  // namespace
