#include "src/solid/mesher/mesher.hpp"

#include "src/base/prefetch.hpp"
#include "src/solid/mesher/draft.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {
namespace {

using PatchKind = PatchState::Kind;

/// Only the patches that may be near a rim have their sites read.
void judge_patches(Draft& draft) {
    MesherLists& lists = draft.lists;
    const Brick& brick = draft.brick;
    const Stretch patches = draft.layer->patches;
    lists.patches.resize(patches.first);
    lists.nearby.clear();
    if (patches.count == 0) return;
    const LayerField::Cells& cells = draft.field.cells();
    for (const Patch& patch : patches.of(brick.patches)) {
        const bool has_any_left = cells.left.meets(patch);
        lists.nearby.add_if(lists.patches.size(),
                            every(some(has_any_left, patch.role == Role::skin), cells.near.meets(patch)));
        lists.patches.add({has_any_left ? PatchKind::whole : PatchKind::gone, patch.sites.first});
    }
    for (const std::uint32_t number : lists.nearby) {
        const Patch& patch = brick.patches[number];
        for (std::uint32_t site = 0; site < std::min(patch.sites.count, 24U); site += 4)
            prefetch(&brick.sites[patch.sites.first + site]);
    }
    for (const std::uint32_t number : lists.nearby) {
        const Patch& patch = brick.patches[number];
        const auto [least, most] = draft.field.read_sites(brick, patch.sites);
        const PatchKind if_left = least < rim_band ? PatchKind::glowing : PatchKind::whole;
        const PatchKind if_hit = most > 0 ? PatchKind::rimmed : PatchKind::gone;
        const PatchKind kind = lists.patches[number].kind = least > 0 ? if_left : if_hit;
        prefetch(&brick.sides[patch.sides.first]);
        prefetch(&draft.solid.shell.faces[patch.face]);
        prefetch(&brick.borders[patch.border.first]);
        prefetch(&brick.weights[patch.sites.first]);
        if (kind == PatchKind::rimmed) std::ranges::fill(patch.sites.of(lists.first_rims), no_number);
    }
}

/// Each has been cut from its first corner, and gets the shorter diagonal.
void turn_quadrilaterals(MesherLists& lists) {
    const Scratch<Place>& places = lists.collapser.places;
    for (const std::uint32_t first : lists.quadrilaterals) {
        Triangle* faces = &lists.collapser.faces[first];
        const auto [a, b, c] = faces[0];
        const std::uint32_t d = faces[1][2];
        const bool turns = dot(places[b] - places[d], places[b] - places[d]) <
                           dot(places[a] - places[c], places[a] - places[c]);
        faces[0][2] = turns ? d : c;
        faces[1][0] = turns ? b : a;
    }
}

/// Only where a cell's corners differ in sign is there a rim or a cap.
bool trace_cells(Draft& draft, double& volume) {
    MesherLists& lists = draft.lists;
    // Each layer's zeros are numbered on from the last's, so that the table of crossings need not be cleared.
    lists.crossings_from += lists.rims.size() + lists.crossed_lines.size();
    if (lists.crossings.empty() || lists.crossings_from > 1U << 30U) {
        if (!lists.crossings.assign(simd::brick_nodes * 7, 0)) return false;
        lists.crossings_from = 1;
    }
    clear_all(lists.zeros, lists.rims, lists.crossed_lines, lists.quadrilaterals, lists.collapser.places,
              lists.collapser.faces);
    if (!sort_cells(draft)) return false;
    if (lists.mixed_cells.empty()) return true;
    if (!trace_rims(draft)) return false;
    if (!draft.layer->has_volume()) return true;
    if (!cap_plain_cells(draft, volume)) return false;
    const std::uint32_t plain_faces = lists.collapser.faces.size();
    if (!cap_rough_cells(draft) || !place_crossings(draft)) return false;
    const Scratch<Place>& places = lists.collapser.places;
    for (const auto& [a, b, c] : std::span{lists.collapser.faces}.subspan(plain_faces))
        volume += draft.volume_under(places[a], places[b], places[c]);
    turn_quadrilaterals(lists);
    return join_plain_cells(draft) && place_crossings(draft);
}

/// What the patches add to the volume. What has not fallen starts from the volume at rest.
double measure_patches(const Draft& draft) {
    double volume = 0;
    for (std::uint32_t patch = draft.layer->patches.first; patch < draft.layer->patches.end(); ++patch) {
        const PatchKind kind = draft.lists.patches[patch].kind;
        if (kind == PatchKind::rimmed) volume += left_volume_under(draft, patch);
        if ((kind > PatchKind::rimmed) == draft.has_fallen)
            volume += draft.brick.patches[patch].volume * (draft.has_fallen ? 1 : -1);
    }
    return volume;
}

/// Leaves its exact rims and caps in the lane, and returns what it adds to the volume. Nothing, if there is
/// no room.
std::optional<double> trace_layer(Draft& draft) {
    judge_patches(draft);
    double volume = 0;
    if (!trace_cells(draft, volume)) return {};
    if (draft.layer->has_volume()) volume += measure_patches(draft);
    return volume * draft.solid.bodies[draft.layer->body].share;
}

/// The same, with them as they are to be drawn.
std::optional<double> shape_layer(Draft& draft) {
    for (float boldness = 1;; boldness = boldness == 1 ? 0.25F : 0) {
        const std::optional<double> volume = trace_layer(draft);
        if (!volume) return {};
        find_flats(draft);
        if (!recess_zeros(draft)) return {};
        if (boldness == 0 || draft.lists.zeros.empty()) return volume;
        const std::optional<bool> is_tangled = thin_out(draft, boldness) ? has_tangle(draft) : std::nullopt;
        if (!is_tangled) return {};
        if (!*is_tangled) return volume;
    }
}

PatchMark mark_of(const Draft& draft, const Patch& patch) {
    const std::span sides = patch.sides.of(draft.brick.sides);
    const std::span border = patch.border.of(draft.brick.borders);
    PatchMark mark{PatchMark::taken_bit};
    const auto is_far = [&](std::size_t site) {
        return draft.field.sites[patch.sites.first + site] >= rim_band;
    };
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const bool is_last = i + 1 == sides.size();
        if (!every(!sides[i].is_source_edge(), is_far(i), is_far(is_last ? 0 : i + 1))) continue;
        const std::span along =
            border.first(is_last ? border.size() : sides[i + 1].start).subspan(sides[i].start);
        if (std::ranges::all_of(along, is_far, &BorderSite::site))
            mark.bits |= static_cast<std::uint16_t>(1U << i);
    }
    return mark;
}

bool draw_patches(Draft& draft) {
    MesherLists& lists = draft.lists;
    for (std::uint32_t number = draft.layer->patches.first; number < draft.layer->patches.end(); ++number) {
        const Patch& patch = draft.brick.patches[number];
        const PatchKind kind = lists.patches[number].kind;
        if (kind == PatchKind::whole) continue;
        lists.tile.marks[number] =
            kind == PatchKind::gone ? PatchMark{PatchMark::taken_bit} : mark_of(draft, patch);
        // A patch across a seam from one that is gone is taken itself.
        if ((kind == PatchKind::gone && patch.role != Role::skin) ||
            !is_shown(draft.solid.shell.faces[patch.face], draft.has_fallen))
            continue;
        for (const PatchSide& side : patch.sides.of(draft.brick.sides))
            lists.is_seam_taken[std::min(side.seam, draft.brick.seam_count)] = true;
        if (!draw_patch(draft, number)) return false;
    }
    return true;
}

/// A face must have every vertex that lies on its edges, or there would be a crack.
void mark_seams(const Brick& brick, MesherLists& lists) {
    lists.is_seam_taken[brick.seam_count] = false;  // It stands for the sides that are on no seam.
    for (std::uint32_t patch = 0; patch < brick.patches.size(); ++patch) {
        PatchMark& mark = lists.tile.marks[patch];
        if (mark.is_taken()) continue;
        const std::span sides = brick.patches[patch].sides.of(brick.sides);
        for (std::size_t i = 0; i < sides.size(); ++i) {
            if (!lists.is_seam_taken[std::min(sides[i].seam, brick.seam_count)]) continue;
            const bool ends_at_corners = sides[i + 1 == sides.size() ? 0 : i + 1].is_source_edge() &&
                                         sides[(i == 0 ? sides.size() : i) - 1].is_source_edge();
            if (!ends_at_corners) mark.bits |= static_cast<std::uint16_t>(1U << i);
        }
    }
}

bool start_brick(const Brick& brick, const BrickField& field, MesherLists& lists) {
    lists.tile.start(field.has_fallen());
    clear_all(lists.patches, lists.first_rims, lists.nearby);
    if (!lists.tile.marks.assign(brick.patches.size(), {}) ||
        !all_fit(brick.patches.size(), lists.patches, lists.nearby) ||
        !lists.is_seam_taken.assign(brick.seam_count + std::size_t{1}, false) ||
        !lists.first_rims.fits(brick.sites.size()))
        return false;
    lists.first_rims.resize(brick.sites.size());
    return true;
}

}  // namespace

std::optional<std::size_t> draw_brick(const SolidData& solid, const Brick& brick, const BrickField& field,
                                      Lane& lane, Shelf& shelf) noexcept {
    MesherLists& lists = lane.mesher;
    if (!start_brick(brick, field, lists)) return {};
    Draft draft{solid, brick, field.has_fallen(), lane.field, lists};
    TileBlock head;
    for (const Layer& layer : brick.layers) {
        draft.layer = &layer;
        const std::optional<double> volume =
            lane.field.read(brick, layer, field) ? shape_layer(draft) : std::nullopt;
        if (!volume || !draw_patches(draft) || !draw_caps(draft)) return {};
        head.volume += *volume;
    }
    mark_seams(brick, lists);
    return lists.tile.write(solid, head, shelf);
}

std::optional<double> measure_brick(const SolidData& solid, const Brick& brick, const BrickField& field,
                                    Lane& lane) noexcept {
    if (!start_brick(brick, field, lane.mesher)) return {};
    Draft draft{solid, brick, field.has_fallen(), lane.field, lane.mesher};
    double sum = 0;
    for (const Layer& layer : brick.layers) {
        draft.layer = &layer;
        const std::optional<double> volume =
            lane.field.read(brick, layer, field) ? trace_layer(draft) : std::nullopt;
        if (!volume) return {};
        sum += *volume;
    }
    return sum;
}

}  // namespace mordant::detail
