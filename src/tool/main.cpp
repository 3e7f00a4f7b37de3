#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdio>
#include <exception>
#include <new>

#include "src/tool/commands.hpp"
#include "src/tool/cut_flags.hpp"
#include "src/tool/files/text.hpp"
#include "src/tool/matter_flags.hpp"
#include "src/tool/terminal.hpp"

namespace {

// CLI::Range lets NaN through.
CLI::Validator finite() {
    const auto check = [](const std::string& text) {
        double value = 0;
        return CLI::detail::lexical_cast(text, value) && std::isfinite(value)
                   ? ""
                   : tool::plain_text(text) + " is not a finite number";
    };
    return {check, ""};
}

CLI::App* add_command(CLI::App& app, const std::string& name, const std::string& summary,
                      tool::Request& request) {
    CLI::App* command = app.add_subcommand(name, summary);
    command
        ->add_option("IN", request.input, "An OBJ, PLY, STL, glTF or FBX file, or box for the built-in wall")
        ->required();
    const auto number = [&](const char* flag, auto& value, const char* help) {
        return command->add_option(flag, value, help)->check(finite());
    };
    const auto point = [&](const char* flag, auto& value, const char* help) {
        return number(flag, value, help)->delimiter(',')->type_name("X,Y,Z");
    };
    number("--seed", request.seed, "Chooses the pattern")->capture_default_str();
    number("--noise-scale", request.noise_scale, "Noise cells per model unit (default: fitted)");
    number("--octaves", request.octaves, "Layers of finer noise, for a ragged edge")
        ->check(CLI::Range(1U, mordant::max_octaves))
        ->capture_default_str();
    point("--bias", request.bias, "Score per model unit; 0,1,0 erodes from the bottom");
    // One at a time: a list of points would take a fourth number as the start of the next.
    command
        ->add_option_function<tool::Point>(
            "--from", [&request](const tool::Point& at) { request.from.push_back(at); },
            "A point to spread from; may be repeated")
        ->check(finite())
        ->delimiter(',')
        ->type_name("X,Y,Z")
        ->trigger_on_parse();
    number("--spread", request.spread, "How clean the front from those points is")->capture_default_str();
    point("--through", request.through, "A direction along which the holes line up");
    number("--max-edge", request.max_edge, "First split the edges that are longer than this");
    const auto names = [&](const char* flag, std::vector<std::string>& all, const char* help) {
        command->add_option(flag, all, help)->type_name("NAME")->allow_extra_args(false);
    };
    names("--only", request.only, "Erode only this node, mesh or material; may be repeated");
    names("--keep", request.keep, "Spare this node, mesh or material; may be repeated");
    command
        ->add_option("--mask", request.mask,
                     "Resistance painted over the UVs: black erodes first, white last")
        ->type_name("IMAGE");
    command->add_option("--pace", request.pace, "What progress is a share of")
        ->check(CLI::IsMember({"faces", "area"}))
        ->capture_default_str();
    number("--anchor-below", request.anchor_below, "What reaches down to this y holds the rest up");
    CLI::Option* hit =
        point("--hit", request.hit, "A point from which the rest erodes, once --hit-at is reached");
    number("--hit-at", request.hit_at, "The progress at which the hit lands")
        ->check(CLI::Range(0.0, 1.0))
        ->needs(hit)
        ->capture_default_str();
    return command;
}

/// What decides a solid and its progress.
std::array<CLI::Option*, 3> add_shape_flags(CLI::App& command, tool::Request& request) {
    return {
        command.add_option("--cell", request.cell, "The size of a solid's finest detail (default: fitted)")
            ->check(finite()),
        command
            .add_flag("--through-material", request.through_material,
                      "Spread from the --from points along the body, not through the air")
            ->needs("--from"),
        tool::add_matter_flag(command, request)};
}

void add_solid_flags(CLI::App& command, tool::Request& request) {
    CLI::Option* solid =
        command.add_flag("--solid", request.is_solid, "Erode a solid, with smooth rims and an inside");
    for (const char* flag : {"--max-edge", "--mask", "--pace", "--hit", "--hit-at"}) solid->excludes(flag);
    for (CLI::Option* flag : add_shape_flags(command, request)) flag->needs(solid);
    tool::add_cut_flags(command, solid, request);
    tool::add_inside_and_blade_flags(command, solid, request);
}

/// It is always of a solid, and takes no damage.
void add_bake(CLI::App& app, tool::Request& request) {
    CLI::App* bake = add_command(app, "bake", "Write a flipbook of its solid, for crowds", request);
    for (const char* flag : {"--max-edge", "--mask", "--pace", "--hit-at", "--hit"})
        bake->remove_option(bake->get_option(flag));
    bake->add_option("-o,--output", request.output, "A .flipbook file")->required();
    bake->add_option("--steps", request.steps, "From whole to gone")
        ->check(CLI::Range(1U, mordant::max_flipbook_steps))
        ->capture_default_str();
    add_shape_flags(*bake, request);
    bake->callback([&] { tool::bake(request); });
}

int run(int argc, char** argv) {
    CLI::App app{"Erodes a model in Perlin-noise order.", "mordant"};
    app.set_version_flag("--version", TOOL_VERSION);
    app.require_subcommand(1);
    tool::Request request;

    CLI::App* erode = add_command(app, "erode", "Write the eroded model", request);
    erode->add_option("-o,--output", request.output, "An .obj, .ply, .stl, .gltf, .glb or .fbx file")
        ->required();
    erode
        ->add_option("--progress", request.progress,
                     "0 is whole and 1 is gone; required unless something is cut")
        ->check(finite())
        ->check(CLI::Range(0.0, 1.0));
    add_solid_flags(*erode, request);
    erode->add_flag("--pieces", request.writes_pieces, "Write each piece that leaves a solid as a node")
        ->needs("--solid");
    erode->callback([&] {
        if (erode->count("--progress") == 0 && request.brushes.empty() && request.cuts.empty())
            throw CLI::RequiredError("--progress");
        tool::erode(request);
    });

    CLI::App* preview = add_command(app, "preview", "Render it eroding and knitting back", request);
    preview->add_option("-o,--output", request.output, "A .gif, or a .png for a strip of stages")->required();
    preview
        ->add_option("--turn", request.turn, "Degrees to turn the model about its up axis, for the view only")
        ->check(finite());
    preview
        ->add_option("--up", request.up, "The model's up axis, for the view only (default: its file's, or y)")
        ->transform(CLI::IsMember({"x", "y", "z", "-x", "-y", "-z"}, CLI::ignore_case));

    preview
        ->add_option("--glow", request.glow,
                     "The share of progress that glows before it goes; on a solid, 0.1 is half a cell")
        ->check(finite())
        ->check(CLI::Range(0.0, 1.0))
        ->capture_default_str();
    preview->add_option("--clip", request.clip, "An animation to play meanwhile, by name or number")
        ->type_name("NAME");
    add_solid_flags(*preview, request);
    preview
        ->add_option("--embers", request.embers,
                     "The most that leave a solid in a frame (default: 60 with --clip or --through-material)")
        ->check(CLI::Range(0U, 1000U))
        ->needs("--solid");
    preview->add_flag("--load", request.shows_load, "Colour a solid by how near it is to breaking")
        ->needs("--matter");
    preview->callback([&] { tool::preview(request); });

    add_bake(app, request);

    add_command(app, "ranks", "Print each face's rank as CSV", request)->callback([&] {
        tool::print_ranks(request);
    });

    CLI11_PARSE(app, argc, argv);
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    // Assimp would catch the exception and hide its cause, and the JSON library allocates as it unwinds.
    std::set_new_handler([] {
        std::fputs("mordant: out of memory\n", stderr);
        std::_Exit(1);
    });
    try {
        return run(argc, argv);
    } catch (const std::bad_alloc&) {
        tool::say("out of memory");
    } catch (const std::exception& error) {
        tool::say(error.what());
    }
    return 1;
}
