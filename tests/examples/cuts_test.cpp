// The three examples of cuts check their own results. This runs them, and looks at what they draw.
#include "tests/support/checks.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/shell.hpp"

namespace {

struct CutExamples : support::InShell {
    auto caps_in(const char* picture, int frame, int frames) const {
        return support::Picture(at(picture)).count(frame, frames, [](const support::Rgb& pixel) {
            return pixel[0] > 80 && pixel[0] > 1.9 * pixel[1];
        });
    }
};

TEST_F(CutExamples, ABallRollsThroughADoorway) {
    EXPECT_THAT(output("cuts doorway"), testing::EndsWith("the second ball rolls through\n"));
    EXPECT_EQ(caps_in("doorway.png", 0, 3), 0);
    EXPECT_GT(caps_in("doorway.png", 2, 3), 300);
}

TEST_F(CutExamples, ATowerIsSlicedShatteredAndSaved) {
    EXPECT_THAT(output("cuts tower -o ruin.png"), testing::EndsWith("KB to the same triangles\n"));
    EXPECT_GT(caps_in("ruin.png", 3, 4), 1000);
}

TEST_F(CutExamples, ARunnerLosesAForearm) {
    EXPECT_THAT(output("cuts forearm"), testing::EndsWith("the stump runs on\n"));
    EXPECT_EQ(caps_in("forearm.png", 0, 4), 0);
    EXPECT_GT(caps_in("forearm.png", 3, 4), 50);
    const Run missing = run("cuts forearm --bone tail");
    EXPECT_EQ(missing.status, 1);
    EXPECT_THAT(missing.err, testing::HasSubstr("named tail"));
}

}  // namespace
