#include "tests/support/checks.hpp"
#include "tests/support/shell.hpp"

namespace {

using Examples = support::InShell;
using testing::HasSubstr;

TEST_F(Examples, TheReadmeShowsTheFirstWallAsItIsCompiled) {
    EXPECT_THAT(read(MORDANT_SOURCE_DIR "/README.md"),
                HasSubstr("```cpp\n" + read(MORDANT_SOURCE_DIR "/examples/first_wall.cpp") + "```"));
    EXPECT_THAT(output("first_wall"),
                testing::MatchesRegex("[1-9][0-9] tiles to upload, and a volume of 8[34][.0-9]*\n"));
}

TEST_F(Examples, TheQuickStartDrawsHalfABox) {
    EXPECT_EQ(output("quick_start"), "draw 288 indices from 0\n");
}

TEST_F(Examples, ASprayedWallIsTwoDraws) {
    EXPECT_THAT(output("solid_upload"),
                testing::MatchesRegex("draw [1-9][0-9]+ indices with the wall's material\n"
                                      "draw [1-9][0-9]+ indices with the inside's material\n"));
}

TEST_F(Examples, TheEnemyBurnsFromWhereItsBentArmWasHit) {
    const std::string log = output("burning_enemy");
    EXPECT_THAT(log, testing::StartsWith(
                         "wounded 2.5 along the arm\n32 embers, and the hand is gone, the shoulder there\n"));
    EXPECT_THAT(
        log, testing::EndsWith("the shoulder there\n32 embers, and the hand is gone, the shoulder gone\n"));
}

TEST_F(Examples, TheCratesMeltEachAtItsOwnPace) {
    EXPECT_THAT(output("melting_crates"),
                testing::MatchesRegex("1 gone, 0 tiles to upload\n1 gone, [1-9][0-9]* tiles to upload\n"
                                      "0.444444 gone, [1-9][0-9]* tiles to upload\n"
                                      "0.25 gone, [1-9][0-9]* tiles to upload\n"));
}

TEST_F(Examples, TheLateJoinerStaysInStep) {
    EXPECT_THAT(output("late_joiner"),
                testing::MatchesRegex("in step after a snapshot of [1-9][0-9]{3,4} bytes\n"));
}

TEST_F(Examples, TheCrateServerRebuildsOnceAWindowRejectsNonsenseAndWritesAFence) {
    const std::string log = output("crate_server fence.obj");
    for (const char* line :
         {"0.00s updated  Crate 1: Blocks = 1\n0.00s built    Crate 1: 1 blocks\n",
          "1 blocks\n0.25s updated  Crate 1: Blocks = 8\n", "0.75s built    Crate 1: 16 blocks\n-- player 2",
          R"(rejected Crate 2: parameter "Admin\x0a\x1b[2J" is unknown)", "\"Seed\" is infinite",
          "removed  Crate 3", "built    Fence 4: 9 blocks"}) {
        EXPECT_THAT(log, HasSubstr(line));
    }
    EXPECT_THAT(log, testing::Not(HasSubstr("updated  Crate 2")));
    const auto faces = std::ranges::count(output("mordant ranks fence.obj"), '\n') - 1;
    EXPECT_THAT(log, HasSubstr("wrote fence.obj with " + std::to_string(faces) + " of "));
}

TEST_F(Examples, RaysPassThroughHolesAndHitAgainAfterAKnit) {
    const std::string log = output("raycast | grep rays");
    std::vector<int> hits;
    std::istringstream lines(log);
    for (std::string word; lines >> word >> word >> word;) {
        int shadows = 0;
        lines >> hits.emplace_back() >> word >> word >> shadows >> word >> word >> word;
        EXPECT_EQ(shadows, hits.back());
    }
    EXPECT_THAT(hits, testing::ElementsAre(720, testing::AllOf(testing::Gt(380), testing::Lt(490)), 0, 720));
}

TEST_F(Examples, ABindRunsOnAPlainThreadPool) {
    EXPECT_THAT(output("thread_pool"),
                testing::MatchesRegex("ranked 120000 faces in [1-9][0-9]+ jobs, and kept 44 bytes for each\n"
                                      "carved a hole in [1-9][0-9]+ jobs\n"));
}

TEST_F(Examples, AShotInCTakesABallOutOfTheWall) {
    EXPECT_THAT(
        output("solid_in_c"),
        testing::MatchesRegex("(tile [0-9]+ has [1-9][0-9]* indices\n)+a volume of 6\\.[4-8] went\n"));
}

TEST_F(Examples, PlainCPlaysToTheEnd) {
    EXPECT_THAT(output("plain_c"),
                testing::MatchesRegex("(248 faces went, from face [0-9]+ on\ndraw (2232|1488|744) indices "
                                      "from 0\n){3}248 faces went.*; done\n"));
}

}  // namespace
