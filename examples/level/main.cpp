// Throws grenades into a level that is one solid, and renders what is left.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "battle.hpp"
#include "src/tool/formats.hpp"
#include "src/tool/terminal.hpp"

namespace {

struct Options {
    std::optional<std::string> model;
    std::string picture = "level.png";
    int grenades = 100;
    float radius = 0.9F;
    double cell = 0.1;
    float zoom = 1;
};

void report(const char* when, const level::Battle& battle, const level::View& view) {
    const mordant::Carving& carving = battle.carving();
    fmt::print("{}: {} objects damaged, {} pieces, {} triangles, {:.1f} MB\n", when, view.damaged_count(),
               battle.pieces().size(), tool::must(carving.to_mesh()).whole().indices.size() / 3,
               static_cast<double>(carving.memory() + carving.solid().memory()) / 1e6);
}

void play(const Options& options) {
    tool::Sources sources;
    const tool::Scene scene = options.model ? tool::read_scene(*options.model, sources) : level::make_rooms();
    tool::Output output(options.picture, sources);
    const level::Level level(scene);
    fmt::print("level: {} objects of {} modules\n", level.objects.size(), level.modules.size());
    level::View view(scene, level);
    level::Battle battle(level, view, options.cell);
    report("at rest", battle, view);

    for (int bursts = 0, throws = 0; bursts < options.grenades && throws / 10 < options.grenades; ++throws)
        bursts += battle.throw_grenade(options.radius) ? 1 : 0;
    battle.wait(3);
    report("after", battle, view);
    std::vector seconds(battle.seconds().begin(), battle.seconds().end());
    std::ranges::sort(seconds);
    if (!seconds.empty())
        fmt::print("bursts: {} with colliders and uploads, at a median of {:.1f} ms\n", seconds.size(),
                   1e3 * seconds[seconds.size() / 2]);
    const double agreement = battle.check_colliders();
    fmt::print("colliders: {:.1f} of 100 rays stop where the drawing does\n", 100 * agreement);

    const Eigen::Vector3f target =
        level.bounds.center() - Eigen::Vector3f(0, level.bounds.sizes().y() / 2, 0);
    const Eigen::Vector3f eye =
        target + Eigen::Vector3f(-0.35F, 0.85F, 0.9F) * level.bounds.diagonal().norm() / options.zoom;
    output.commit(tool::encode_png(view.draw(eye, target, battle.pieces())));
    if (agreement < 0.97) throw std::runtime_error("the colliders do not follow the drawing");
}

}  // namespace

int main(int argc, char** argv) try {
    CLI::App app{"Grenades in a level that is one solid, on OpenGL and Bullet. Lengths are in metres."};
    app.option_defaults()->always_capture_default();
    Options options;
    app.add_option("model", options.model, "A level of your own");
    app.add_option("-o", options.picture, "The PNG to write");
    app.add_option("--grenades", options.grenades)->check(CLI::NonNegativeNumber);
    app.add_option("--radius", options.radius, "Of a burst")->check(CLI::PositiveNumber);
    app.add_option("--cell", options.cell)->check(CLI::PositiveNumber);
    app.add_option("--zoom", options.zoom, "On the middle of the level")->check(CLI::PositiveNumber);
    CLI11_PARSE(app, argc, argv);
    play(options);
    return 0;
} catch (const std::exception& error) {
    std::cerr << "level: " << error.what() << '\n';
    return 1;
}
