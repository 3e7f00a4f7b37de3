#include "src/tool/commands.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "src/tool/effects/carve.hpp"
#include "src/tool/effects/pieces.hpp"
#include "src/tool/effects/refine.hpp"
#include "src/tool/effects/resistance.hpp"
#include "src/tool/files/text.hpp"
#include "src/tool/film.hpp"
#include "src/tool/formats.hpp"
#include "src/tool/plan.hpp"
#include "src/tool/scene/colours.hpp"
#include "src/tool/terminal.hpp"

namespace tool {
namespace {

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
    const Model model(job.scene, Model::Morphs::applied);
    const Insides insides = insides_of(job.scene, model, request);
    std::size_t fallen = 0;
    std::vector<Piece> pieces;
    const auto take = [&](const mordant::Update& update, const mordant::Solid& solid) {
        fallen += update.debris().size();
        if (request.writes_pieces) add_pieces(job.scene, model, insides, solid, update.debris(), pieces);
    };
    mordant::Carving carving = start_carving(job, model, request, take);
    must(carving.set_progress(request.progress));
    settle(carving, {.crumb_volume = request.writes_pieces ? speck_volume(carving.solid()) : HUGE_VAL}, take);
    if (fallen != 0 && !request.writes_pieces)
        say(fmt::format("pieces that fell: {}; --pieces writes them", fallen));
    carve(job.scene, model, carving, insides, false);
    put_pieces(pieces, insides, job.scene);
    std::size_t faces = 0;
    for (const Part& part : job.scene.parts) faces += part.face_count();
    const double whole = carving.solid().volume();
    const std::string beside = request.writes_pieces ? fmt::format("; pieces: {}", pieces.size()) : "";
    if (whole == 0) return fmt::format("{} faces{}", faces, beside);
    return fmt::format("{} faces and {:.1f}% of the volume{}", faces,
                       100 * std::max(carving.volume(), 0.0) / whole, beside);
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
    Job job = load(request);
    recode_colours(job.scene, srgb_encodings);  // The pictures' own, in which they are drawn.
    warn_of_missing_files(job.sources);
    Output output(request.output, job.sources);
    if (extension == ".png") {
        constexpr int size = 300;
        output.commit(encode_png_strip(film(job, request, size, true), size));
    } else {
        constexpr int size = 400;
        output.commit(encode_gif_loop(film(job, request, size, false), size, is_one_way(request)));
    }
    say("wrote " + request.output.string());
}

void bake(const Request& request) {
    if (extension_of(request.output) != ".flipbook")
        throw std::runtime_error("cannot write " + request.output.string() + ": name it .flipbook");
    check_destination(request.output);
    const Job job = load(request);
    Output output(request.output, job.sources);
    const mordant::Flipbook book = bake_flipbook(job, Model(job.scene, Model::Morphs::applied), request);
    const mordant::Buffer<std::byte> file = must(book.save());
    output.commit({reinterpret_cast<const char*>(file.data()), file.size()});
    say(fmt::format("wrote {} with {} steps, {} vertices and {} indices", request.output.string(),
                    book.steps(), book.vertices().size(), book.indices().size()));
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
