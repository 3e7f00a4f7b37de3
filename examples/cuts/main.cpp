#include <CLI/CLI.hpp>

#include "jobs.hpp"
#include "src/tool/formats.hpp"

int main(int argc, char** argv) try {
    CLI::App app{"Three ways to cut a solid, on Bullet. Each checks its result, and renders it."};
    app.option_defaults()->always_capture_default();
    const std::map<std::string, tool::Scene (*)()> props{
        {"doorway", cuts::make_brick_wall}, {"tower", cuts::make_tower}, {"forearm", cuts::make_runner}};
    std::string job;
    std::optional<std::string> model;
    std::optional<std::string> picture;
    std::string clip = "0";
    std::string bone = "forearm";
    app.add_option("job", job)->required()->check(CLI::IsMember(props));
    app.add_option("model", model, "One of your own, in metres with y up. A wall or a runner faces z");
    app.add_option("-o", picture, "The PNG to write (default: the job's name)");
    app.add_option("--clip", clip, "The runner's animation, by name or number");
    app.add_option("--bone", bone, "The one to cut through");
    CLI11_PARSE(app, argc, argv);

    tool::Sources sources;
    cuts::Asset asset(model ? tool::read_scene(*model, sources) : props.at(job)());
    tool::Output output(picture.value_or(job + ".png"), sources);
    cuts::Album album(asset);
    if (job == "doorway") cuts::cut_doorway(asset, album);
    if (job == "tower") cuts::fell_tower(asset, album);
    if (job == "forearm") cuts::sever_forearm(asset, clip, bone, album);
    output.commit(album.to_png());
    return 0;
} catch (const std::exception& error) {
    std::cerr << "cuts: " << error.what() << '\n';
    return 1;
}
