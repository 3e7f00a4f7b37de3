#include "src/tool/commands.hpp"

#include <fmt/format.h>

#include <cfloat>
#include <cstdio>
#include <numbers>

#include "src/tool/effects/model.hpp"
#include "src/tool/effects/refine.hpp"
#include "src/tool/effects/resistance.hpp"
#include "src/tool/files/text.hpp"
#include "src/tool/formats.hpp"
#include "src/tool/preview/animation.hpp"
#include "src/tool/preview/renderer.hpp"
#include "src/tool/terminal.hpp"

namespace tool {
namespace {

/// A scene that is ready to rank.
struct Job {
    Sources sources;
    Scene scene;
    std::vector<float> resistance;
};

std::optional<Bitmap> read_mask(const std::filesystem::path& path, Sources& sources) try {
    if (path.empty()) return {};
    std::optional<Bitmap> mask = decode_bitmap(sources.read(path));
    if (!mask) throw std::runtime_error("it is not a whole PNG, JPEG, TGA or BMP");
    return mask;
} catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot read --mask " + path.string() + ": " + error.what());
}

Job load(const Request& request) {
    Job job;
    const std::optional<Bitmap> mask = read_mask(request.mask, job.sources);
    job.scene = read_scene(request.input, job.sources);
    const std::vector<bool> chosen = choose_parts(job.scene, request.only, request.keep);
    if (request.max_edge) {
        const ProgressLine line("refining");
        refine(job.scene, chosen, *request.max_edge);
    }
    job.resistance = resistance_of(job.scene, chosen, mask);
    return job;
}

void warn_of_missing_files(const Sources& sources) {
    if (!sources.missing().empty()) say("warning: cannot find " + listed(sources.missing()));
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

mordant::Catalog rank(const Model& model, const Job& job, const Request& request) {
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
        {.resistance = job.resistance,
         .anchors = find_anchors(model, request),
         .pace = request.pace == "area" ? mordant::Pace::area : mordant::Pace::faces}));
}

mordant::Catalog after_hit(const mordant::Catalog& catalog, const Request& request) {
    if (!request.hit) return catalog;
    mordant::Surface surface{catalog};
    must(surface.set_progress(request.hit_at));
    return must(surface.catalog().hit(surface.gone_count(), source_at(*request.hit)));
}

Eigen::Affine3d view_of(const Scene& scene, const Request& request) {
    Eigen::Matrix3d upright = scene.axes;
    if (!request.up.empty()) {
        const Eigen::Vector3d up =
            (request.up.starts_with('-') ? -1 : 1) * Eigen::Vector3d::Unit(request.up.back() - 'x');
        const Eigen::Vector3d right =
            request.up.back() == 'x' ? Eigen::Vector3d(0, -up.x(), 0) : Eigen::Vector3d::UnitX();
        upright << right.transpose(), up.transpose(), right.cross(up).transpose();
    }
    return Eigen::Affine3d(
        Eigen::AngleAxisd(request.turn * std::numbers::pi / 180, Eigen::Vector3d::UnitY()) * upright);
}

Frames render(const Job& job, const Request& request, int size, const std::vector<double>& stages) {
    const Model model(job.scene);
    const mordant::Catalog catalog = rank(model, job, request);
    const Renderer renderer(job.scene, model, view_of(job.scene, request), size);
    if (!renderer.unreadable_images().empty())
        say("warning: cannot decode " + listed(renderer.unreadable_images()));
    ProgressLine line("rendering");
    renderer.use(catalog);
    mordant::Surface surface{catalog};
    Frames frames;
    for (const double progress : stages) {
        if (request.hit && progress >= request.hit_at && surface.catalog() == catalog) {
            must(surface.set_catalog(after_hit(catalog, request)));
            renderer.use(surface.catalog());
        }
        must(surface.set_progress(progress));
        frames.push_back(renderer.draw(surface, request.glow));
        line.update(static_cast<double>(frames.size()) / static_cast<double>(stages.size()));
    }
    return frames;
}

}  // namespace

void erode(const Request& request) {
    check_model_destination(request.output);
    Job job = load(request);
    warn_of_missing_files(job.sources);
    if (replaces(request.output, request.input)) {
        // Its own buffer goes with it. Other models may share its materials and textures.
        job.sources.release(request.output);
        job.sources.release(std::filesystem::path(request.output).replace_extension(".bin"));
    }
    Output output(request.output, job.sources);

    const Model model(job.scene);
    mordant::Surface surface{after_hit(rank(model, job, request), request)};
    must(surface.set_progress(request.progress));
    model.erode(job.scene, surface);
    write_scene(std::move(job.scene), output);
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
    const Job job = load(request);
    warn_of_missing_files(job.sources);
    Output output(request.output, job.sources);
    if (extension == ".png") {
        constexpr int size = 300;
        output.commit(encode_png_strip(render(job, request, size, {0, 0.2, 0.4, 0.6, 0.8}), size));
    } else {
        constexpr int size = 400;
        std::vector<double> stages(41);
        std::ranges::generate(stages, [frame = 0]() mutable { return frame++ / 40.0; });
        output.commit(encode_gif_loop(render(job, request, size, stages), size));
    }
    say("wrote " + request.output.string());
}

void print_ranks(const Request& request) {
    const Job job = load(request);
    const mordant::Catalog catalog = after_hit(rank(Model(job.scene), job, request), request);
    fmt::print("face,rank\n");
    for (std::uint32_t face = 0; face < catalog.face_count(); ++face)
        fmt::print("{},{}\n", face, catalog.rank(face));
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
}

}  // namespace tool
