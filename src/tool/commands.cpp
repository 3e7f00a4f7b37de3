#include "src/tool/commands.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <numbers>

#include "src/tool/effects/carve.hpp"
#include "src/tool/effects/refine.hpp"
#include "src/tool/effects/resistance.hpp"
#include "src/tool/files/text.hpp"
#include "src/tool/formats.hpp"
#include "src/tool/plan.hpp"
#include "src/tool/preview/animation.hpp"
#include "src/tool/preview/renderer.hpp"
#include "src/tool/terminal.hpp"

namespace tool {
namespace {

/// A scene that is ready to erode.
struct Job {
    Sources sources;
    Scene scene;
    std::vector<bool> chosen;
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
    job.chosen = choose_parts(job.scene, request.only, request.keep);
    if (request.max_edge) {
        const ProgressLine line("refining");
        refine(job.scene, job.chosen, *request.max_edge);
    }
    job.resistance = resistance_of(job.scene, job.chosen, mask);
    return job;
}

void warn_of_missing_files(const Sources& sources) {
    if (!sources.missing().empty()) say("warning: cannot find " + listed(sources.missing()));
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

void carve_to(double progress, mordant::Carving& carving, Scene& scene, const Model& model,
              const Request& request, bool marks_rims) {
    must(carving.set_progress(progress));
    must(carving.update());
    const Material inside{.name = "inside", .colour = Eigen::Vector3f(request.inside.data())};
    carve(scene, model, carving, inside, marks_rims);
}

template <class Draw>
Frames film(const Renderer& renderer, const std::vector<double>& stages, const Draw& draw) {
    if (!renderer.unreadable_images().empty())
        say("warning: cannot decode " + listed(renderer.unreadable_images()));
    ProgressLine line("rendering");
    Frames frames;
    for (const double progress : stages) {
        frames.push_back(draw(progress));
        line.update(static_cast<double>(frames.size()) / static_cast<double>(stages.size()));
    }
    return frames;
}

Frames render(const Job& job, const Request& request, int size, const std::vector<double>& stages) {
    const Model model(job.scene);
    if (request.is_solid) {
        mordant::Carving carving = start_carving(model, job.chosen, request);
        Renderer renderer(job.scene, view_of(job.scene, request), size);
        Scene shown = job.scene;
        return film(renderer, stages, [&](double progress) {
            shown.parts = job.scene.parts;
            shown.materials = job.scene.materials;
            carve_to(progress, carving, shown, model, request, true);
            return renderer.draw(shown, request.glow);
        });
    }
    const mordant::Catalog catalog = rank(model, job.resistance, request);
    const Renderer renderer(job.scene, view_of(job.scene, request), size);
    renderer.use(catalog);
    mordant::Surface surface{catalog};
    return film(renderer, stages, [&](double progress) {
        if (request.hit && progress >= request.hit_at && surface.catalog() == catalog) {
            must(surface.set_catalog(after_hit(catalog, request)));
            renderer.use(surface.catalog());
        }
        must(surface.set_progress(progress));
        return renderer.draw(surface, request.glow);
    });
}

/// These two say what is left.
std::string erode_shell(Job& job, const Request& request) {
    const Model model(job.scene);
    mordant::Surface surface{after_hit(rank(model, job.resistance, request), request)};
    must(surface.set_progress(request.progress));
    model.erode(job.scene, surface);
    const std::uint32_t faces = surface.catalog().face_count();
    return fmt::format("{} of {} faces", faces - surface.gone_count(), faces);
}

std::string erode_solid(Job& job, const Request& request) {
    const Model model(job.scene);
    mordant::Carving carving = start_carving(model, job.chosen, request);
    carve_to(request.progress, carving, job.scene, model, request, false);
    std::size_t faces = 0;
    for (const Part& part : job.scene.parts) faces += part.face_count();
    const double whole = carving.solid().volume();
    if (whole == 0) return fmt::format("{} faces", faces);
    return fmt::format("{} faces and {:.1f}% of the volume", faces,
                       100 * std::max(carving.volume(), 0.0) / whole);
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

    const std::string left = request.is_solid ? erode_solid(job, request) : erode_shell(job, request);
    write_scene(std::move(job.scene), output);
    say("wrote " + request.output.string() + " with " + left);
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
    const mordant::Catalog catalog = after_hit(rank(Model(job.scene), job.resistance, request), request);
    fmt::print("face,rank\n");
    for (std::uint32_t face = 0; face < catalog.face_count(); ++face)
        fmt::print("{},{}\n", face, catalog.rank(face));
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
}

}  // namespace tool
