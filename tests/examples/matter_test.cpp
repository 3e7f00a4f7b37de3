// The three examples of matter check their own results. This runs them, and looks at what they draw.
#include "tests/support/checks.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/shell.hpp"

namespace {

struct MatterExamples : support::InShell {};

TEST_F(MatterExamples, AcidLeavesTheBars) {
    EXPECT_THAT(output("matter bars"), testing::EndsWith("they weigh four times their volume\n"));
    const support::Picture strip(at("bars.png"));
    const auto is_drawn = [&](const support::Rgb& pixel) { return pixel != strip.pixels[0]; };
    EXPECT_GT(strip.count(3, 4, is_drawn), 1000);
    EXPECT_LT(strip.count(3, 4, is_drawn), strip.count(0, 4, is_drawn) / 2);
}

TEST_F(MatterExamples, ABridgeTurnsRedAndGivesWay) {
    EXPECT_THAT(output("matter bridge"), testing::HasSubstr("with endless strength, it would have stood\n"));
    const support::Picture strip(at("bridge.png"));
    const auto is_hot = [](const support::Rgb& pixel) { return pixel[0] > 80 && pixel[0] > 2 * pixel[1]; };
    EXPECT_EQ(strip.count(0, 4, is_hot), 0);
    EXPECT_GT(strip.count(1, 4, is_hot), 20);
}

TEST_F(MatterExamples, ATreeIsFelledAndShowsItsWood) {
    EXPECT_THAT(output("matter tree"), testing::EndsWith("it falls toward the notch\n"));
    const auto is_wood = [](const support::Rgb& pixel) {
        return pixel[0] > 150 && pixel[0] > 1.3 * pixel[2];
    };
    EXPECT_GT(support::Picture(at("tree.png")).count(3, 4, is_wood), 2000);
    EXPECT_THAT(run("matter tree --strength inf").err, testing::HasSubstr("it breaks"));
}

}  // namespace
