#include <gif_lib.h>
#include <stb_image_write.h>

#include <cstring>

#include "tests/support/checks.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/shell.hpp"

namespace {

using namespace support;
using testing::HasSubstr;

class Preview : public InShell {
protected:
    Preview() { std::filesystem::copy(MORDANT_SOURCE_DIR "/tests/tool/inputs", at("")); }

    void edit(const std::string& name, const std::string& from, const std::string& to) const {
        std::string text = read(name);
        write(name, text.replace(text.find(from), from.size(), to));
    }

    /// The value follows the property's three strings of type and flags, and the letter I.
    void set_fbx_integer(const std::string& name, const std::string& property, std::int32_t value) const {
        using std::string_literals::operator""s;
        const std::string start = property + "S\3\0\0\0intS\7\0\0\0IntegerS\0\0\0\0I"s;
        std::string bytes = read(name);
        ASSERT_NE(bytes.find(start), std::string::npos);
        std::memcpy(&bytes[bytes.find(start) + start.size()], &value, sizeof value);
        write(name, bytes);
    }

    /// Which of red and green cover much of the whole model.
    std::string colours_of(const std::string& arguments) const {
        output("mordant preview -o out.png " + arguments);
        const Picture strip(at("out.png"));
        const auto has = [&](std::size_t channel) {
            return strip.count(0, 5, [&](Rgb pixel) {
                return pixel[channel] > 100 && pixel[1 - channel] < 60;
            }) > 3000;
        };
        return std::string(has(0) ? "red" : "").append(has(1) ? "green" : "");
    }
};

TEST_F(Preview, HonoursTextureTransformsUvSetsAndWrapModes) {
    EXPECT_EQ(colours_of("uv_ushort.gltf"), "redgreen");
    EXPECT_EQ(colours_of("space_in_uri.gltf"), "redgreen");
    EXPECT_EQ(colours_of("second_uv.gltf"), "green");
    EXPECT_EQ(colours_of("texture_transform.gltf"), "green");
    edit("texture_transform.gltf", "\"scale\"", R"("rotation": 3.14159, "scale")");
    EXPECT_EQ(colours_of("texture_transform.gltf"), "red");
    EXPECT_EQ(colours_of("clamp.gltf"), "green");
    edit("clamp.gltf", "33071", "10497");
    EXPECT_EQ(colours_of("clamp.gltf"), "red");
    edit("clamp.gltf", "10497", "33648");
    EXPECT_EQ(colours_of("clamp.gltf"), "green");
    write("tga.mtl", "newmtl m\nmap_Kd -o 0.75 0 red_green.png\n");
    EXPECT_EQ(colours_of("tga.obj"), "green");
}

TEST_F(Preview, ASolidShowsItsInsideItsCarvesAndAGlowAlongItsRims) {
    const auto counts = [&](const std::string& flags, auto is_counted) {
        output("mordant preview box --solid --inside 0000ff -o out.png " + flags);
        const Picture strip(at("out.png"));
        return std::pair{strip.count(0, 5, is_counted), strip.count(2, 5, is_counted)};
    };
    const auto is_inside = [](Rgb pixel) { return pixel[2] > 80 && pixel[0] < 10; };
    const auto is_ember = [](Rgb pixel) { return pixel[0] > 200 && pixel[2] < 120; };
    using testing::Gt;
    using testing::Pair;
    EXPECT_THAT(counts("", is_inside), Pair(0, Gt(2000)));
    EXPECT_THAT(counts("--carve 0,4,0,2", is_inside), Pair(Gt(300), Gt(2000)));
    EXPECT_THAT(counts("", is_ember), Pair(0, Gt(1000)));
    EXPECT_THAT(counts("--glow 0", is_ember), Pair(0, 0));
}

TEST_F(Preview, AColourLooksTheSameFromTheFlagAndFromEveryFormat) {
    const auto brightest_red = [&](const std::string& arguments) {
        output("mordant preview --glow 0 -o out.png " + arguments);
        int brightest = 0;
        const Picture strip(at("out.png"));
        for (const Rgb& pixel : strip.pixels) {
            if (pixel[1] == 0) brightest = std::max<int>(brightest, pixel[0]);
        }
        return brightest;
    };
    const std::string flags = " --solid --cell 0.1 --carve 1,1,1,1 --inside 800000";
    EXPECT_NEAR(brightest_red("cube.obj" + flags), 128, 4);
    EXPECT_NEAR(brightest_red("white_colours.gltf" + flags), 128, 4);
    for (const std::string file : {"out.glb", "out.fbx", "out.obj", "out.ply"}) {
        output(std::string("mordant erode cube.obj -o ").append(file).append(flags));
        EXPECT_NEAR(brightest_red(file), 128, 4) << file;
    }
}

/// A slice frees the top of the wall, which stays where it is without anchors.
TEST_F(Preview, ASolidWithAnchorsShowsItsDebrisFalling) {
    std::string slice;
    for (int x = -7; x <= 7; ++x) slice += " --carve " + std::to_string(x) + ",3,0,1.3";
    const auto height_of_middle = [&](const std::string& flags, std::size_t stage) {
        output("mordant preview box --solid --noise-scale 0 --bias 0.001,0,0 -o out.png" + slice + flags);
        const Picture strip(at("out.png"));
        std::size_t top = 0;
        while (top < 300 && strip.pixels[top * 1500 + stage * 300 + 200] == strip.pixels[0]) ++top;
        return 300 - top;
    };
    const std::size_t standing = height_of_middle("", 1);
    EXPECT_EQ(height_of_middle(" --anchor-below 0", 0), standing);
    EXPECT_LT(height_of_middle(" --anchor-below 0", 1), standing - 40);
}

TEST_F(Preview, TheLoadGoesFromBlueAtTheTopToYellowAtTheFootOfAWeakWall) {
    const auto counts = [&](const std::string& strength) {
        output("mordant preview box --solid --anchor-below 0 --load -o out.png --matter strength=" +
               strength);
        const Picture strip(at("out.png"));
        return std::pair{
            strip.count(0, 5, [](Rgb pixel) { return pixel[2] > 80 && pixel[2] > pixel[1]; }),
            strip.count(0, 5, [](Rgb pixel) { return pixel[0] > 80 && pixel[0] > 2 * pixel[2]; })};
    };
    const auto [all, none] = counts("1000");
    const auto [blue, yellow] = counts("15");
    EXPECT_EQ(none, 0);
    EXPECT_THAT(blue, testing::AllOf(testing::Gt(all / 8), testing::Lt(all / 2)));
    EXPECT_GT(yellow, all / 8);
}

TEST_F(Preview, EmbersTakeTheirColoursFromTheTexture) {
    const auto colours = [&](const std::string& flags) {
        output("mordant preview space_in_uri.gltf --solid --glow 0 --noise-scale 0 -o out.png " + flags);
        const Picture strip(at("out.png"));
        const auto count = [&](std::size_t channel) {
            return strip.count(3, 5,
                               [&](Rgb pixel) { return pixel[channel] > 70 && pixel[1 - channel] < 30; });
        };
        return std::pair{count(0), count(1)};
    };
    // At this stage all of one half has gone, so its colour is only in the air.
    EXPECT_EQ(colours("--bias 1,0,0").first, 0);
    EXPECT_GT(colours("--bias 1,0,0 --embers 100").first, 100);
    EXPECT_EQ(colours("--bias -1,0,0").second, 0);
    EXPECT_GT(colours("--bias -1,0,0 --embers 100").second, 100);
}

TEST_F(Preview, PlaysAClipByNameOrNumberOnAShellOrASolid) {
    const auto strip = [&](const std::string& flags) {
        output("mordant preview two_clips.gltf -o out.png " + flags);
        return Picture(at("out.png")).pixels;
    };
    for (const std::string kind : {"", "--solid --embers 0 "}) {
        const std::vector first = strip(kind + "--clip 0");
        EXPECT_TRUE(first != strip(kind) && first != strip(kind + "--clip 1"));
        EXPECT_TRUE(first == strip(kind + "--clip right"));
    }
    EXPECT_THAT(run("mordant preview two_clips.gltf --clip dance -o out.png").err,
                HasSubstr("no clip is named \"dance\"; the model has "));
    EXPECT_THAT(run("mordant preview box --clip 0 -o out.png").err, HasSubstr("the model has none"));
}

TEST_F(Preview, ShrinksATextureThatIsTooWideAndNamesOneThatIsDamaged) {
    const std::vector<Rgb> row(70'000, Rgb{255, 0, 0});
    ASSERT_NE(stbi_write_png(at("red green.png").c_str(), 70'000, 1, 3, row.data(), 0), 0);
    EXPECT_EQ(colours_of("space_in_uri.gltf"), "red");
    write("red green.png", "not a picture");
    EXPECT_THAT(run("mordant preview space_in_uri.gltf -o out.png").err,
                HasSubstr("cannot decode red green.png"));
}

TEST_F(Preview, StandsAModelOnTheUpAxisOfTheFlagOrOfItsFile) {
    const auto first_stage = [&](const std::string& arguments) {
        output("mordant preview -o out.png " + arguments);
        const Picture strip(at("out.png"));
        std::vector<bool> is_covered;
        for (std::size_t i = 0; i < strip.pixels.size(); ++i) {
            if (i % 1500 < 300) is_covered.push_back(strip.pixels[i] != strip.pixels[0]);
        }
        return is_covered;
    };
    const std::string faces = "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n";
    write("y_up.obj", "v -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\nv 0 6 0\n" + faces);
    write("x_down.obj", "v 0 -1 1\nv 0 1 1\nv 0 1 -1\nv 0 -1 -1\nv -6 0 0\n" + faces);
    output("mordant erode z_up.obj --progress 0 -o z_up.fbx");
    set_fbx_integer("z_up.fbx", "UpAxis", 2);
    set_fbx_integer("z_up.fbx", "FrontAxis", 1);
    set_fbx_integer("z_up.fbx", "FrontAxisSign", -1);
    const std::vector<bool> upright = first_stage("y_up.obj");
    EXPECT_NE(first_stage("z_up.obj"), upright);
    for (const char* arguments : {"z_up.obj --up z", "x_down.obj --up -x", "z_up.fbx"})
        EXPECT_TRUE(first_stage(arguments) == upright) << arguments;
}

TEST_F(Preview, ShowsAGlowingEdgeOnlyWhileEroding) {
    output("mordant preview box -o lit.png && mordant preview box --glow 0 -o unlit.png");
    const auto glows = [](Rgb pixel) { return pixel[0] > 230 && pixel[2] < 130; };
    EXPECT_EQ(Picture(at("lit.png")).count(0, 5, glows), 0);
    EXPECT_GT(Picture(at("lit.png")).count(2, 5, glows), 500);
    EXPECT_EQ(Picture(at("unlit.png")).count(2, 5, glows), 0);
}

TEST_F(Preview, ShowsAStripThatErodes) {
    output("mordant preview box -o strip.png");
    const Picture strip(at("strip.png"));
    const auto covered = [&](int stage) {
        return strip.count(stage, 5, [&](Rgb pixel) { return pixel != strip.pixels[0]; });
    };
    EXPECT_GT(covered(0), 300 * 300 / 3);
    for (int stage = 1; stage < 5; ++stage) EXPECT_LT(covered(stage), covered(stage - 1));
    EXPECT_GT(covered(4), 0);
}

TEST_F(Preview, ShowsBackFaces) {
    write("away.obj", "v 0 0 0\nv 0 1 0\nv 1 0 0\nf 1 2 3\n");
    output("mordant preview away.obj -o strip.png");
    const Picture strip(at("strip.png"));
    EXPECT_GT(strip.count(0, 5, [](Rgb pixel) { return pixel[0] > 60; }), 300 * 300 / 4);
}

TEST_F(Preview, ShowsALoopThatErodesAndKnitsBack) {
    output("mordant preview box -o loop.gif");
    GifFileType* gif = DGifOpenFileName(at("loop.gif").c_str(), nullptr);
    ASSERT_TRUE(gif != nullptr && DGifSlurp(gif) == GIF_OK);
    std::vector<GifByteType> shown(std::size_t{400} * 400);
    std::vector<std::ptrdiff_t> background;
    for (const SavedImage& frame : std::span{gif->SavedImages, static_cast<std::size_t>(gif->ImageCount)}) {
        for (std::size_t i = 0; i < shown.size(); ++i)
            shown[i] = frame.RasterBits[i] == 255 ? shown[i] : frame.RasterBits[i];
        background.push_back(std::ranges::count(shown, shown[0]));
    }
    DGifCloseFile(gif, nullptr);
    ASSERT_EQ(background.size(), 80U);
    EXPECT_LT(background[0], background[20]);
    EXPECT_EQ(background[40], 400 * 400);
    EXPECT_EQ(background[60], background[20]);
}

TEST_F(Preview, ShowsProgressOnATerminal) {
    EXPECT_THAT(output("script -qec 'mordant preview box -o strip.png' /dev/null"),
                HasSubstr("rendering... 60%"));
}

}  // namespace
