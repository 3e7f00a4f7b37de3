// A server on a simulated clock, which prints its events. It ends by eroding a fence into a mesh file.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <limits>
#include <mordant/mordant.hpp>
#include <mordant/procedural/procedural.hpp>

#include "src/tool/files/text.hpp"
#include "src/tool/formats.hpp"
#include "src/tool/terminal.hpp"

namespace {

using namespace mordant::procedural;
using tool::must;

void print(double now, const Event& event) {
    constexpr std::array kinds{"spawned", "updated", "rejected", "built", "failed", "removed"};
    std::string detail = event.reason;
    for (const auto& [name, value] : event.batch) detail += fmt::format("{} = {}", name, value.as<double>());
    if (event.kind == EventKind::built) detail = fmt::format("{} blocks", event.model.geometry().size());
    fmt::print("{:.2f}s {:8} {} {}{}{}\n", now, kinds.at(static_cast<std::size_t>(event.kind)),
               event.model.archetype().name, event.model.id(), detail.empty() ? "" : ": ", detail);
}

void write_present_faces(const Mesh& mesh, const mordant::Surface& surface, const std::string& path) {
    tool::Column positions{3};
    tool::Column colours{3};
    for (const Eigen::Vector3f& position : mesh.positions)
        positions.values.insert(positions.values.end(), position.begin(), position.end());
    for (const Colour& colour : mesh.colours)
        colours.values.insert(colours.values.end(),
                              {colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0});
    tool::Vertices vertices;
    vertices.put(tool::Role::position, positions);
    vertices.put(tool::Role::colour, colours);
    std::vector<std::uint32_t> present;
    for (const mordant::Triangle& face : surface.catalog().triangles().subspan(surface.gone_count())) {
        present.insert(present.end(), face.begin(), face.end());
    }
    const tool::Sources none;
    tool::Output output(path, none);
    tool::write_scene(tool::scene_of("fence", vertices, present, {.is_implied = true}), output);
    fmt::print("wrote {} with {} of {} faces\n", tool::plain_text(path), present.size() / 3,
               mesh.indices.size() / 3);
}

void serve(const std::string& output) {
    double now = 0;
    const auto clock = [&] { return now; };
    const Archetype paddock{
        .name = "Fence",
        .generator = fence(),
        .defaults = {{"Posts", 6}, {"Style", "Solid"}},
        .rules = {{"Posts", {.min = 2, .max = 12}}, {"Style", {.one_of = {"Solid", "Gapped"}}}},
        .size = {12, 4, 1}};
    Service service = must(Service::create({crate(), paddock}, {.clock = clock, .stopwatch = clock}));
    must(service.subscribe([&](const Event& event) { print(now, event); }));
    const auto frame = [&] {
        now += 1.0 / 32;
        must(service.tick());
    };

    fmt::print("-- three players join\n");
    std::vector<Model> crates;
    for (const GameId player : {1U, 2U, 3U})
        crates.push_back(must(service.spawn("Crate", {.params = {{"Seed", player}}, .owner = player})));

    fmt::print("-- player 1 drags a slider from 1 to 20, a step each frame\n");
    for (int blocks = 1; blocks <= 32; ++blocks, frame()) {
        if (blocks <= 20) must(crates[0].set("Blocks", blocks));
    }

    fmt::print("-- player 2 sends nonsense\n");
    const Writes nonsense{{"Admin\n\x1b[2J", true},
                          {"Blocks", "many"},
                          {"Jitter", std::numeric_limits<double>::quiet_NaN()},
                          {"BlockColor", Colour{0, std::numeric_limits<float>::quiet_NaN(), 0}},
                          {"Seed", std::numeric_limits<double>::infinity()},
                          {"Blocks", -std::numeric_limits<double>::infinity()}};
    // The subscriber hears of each rejection.
    for (const auto& [name, value] : nonsense) static_cast<void>(crates[1].set(name, value));

    fmt::print("-- player 3 leaves\n");
    service.owner_left(3);

    fmt::print("-- a fence is built and eroded\n");
    const Model model = must(service.spawn("Fence"));
    must(model.wait_for_generation());
    const Mesh mesh = must(to_mesh(model.geometry(), 0.1F));
    mordant::Surface surface{must(mordant::Catalog::build(mesh.view(), {.seed = 7, .noise_scale = 0.8}))};
    must(surface.set_progress(0.3));
    write_present_faces(mesh, surface, output);
}

}  // namespace

int main(int argc, char** argv) try {
    CLI::App app{"Plays out a server of procedural crates, and erodes a fence."};
    std::string output = "fence.ply";
    app.add_option("OUT", output, "The mesh file to write")->capture_default_str();
    CLI11_PARSE(app, argc, argv);
    tool::check_model_destination(output);
    serve(output);
    return 0;
} catch (const std::exception& error) {
    tool::say(error.what());
    return 1;
}
