#include <CLI/CLI.hpp>
#include <numbers>

#include "jobs.hpp"
#include "src/tool/formats.hpp"

int main(int argc, char** argv) try {
    CLI::App app{"Hardness, load and insides. Each job checks its result, and renders it."};
    const std::map<std::string, tool::Scene (*)()> props{
        {"bars", matter::make_wall}, {"bridge", matter::make_bridge}, {"tree", matter::make_tree}};
    std::string job;
    std::optional<std::string> model;
    std::optional<std::string> picture;
    double strength = 100;
    float degrees = 0;
    app.add_option("job", job)->required()->check(CLI::IsMember(props));
    app.add_option("model", model, "One of your own, in metres with y up.");
    app.add_option("-o", picture, "The PNG to write (default: the job's name)");
    app.add_option("--strength", strength, "In metres")->capture_default_str();
    app.add_option("--turn", degrees, "Degrees to turn the model about y");
    CLI11_PARSE(app, argc, argv);

    tool::Sources sources;
    tool::Scene scene = model ? tool::read_scene(*model, sources) : props.at(job)();
    const mordant::Transform turn(
        Eigen::AngleAxisf(degrees * std::numbers::pi_v<float> / 180, Eigen::Vector3f::UnitY()));
    for (tool::Node& node : scene.nodes) {
        if (node.parent) continue;
        node.transform = turn * node.transform;
        node.trs.reset();
    }
    const studio::Asset asset(job == "bars" ? matter::with_bars(scene) : scene);
    tool::Output output(picture.value_or(job + ".png"), sources);
    studio::Album album(asset);
    if (job == "bars") matter::strip_to_bars(asset, album);
    if (job == "bridge") matter::eat_bridge(asset, strength, album);
    if (job == "tree") matter::fell_tree(asset, strength, album);
    output.commit(album.to_png());
    return 0;
} catch (const std::exception& error) {
    std::cerr << "matter: " << error.what() << '\n';
    return 1;
}
