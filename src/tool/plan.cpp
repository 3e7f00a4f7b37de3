#include "src/tool/plan.hpp"

#include <fmt/format.h>

#include <cfloat>

#include "src/tool/effects/resistance.hpp"
#include "src/tool/scene/colours.hpp"
#include "src/tool/scene/pose.hpp"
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

/// What to add to a warning that an edit has no effect.
std::string or_too_hard(const Request& request) {
    const bool may_be =
        std::isfinite(request.max_hardness) ||
        std::ranges::any_of(request.matter, [](const MatterFlag& flag) { return flag.hardness > 1; });
    return may_be ? "; the matter may be too hard" : "";
}

/// It tries the brush on a carving that has had those before it.
void warn_if_idle(const Cut& cut, const Request& request, bool has_sheets, mordant::Carving& carving) {
    const double cell = carving.solid().cell();
    const auto& brush = std::get<mordant::Brush>(cut.shape);
    must(carving.carve(brush));
    const double before = carving.volume();
    const bool was_whole = carving.draws_source();
    const mordant::Update update = must(carving.update({.crumb_volume = HUGE_VAL}));
    const bool changes = !update.tiles().empty() || carving.draws_source() != was_whole;
    // One inside a hole may change tiles too, for its glow. The volume tells, except of sheets.
    const bool misses = has_sheets ? !changes : before - carving.volume() < 1e-3 * std::pow(cell, 3);
    const bool is_box = brush.shape == mordant::Brush::Shape::box;
    const float size = is_box ? brush.size.minCoeff() : brush.radius;
    if (size > 0 && size < static_cast<float>(2 * cell))
        say(fmt::format("warning: {} is too small for a {} hole; it needs --cell {} or less", cut.flag,
                        is_box ? "square" : "round", size / 2));
    else if (misses)
        say("warning: " + cut.flag + " takes nothing" + or_too_hard(request));
}

/// By submesh. It leaves the looks that they use.
std::vector<mordant::Matter> matter_by_submesh(const Scene& scene, const Model& model, const Request& request,
                                               std::vector<InsideLook>& looks) {
    std::vector<mordant::Matter> all(model.parts().size());
    std::vector own_looks(all.size(), request.inside);
    for (const MatterFlag& flag : request.matter) {
        const std::vector<bool> is_named =
            flag.name ? parts_named(scene, {*flag.name}, "--matter") : std::vector(scene.parts.size(), true);
        for (std::size_t submesh = 0; submesh < all.size(); ++submesh) {
            if (!is_named[model.parts()[submesh]]) continue;
            mordant::Matter& own = all[submesh];
            own = {flag.hardness.value_or(own.hardness), flag.density.value_or(own.density),
                   flag.strength.value_or(own.strength)};
            own_looks[submesh] = flag.inside.value_or(own_looks[submesh]);
        }
    }
    // In the order of the flags, so that where parts overlap the last shows.
    const auto add = [&](const InsideLook& look) {
        if (std::ranges::count(own_looks, look) != 0 && std::ranges::count(looks, look) == 0)
            looks.push_back(look);
    };
    add(request.inside);
    for (const MatterFlag& flag : request.matter) add(flag.inside.value_or(request.inside));
    for (std::size_t submesh = 0; submesh < all.size(); ++submesh)
        all[submesh].inside =
            static_cast<std::uint32_t>(std::ranges::find(looks, own_looks[submesh]) - looks.begin());
    return all;
}

void check_load(std::span<const mordant::Matter> matter, const Request& request) {
    const bool can_break =
        std::ranges::any_of(matter, [](const mordant::Matter& own) { return std::isfinite(own.strength); });
    if (request.shows_load && !(can_break && request.anchor_below))
        throw std::runtime_error("--load needs --anchor-below, and --matter with a strength");
    if (can_break && !request.anchor_below) say("warning: without --anchor-below, nothing is under load");
}

void add_cuts(const Scene& scene, const Request& request, mordant::Carving& carving) {
    if (request.cuts.empty()) return;
    const Eigen::AlignedBox3f all = bounds_of(scene, Eigen::Affine3d::Identity()).cast<float>();
    for (const Cut& cut : request.cuts) {
        const std::uint64_t before = carving.hash();
        if (const auto* blade = std::get_if<mordant::Blade>(&cut.shape))
            must(carving.slice({blade->point, blade->normal, blade->radius, {}, request.max_hardness}));
        else if (const auto& ball = std::get<mordant::Brush>(cut.shape); std::isfinite(ball.radius))
            must(carving.shatter(ball, cut.shards));
        else if (!all.isEmpty())
            must(carving.shatter(mordant::Brush::ball(all.center(), all.diagonal().norm()), cut.shards));
        if (carving.hash() == before) say("warning: " + cut.flag + " touches nothing" + or_too_hard(request));
    }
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

Insides insides_of(const Scene& scene, const Model& model, const Request& request) {
    std::vector<InsideLook> looks;
    matter_by_submesh(scene, model, request, looks);
    std::vector<std::optional<Material>> materials(looks.size());
    for (std::size_t i = 0; i < looks.size(); ++i) {
        if (const InsideLook& look = looks[i]) {
            materials[i] = {
                .name = i == 0 ? "inside" : fmt::format("inside_{}", i + 1),
                .colour = recoded(Eigen::Vector3f(look->data()), Encoding::srgb, scene.encodings.materials)};
        }
    }
    return {scene, model, std::move(materials)};
}

void settle(mordant::Carving& carving, const mordant::UpdateOptions& options, const OnUpdate& on_update) {
    for (bool goes_on = true; goes_on; goes_on = carving.is_collapsing())
        on_update(must(carving.update(options)), carving.solid());
}

namespace {

std::ptrdiff_t count_sheets(const mordant::Solid& solid) {
    return std::ranges::count(solid.parts(), mordant::SolidPart::Kind::sheet, &mordant::SolidPart::kind);
}

mordant::Solid solid_of(const Job& job, const Model& model, const Request& request) {
    std::vector<std::uint32_t> kept;
    for (std::uint32_t submesh = 0; submesh < model.parts().size(); ++submesh) {
        if (!job.chosen[model.parts()[submesh]]) kept.push_back(submesh);
    }
    std::vector<InsideLook> looks;
    const std::vector matter = matter_by_submesh(job.scene, model, request, looks);
    check_load(matter, request);
    const mordant::Solid solid =
        must(mordant::Solid::build(model.view(), {.cell = request.cell,
                                                  .kept_submeshes = kept,
                                                  .anchors = find_anchors(model, request),
                                                  .anchor_box = anchor_box(request),
                                                  .matter = matter}));
    if (request.cell == 0) say(fmt::format("fitted --cell {}", solid.cell()));
    if (const auto sheets = count_sheets(solid); sheets != 0)
        say(fmt::format("parts that are sheets, with no inside: {} of {}", sheets, solid.parts().size()));
    return solid;
}

}  // namespace

mordant::Flipbook bake_flipbook(const Job& job, const Model& model, const Request& request) {
    const mordant::Solid solid = solid_of(job, model, request);
    std::vector<mordant::Source> sources;
    return must(mordant::Flipbook::bake(solid, pattern_of(model, request, sources),
                                        {request.steps, request.through_material}));
}

mordant::Carving start_carving(const Job& job, const Model& model, const Request& request,
                               const OnUpdate& on_update) {
    const mordant::Solid solid = solid_of(job, model, request);
    std::vector<mordant::Source> sources;
    mordant::Carving carving = must(mordant::Carving::create(solid, pattern_of(model, request, sources),
                                                             {.through_material = request.through_material}));
    mordant::Carving trial = must(mordant::Carving::create(solid));
    for (const Cut& brush : request.brushes) {
        warn_if_idle(brush, request, count_sheets(solid) != 0, trial);
        must(carving.carve(std::get<mordant::Brush>(brush.shape)));
    }
    add_cuts(job.scene, request, carving);
    // All in one update, so that each cut also divides what has been severed before it.
    const mordant::Update update = must(carving.update({.crumb_volume = speck_volume(solid)}));
    if (!request.cuts.empty() && update.debris().empty()) say("warning: nothing is severed");
    on_update(update, solid);
    if (const auto [at, value] = carving.greatest_strain(); request.shows_load && value > 0)
        say(fmt::format("the greatest strain is {:.2g}, at {:.3g},{:.3g},{:.3g}", value, at.x(), at.y(),
                        at.z()));
    return carving;
}

}  // namespace tool
