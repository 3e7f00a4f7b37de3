// A fire runs through a crowd. Each runner burns away at its own pace, and all of them draw one flipbook.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "examples/studio/runner.hpp"
#include "src/tool/formats.hpp"
#include "src/tool/preview/animation.hpp"
#include "src/tool/scene/clips.hpp"
#include "src/tool/terminal.hpp"
#include "view.hpp"

namespace {

using tool::must;

struct Runner {
    Eigen::Vector3f place;
    double catches_at;  // In seconds.
    mordant::SurfaceId surface;
};

mordant::Flipbook get_flipbook(const studio::Asset& asset, const std::optional<std::string>& path,
                               tool::Sources& sources) {
    const mordant::Solid solid = must(mordant::Solid::build(asset.model.view()));
    if (path) {
        const std::string file(sources.read(*path));
        return must(mordant::Flipbook::load(solid, std::as_bytes(std::span{file})));
    }
    const mordant::Pattern pattern = must(mordant::fit_pattern(asset.model.view()));
    return must(mordant::Flipbook::bake(solid, pattern));
}

/// In a square of ranks. The fire comes from the left.
std::vector<Runner> muster(mordant::Kit& kit, const mordant::Flipbook& book, std::uint32_t count,
                           float spacing) {
    const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(count)));
    std::vector<Runner> runners;
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t rank = i / side;
        const Eigen::Vector3f at(static_cast<float>(i % side), 0, static_cast<float>(rank));
        const Eigen::Vector3f middle = Eigen::Vector3f(1, 0, 1) * static_cast<float>(side - 1) / 2;
        runners.push_back({spacing * (at - middle), (2 * at.x() + at.z() / 2) / static_cast<float>(side),
                           must(kit.add(book))});
    }
    return runners;
}

tool::Frames burn(studio::Asset& asset, const tool::Clip& clip, const mordant::Flipbook& book,
                  std::uint32_t count) {
    constexpr std::size_t strides = 5;
    const float spacing = 0.9F * asset.bounds.sizes().maxCoeff();
    mordant::Kit kit;
    const std::vector runners = muster(kit, book, count, spacing);
    const crowd::View view(asset, asset.play(clip, 0).skins, book);
    tool::Frames frames;
    for (int frame = 0, gone = 0; std::cmp_less(gone, count); ++frame) {
        const double now = frame / 60.0;
        for (const Runner& runner : runners) {
            if (now < runner.catches_at || kit.progress(runner.surface) != 0) continue;
            const auto remove = [&kit, &gone, surface = runner.surface] {
                kit.destroy(surface);
                ++gone;
            };
            must(kit.play(runner.surface, 3, {.on_done = remove}));
        }
        must(kit.step(1 / 60.0));
        if (frame != 70 && frame != 170) continue;

        view.start(spacing * (0.5F * std::sqrt(static_cast<float>(count)) + 1));
        for (std::size_t stride = 0; stride < strides; ++stride) {
            crowd::View::set_pose(asset.play(clip, now + 0.13 * static_cast<double>(stride)).matrices);
            for (std::size_t i = stride; i < runners.size(); i += strides) {
                if (const std::optional progress = kit.progress(runners[i].surface))
                    view.draw(runners[i].place, book.draws(*progress));
            }
        }
        frames.push_back(view.finish());
    }
    return frames;
}

}  // namespace

int main(int argc, char** argv) try {
    CLI::App app{"Burns a crowd of skinned runners away, and renders two moments of that."};
    app.option_defaults()->always_capture_default();
    std::optional<std::string> model;
    std::optional<std::string> baked;
    std::string picture = "crowd.png";
    std::string clip = "0";
    std::uint32_t count = 200;
    app.add_option("model", model, "One of your own, with an animation and y up");
    app.add_option("-o", picture, "The PNG to write");
    app.add_option("--clip", clip, "The animation, by name or number");
    app.add_option("--count", count, "Of the runners")->check(CLI::Range(1U, 10'000U));
    app.add_option("--flipbook", baked, "One that `mordant bake` made of the model, with one inside")
        ->check(CLI::ExistingFile);
    CLI11_PARSE(app, argc, argv);

    tool::Sources sources;
    studio::Asset asset(model ? tool::read_scene(*model, sources) : studio::make_runner());
    if (asset.scene.clips.empty()) throw std::runtime_error("the model has no animation to play");
    const mordant::Flipbook book = get_flipbook(asset, baked, sources);
    tool::Output output(picture, sources);
    output.commit(tool::encode_png_strip(burn(asset, tool::find_clip(asset.scene, clip), book, count),
                                         crowd::View::size));
    fmt::print("{} runners burnt away, from one upload of {} vertices and {} indices\n", count,
               book.vertices().size(), book.indices().size());
    return 0;
} catch (const std::exception& error) {
    std::cerr << "crowd: " << error.what() << '\n';
    return 1;
}
