#include "commands.hpp"

#include <fmt/format.h>

#include <cfloat>
#include <cstdio>

#include "export.hpp"
#include "images.hpp"
#include "import.hpp"
#include "model.hpp"
#include "renderer.hpp"
#include "terminal.hpp"

namespace tool {
namespace {

Model load(const Request& request) {
    Model model(import_scene(request.input));
    if (!request.max_edge) return model;
    const ProgressLine line("refining");
    return std::move(model).refined(*request.max_edge);
}

std::vector<std::uint32_t> find_anchors(const Model& model, const Request& request) {
    if (!request.anchor_below) return {};
    // In float32, so that the height of a vertex, as its file spells it, counts as reached.
    std::vector<std::uint32_t> anchors = model.faces_reaching_down_to(
        static_cast<float>(std::clamp<double>(*request.anchor_below, -FLT_MAX, FLT_MAX)));
    if (anchors.empty())
        throw std::runtime_error(
            fmt::format("no face reaches down to --anchor-below {}", *request.anchor_below));
    return anchors;
}

mordant::Source source_at(const Point& point) {
    return mordant::Source::point(Eigen::Vector3f(point.data()));
}

mordant::Catalog rank(const Model& model, const Request& request) {
    mordant::Pattern pattern = must(mordant::fit_pattern(model.view()));
    pattern.seed = request.seed;
    pattern.bias = Eigen::Vector3f(request.bias.data());
    pattern.octaves = request.octaves;
    pattern.through = Eigen::Vector3f(request.through.data());
    pattern.spread = request.spread;
    std::vector<mordant::Source> sources(request.from.size());
    std::ranges::transform(request.from, sources.begin(), source_at);
    pattern.sources = sources;
    if (request.noise_scale) {
        pattern.noise_scale = *request.noise_scale;
    } else {
        // Rounded, so that the printed value is short and still gives this very order.
        pattern.noise_scale = std::stod(fmt::format("{:.3g}", pattern.noise_scale));
        say(fmt::format("fitted --noise-scale {}", pattern.noise_scale));
    }
    return must(mordant::Catalog::build(
        model.view(), pattern,
        {.anchors = find_anchors(model, request),
         .pace = request.pace == "area" ? mordant::Pace::area : mordant::Pace::faces}));
}

mordant::Catalog after_hit(const mordant::Catalog& catalog, const Request& request) {
    if (!request.hit) return catalog;
    mordant::Surface surface{catalog};
    must(surface.set_progress(request.hit_at));
    return must(surface.catalog().hit(surface.gone_count(), source_at(*request.hit)));
}

Frames render(const Request& request, int size, const std::vector<double>& stages) {
    const Model model = load(request);
    const mordant::Catalog catalog = rank(model, request);
    ProgressLine line("rendering");
    std::optional<Renderer> renderer(std::in_place, model, catalog, size, request.turn);
    mordant::Surface surface{catalog};
    Frames frames;
    for (const double progress : stages) {
        if (request.hit && progress >= request.hit_at && surface.catalog() == catalog) {
            must(surface.set_catalog(after_hit(catalog, request)));
            renderer.emplace(model, surface.catalog(), size, request.turn);
        }
        must(surface.set_progress(progress));
        frames.push_back(renderer->draw(surface, request.glow));
        line.update(static_cast<double>(frames.size()) / static_cast<double>(stages.size()));
    }
    return frames;
}

}  // namespace

void erode(const Request& request) {
    model_format(request.output);
    check_destination(request.output);
    Model model = load(request);
    mordant::Surface surface{after_hit(rank(model, request), request)};
    must(surface.set_progress(request.progress));
    write_together(export_scene(*std::move(model).eroded(surface), request.output));
    const std::uint32_t faces = surface.catalog().face_count();
    say(fmt::format("wrote {} with {} of {} faces", request.output.string(), faces - surface.gone_count(),
                    faces));
}

void preview(const Request& request) {
    const std::string extension = extension_of(request.output);
    if (extension != ".gif" && extension != ".png") {
        throw std::runtime_error("cannot write " + request.output.string() + ": name it .gif or .png");
    }
    check_destination(request.output);
    if (extension == ".png") {
        constexpr int size = 300;
        write_together(
            {{request.output, encode_png_strip(render(request, size, {0, 0.2, 0.4, 0.6, 0.8}), size)}});
    } else {
        constexpr int size = 400;
        std::vector<double> stages(41);
        std::ranges::generate(stages, [frame = 0]() mutable { return frame++ / 40.0; });
        write_together({{request.output, encode_gif_loop(render(request, size, stages), size)}});
    }
    say("wrote " + request.output.string());
}

void print_ranks(const Request& request) {
    const mordant::Catalog catalog = after_hit(rank(load(request), request), request);
    fmt::print("face,rank\n");
    for (std::uint32_t face = 0; face < catalog.face_count(); ++face)
        fmt::print("{},{}\n", face, catalog.rank(face));
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
}

}  // namespace tool
