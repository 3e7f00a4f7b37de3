#include "src/tool/plan.hpp"

#include <fmt/format.h>

#include <cfloat>

#include "src/tool/scene/colours.hpp"
#include "src/tool/terminal.hpp"

namespace tool {
namespace {

/// In float32, so that the height of a vertex, as its file spells it, counts as reached.
float anchor_height(double height) {
    return static_cast<float>(std::clamp<double>(height, -FLT_MAX, FLT_MAX));
}

/// A solid's faces may be as tall as it is, so only their feet count.
std::optional<Eigen::AlignedBox3f> anchor_box(const Request& request) {
    if (!request.anchor_below) return {};
    return Eigen::AlignedBox3f(Eigen::Vector3f::Constant(-FLT_MAX),
                               Eigen::Vector3f(FLT_MAX, anchor_height(*request.anchor_below), FLT_MAX));
}

std::vector<std::uint32_t> find_anchors(const Model& model, const Request& request) {
    if (!request.anchor_below) return {};
    std::vector<std::uint32_t> anchors = model.faces_reaching_down_to(anchor_height(*request.anchor_below));
    if (anchors.empty())
        throw std::runtime_error(
            fmt::format("no face reaches down to --anchor-below {}", *request.anchor_below));
    return anchors;
}

mordant::Source source_at(const Point& point) {
    return mordant::Source::point(Eigen::Vector3f(point.data()));
}

/// `sources` keeps what the pattern borrows.
mordant::Pattern pattern_of(const Model& model, const Request& request,
                            std::vector<mordant::Source>& sources) {
    mordant::Pattern pattern = must(mordant::fit_pattern(model.view()));
    pattern.seed = request.seed;
    pattern.bias = Eigen::Vector3f(request.bias.data());
    pattern.octaves = request.octaves;
    pattern.through = Eigen::Vector3f(request.through.data());
    pattern.spread = request.spread;
    sources.resize(request.from.size());
    std::ranges::transform(request.from, sources.begin(), source_at);
    pattern.sources = sources;
    if (request.noise_scale) {
        pattern.noise_scale = *request.noise_scale;
    } else {
        // Rounded, so that the printed value is short and still gives this very order.
        pattern.noise_scale = std::stod(fmt::format("{:.3g}", pattern.noise_scale));
        say(fmt::format("fitted --noise-scale {}", pattern.noise_scale));
    }
    return pattern;
}

}  // namespace

mordant::Catalog rank(const Model& model, std::span<const float> resistance, const Request& request) {
    std::vector<mordant::Source> sources;
    const mordant::Pattern pattern = pattern_of(model, request, sources);
    return must(mordant::Catalog::build(
        model.view(), pattern,
        {.resistance = resistance,
         .anchors = find_anchors(model, request),
         .pace = request.pace == "area" ? mordant::Pace::area : mordant::Pace::faces}));
}

mordant::Catalog after_hit(const mordant::Catalog& catalog, const Request& request) {
    if (!request.hit) return catalog;
    mordant::Surface surface{catalog};
    must(surface.set_progress(request.hit_at));
    return must(surface.catalog().hit(surface.gone_count(), source_at(*request.hit)));
}

Material inside_of(const Scene& scene, const Request& request) {
    return {
        .name = "inside",
        .colour = recoded(Eigen::Vector3f(request.inside.data()), Encoding::srgb, scene.encodings.materials)};
}

mordant::Carving start_carving(const Model& model, const std::vector<bool>& chosen, const Request& request,
                               const OnUpdate& on_update) {
    std::vector<std::uint32_t> kept;
    for (std::uint32_t submesh = 0; submesh < model.parts().size(); ++submesh) {
        if (!chosen[model.parts()[submesh]]) kept.push_back(submesh);
    }
    const mordant::Solid solid =
        must(mordant::Solid::build(model.view(), {.cell = request.cell,
                                                  .kept_submeshes = kept,
                                                  .anchors = find_anchors(model, request),
                                                  .anchor_box = anchor_box(request)}));
    if (request.cell == 0) say(fmt::format("fitted --cell {}", solid.cell()));
    const auto sheets =
        std::ranges::count(solid.parts(), mordant::SolidPart::Kind::sheet, &mordant::SolidPart::kind);
    if (sheets != 0)
        say(fmt::format("parts that are sheets, with no inside: {} of {}", sheets, solid.parts().size()));

    std::vector<mordant::Source> sources;
    mordant::Carving carving = must(mordant::Carving::create(solid, pattern_of(model, request, sources),
                                                             {.through_material = request.through_material}));
    for (const Ball& ball : request.carves) {
        must(carving.carve({.from = Eigen::Vector3f(ball.data()), .radius = ball[3]}));
        const double before = carving.volume();
        const bool was_whole = carving.draws_source();
        const mordant::Update update = must(carving.update());
        on_update(update, solid);
        const bool changes = !update.tiles().empty() || carving.draws_source() != was_whole;
        // One inside a hole may change tiles too, for its glow. The volume tells, except of sheets.
        const bool misses =
            sheets != 0 ? !changes : before - carving.volume() < 1e-3 * std::pow(solid.cell(), 3);
        const std::string flag = fmt::format("--carve {}", fmt::join(ball, ","));
        if (ball[3] > 0 && ball[3] < static_cast<float>(2 * solid.cell()))
            say(fmt::format("warning: {} is too small for a round hole; it needs --cell {} or less", flag,
                            ball[3] / 2));
        else if (misses)
            say("warning: " + flag + " takes nothing");
    }
    return carving;
}

}  // namespace tool
