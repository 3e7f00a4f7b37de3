#include <CLI/CLI.hpp>
#include <cmath>
#include <exception>

#include "commands.hpp"
#include "terminal.hpp"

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
                      void (*run)(const tool::Request&), tool::Request& request) {
    CLI::App* command = app.add_subcommand(name, summary)->callback([run, &request] { run(request); });
    command
        ->add_option("IN", request.input, "An OBJ, PLY, STL, glTF or FBX file, or box for the built-in wall")
        ->required();
    command->add_option("--seed", request.seed, "Chooses the pattern (default 0)")->check(finite());
    command->add_option("--noise-scale", request.noise_scale, "Noise cells per model unit (default: fitted)")
        ->check(finite());
    command->add_option("--bias", request.bias, "Score per model unit; 0,1,0 erodes from the bottom")
        ->delimiter(',')
        ->type_name("X,Y,Z")
        ->check(finite());
    return command;
}

int run(int argc, char** argv) {
    CLI::App app{"Erodes a model in Perlin-noise order.", "mordant"};
    app.set_version_flag("--version", MORDANT_VERSION);
    app.require_subcommand(1);
    tool::Request request;

    CLI::App* erode = add_command(app, "erode", "Write the eroded model", tool::erode, request);
    erode->add_option("-o,--output", request.output, "An .obj, .ply, .stl, .gltf, .glb or .fbx file")
        ->required();
    erode->add_option("--progress", request.progress, "0 is whole and 1 is gone")
        ->required()
        ->check(finite())
        ->check(CLI::Range(0.0, 1.0));

    CLI::App* preview =
        add_command(app, "preview", "Render it eroding and knitting back", tool::preview, request);
    preview->add_option("-o,--output", request.output, "A .gif, or a .png for a strip of stages")->required();
    preview->add_option("--turn", request.turn, "Degrees to turn the model about y, for the view only")
        ->check(finite());

    add_command(app, "ranks", "Print each face's rank as CSV", tool::print_ranks, request);

    CLI11_PARSE(app, argc, argv);
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::bad_alloc&) {
        tool::say("out of memory");
    } catch (const std::exception& error) {
        tool::say(error.what());
    }
    return 1;
}
