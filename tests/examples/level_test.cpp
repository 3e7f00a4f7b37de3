// What the level example reports, and what it draws.
#include <regex>

#include "tests/support/checks.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/shell.hpp"

namespace {

using LevelExample = support::InShell;

TEST_F(LevelExample, GrenadesDamageSomeObjectsAndBulletKeepsUp) {
    const std::string log = output("level --grenades 40 -o after.png");
    std::smatch found;
    ASSERT_TRUE(std::regex_search(
        log, found,
        std::regex("after: (\\d+) objects damaged, (\\d+) pieces[^]*bursts: 40 [^]*colliders: (\\S+) of")))
        << log;
    EXPECT_THAT(log,
                testing::StartsWith(
                    "level: 151 objects of 5 modules\nat rest: 0 objects damaged, 0 pieces, 5796 triangles"));
    EXPECT_THAT(std::stoi(found[1]), testing::AllOf(testing::Gt(30), testing::Lt(120)));
    EXPECT_GT(std::stod(found[3]), 99);

    output("level --grenades 0 -o before.png");
    const auto count = [&](const char* name, const auto& match) {
        return support::Picture(at(name)).count(0, 1, match);
    };
    const auto is_inside = [](const support::Rgb& pixel) {
        return pixel[0] > 150 && pixel[0] > pixel[1] + 55 && pixel[2] > 65;
    };
    const auto is_sky = [](const support::Rgb& pixel) { return pixel[0] < 25 && pixel[2] < 40; };
    EXPECT_GT(count("after.png", is_inside), 3000 + count("before.png", is_inside));
    EXPECT_THAT(count("after.png", is_sky) - count("before.png", is_sky),
                testing::AllOf(testing::Gt(500), testing::Lt(20'000)));
}

TEST_F(LevelExample, TakesAModelAndNamesOneThatIsMissing) {
    EXPECT_THAT(output("level " MORDANT_SOURCE_DIR "/examples/wall/wall.obj --grenades 2"),
                testing::StartsWith("level: 1 objects of 1 modules"));
    EXPECT_THAT(listing(), testing::ElementsAre("level.png"));
    const Run missing = run("level nowhere.glb");
    EXPECT_EQ(missing.status, 1);
    EXPECT_THAT(missing.err, testing::HasSubstr("nowhere.glb"));
}

}  // namespace
