// What happens when the acid wall plays by itself, from its log and from its pictures.
#include <sstream>

#include "tests/support/checks.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/shell.hpp"

namespace {

using namespace support;
using testing::ElementsAre;

class AcidWall : public InShell {
protected:
    /// The rest of the line that starts so.
    std::string line(const std::string& start) const {
        const std::size_t at = log_.find(start);
        if (at == std::string::npos) raise("no \"" + start + "\" in:\n" + log_);
        return log_.substr(at + start.size(), log_.find('\n', at) - at - start.size());
    }

    std::vector<double> numbers(const std::string& start) const {
        std::vector<double> found;
        std::istringstream words(line(start));
        for (std::string word; words >> word;) {
            if (word.find_first_of("-0123456789") == 0) found.push_back(std::stod(word));
        }
        return found;
    }

    Picture picture(const std::string& name) const { return Picture(at("frames/" + name + ".png")); }

    /// In the middle fifth of a picture, which is where the doorway is.
    template <class Match>
    int in_doorway(const std::string& name, const Match& match) const {
        return picture(name).count(2, 5, match);
    }

    void expect_true_pictures() const {
        const auto is_acid = [](const Rgb& pixel) {
            return pixel[1] > 130 && pixel[1] > pixel[0] + 25 && pixel[2] < 110;
        };
        const auto is_sky = [](const Rgb& pixel) { return pixel[2] > 200 && pixel[0] < 150; };
        const auto is_brick = [](const Rgb& pixel) {
            return pixel[0] > 170 && pixel[1] > 150 && pixel[0] > pixel[2] + 10;
        };
        const auto is_shadow = [](const Rgb& pixel) {
            return pixel[0] < 70 && pixel[2] > 55 && pixel[1] < 70;
        };
        const auto is_walker = [](const Rgb& pixel) { return pixel[0] > 150 && pixel[1] < 80; };
        EXPECT_EQ(picture("00_whole").count(0, 1, is_acid), 0);
        EXPECT_GT(picture("02_hole").count(3, 5, is_acid), 800);
        EXPECT_GT(picture("02_hole").count(3, 5, is_sky), picture("01_dent").count(3, 5, is_sky) + 100);
        EXPECT_GT(in_doorway("04_cutting", is_acid), 4000);
        EXPECT_GT(in_doorway("05_falling", is_brick), in_doorway("06_fallen", is_brick) + 3000);
        EXPECT_GT(in_doorway("06_fallen", is_shadow), in_doorway("00_whole", is_shadow) + 2000);
        EXPECT_GT(in_doorway("07_walking", is_walker), 1500);
        EXPECT_EQ(picture("09_healed").count(0, 1, is_acid), 0);
        EXPECT_NEAR(in_doorway("09_healed", is_brick), in_doorway("00_whole", is_brick), 100);
        EXPECT_NEAR(in_doorway("10_loaded", is_sky), in_doorway("06_fallen", is_sky), 10);
    }

private:
    std::string log_ = output("acid_wall --frames frames");
};

TEST_F(AcidWall, ADoorwayIsCutFallsIsWalkedThroughAndHeals) {
    const std::vector whole = numbers("whole:");
    ASSERT_THAT(whole, ElementsAre(5, testing::Ge(40), testing::Gt(50)));

    const std::vector depths = numbers("hole: splashes");
    EXPECT_THAT(depths.size(), testing::AllOf(testing::Gt(5U), testing::Lt(20U)));
    EXPECT_TRUE(std::ranges::is_sorted(depths, std::greater{}));
    EXPECT_LT(depths.back(), -0.1);

    const std::vector door = numbers("doorway: chunks");
    ASSERT_THAT(door, ElementsAre(1, testing::Gt(4), testing::DoubleNear(door.at(1), 0.2)));
    EXPECT_THAT(numbers("chunk:"), ElementsAre(testing::Lt(0.6), testing::Lt(0.1)));
    EXPECT_THAT(numbers("spray:"),
                ElementsAre(testing::Gt(100), testing::Lt(whole[1] / 8), testing::Lt(whole[1] / 8)));

    EXPECT_GT(numbers("walker before the cut:").at(0), 0.7);
    EXPECT_LT(numbers("walker through the doorway:").at(0), -1);
    EXPECT_LT(numbers("walker after the healing:").at(0), -0.7);
    EXPECT_THAT(numbers("healed:"), ElementsAre(whole[2], 0));
    EXPECT_THAT(line("saved:"), testing::EndsWith(line("loaded:")));
    expect_true_pictures();
}

}  // namespace
