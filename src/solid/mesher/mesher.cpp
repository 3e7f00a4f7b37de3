#include "src/solid/mesher/mesher.hpp"

#include "src/base/prefetch.hpp"
#include "src/solid/mesher/draft.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {
namespace {

using PatchKind = PatchState::Kind;

void judge_patches(Draft& draft) {
    draft.lists.patches.resize(draft.layer->patches.first);
    for (const Patch& patch : draft.layer->patches.of(draft.brick.patches)) {
        float least = rim_band;
        float most = 0;
        for (const float value : patch.sites.of(draft.field.sites)) {
            least = std::min(least, value);
            most = std::max(most, value);
        }
        const PatchKind if_left = least < rim_band ? PatchKind::glowing : PatchKind::whole;
        const PatchKind if_hit = most > 0 ? PatchKind::rimmed : PatchKind::gone;
        const PatchKind kind = least > 0 ? if_left : if_hit;
        draft.lists.patches.add({kind});
        prefetch(&draft.brick.sides[patch.sides.first]);
        prefetch(&draft.solid.shell.faces[patch.face]);
        if (kind == PatchKind::gone || kind == PatchKind::whole) continue;
        prefetch(&draft.brick.borders[patch.border.first]);
        prefetch(&draft.brick.weights[patch.sites.first]);
        if (kind == PatchKind::rimmed) std::ranges::fill(patch.sites.of(draft.lists.first_rims), no_number);
    }
}

/// Only where a cell's corners differ in sign is there a rim or a cap.
bool trace_cells(Draft& draft, double& volume) {
    MesherLists& lists = draft.lists;
    // Each layer's zeros are numbered on from the last's, so that the table of crossings need not be cleared.
    lists.crossings_from += lists.zeros.size();
    if (lists.crossings.empty() || lists.crossings_from > 1U << 30U) {
        if (!lists.crossings.assign(simd::brick_nodes * 7, 0)) return false;
        lists.crossings_from = 1;
    }
    clear_all(lists.zeros, lists.collapser.places, lists.collapser.faces);
    if (!cap_plain_cells(draft, volume)) return false;

    for (const LayerCell* cell : lists.rough_cells) {
        if (cell->fragments.count != 0)
            prefetch(draft.brick.corners_of(draft.brick.fragments[cell->fragments.first]).data());
    }
    const bool has_caps = draft.layer->has_volume();
    const std::uint32_t plain_faces = lists.collapser.faces.size();
    for (const LayerCell* rough : lists.rough_cells) {
        const LayerCell& cell = *rough;
        const std::uint8_t signs = draft.field.signs[cell.cell];
        std::span rest = cell.fragments.of(draft.brick.fragments);
        for (std::size_t tet = 0; tet < 6; ++tet) {
            std::size_t count = 0;
            while (count != rest.size() && rest[count].tet_number() == tet) ++count;
            const std::span fragments = std::exchange(rest, rest.subspan(count)).first(count);
            if (const unsigned left = signs & tet_corners[tet]; left == 0 || left == tet_corners[tet])
                continue;
            if (!trace_rims(draft, fragments) ||
                (has_caps && !cap_tetrahedron(draft, cell.cell, tet, fragments)))
                return false;
        }
    }
    const Scratch<Place>& places = lists.collapser.places;
    for (const auto& [a, b, c] : std::span{lists.collapser.faces}.subspan(plain_faces))
        volume += draft.volume_under(places[a], places[b], places[c]);
    return !has_caps || std::ranges::all_of(lists.rough_cells, [&](const LayerCell* cell) {
        return join_plain_cells(draft, *cell);
    });
}

/// What the patches add to the volume. What has not fallen starts from the volume at rest.
double measure_patches(const Draft& draft) {
    double volume = 0;
    for (std::uint32_t patch = draft.layer->patches.first; patch < draft.layer->patches.end(); ++patch) {
        const PatchKind kind = draft.lists.patches[patch].kind;
        if (kind == PatchKind::rimmed) volume += left_volume_under(draft, patch);
        if ((kind > PatchKind::rimmed) == draft.has_fallen)
            volume += whole_volume_under(draft, draft.brick.patches[patch]) * (draft.has_fallen ? 1 : -1);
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

PatchMark mark_of(const Draft& draft, const Patch& patch, PatchKind kind) {
    const std::span sides = patch.sides.of(draft.brick.sides);
    const std::span border = patch.border.of(draft.brick.borders);
    PatchMark mark{PatchMark::taken_bit};
    const auto is_far = [&](std::uint16_t site) {
        return draft.field.sites[patch.sites.first + site] >= rim_band;
    };
    for (std::size_t i = 0; i < sides.size() && kind != PatchKind::gone; ++i) {
        const bool is_last = i + 1 == sides.size();
        const std::span along =
            border.first(is_last ? border.size() : sides[i + 1].start + 1U).subspan(sides[i].start);
        if (!sides[i].is_source_edge() && std::ranges::all_of(along, is_far) && (!is_last || is_far(0)))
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
        lists.tile.marks[number] = mark_of(draft, patch, kind);
        if (!is_shown(draft.solid.shell.faces[patch.face], draft.has_fallen)) continue;
        for (const PatchSide& side : patch.sides.of(draft.brick.sides)) {
            if (side.is_source_edge()) lists.is_seam_taken[side.seam] = true;
        }
        if (!draw_patch(draft, number)) return false;
    }
    return true;
}

/// A face must have every vertex that lies on its edges, or there would be a crack.
void mark_seams(const Brick& brick, MesherLists& lists) {
    for (std::uint32_t patch = 0; patch < brick.patches.size(); ++patch) {
        PatchMark& mark = lists.tile.marks[patch];
        const std::span sides = brick.patches[patch].sides.of(brick.sides);
        for (std::size_t i = 0; i < sides.size() && !mark.is_taken(); ++i) {
            const bool ends_at_corners = sides[(i + 1) % sides.size()].is_source_edge() &&
                                         sides[(i == 0 ? sides.size() : i) - 1].is_source_edge();
            if (sides[i].is_source_edge() && !ends_at_corners && lists.is_seam_taken[sides[i].seam])
                mark.bits |= static_cast<std::uint16_t>(1U << i);
        }
    }
}

bool start_brick(const Brick& brick, const BrickField& field, MesherLists& lists) {
    lists.tile.start(field.has_fallen());
    clear_all(lists.patches, lists.first_rims);
    if (!lists.tile.marks.assign(brick.patches.size(), {}) || !lists.patches.fits(brick.patches.size()) ||
        !lists.is_seam_taken.assign(brick.seam_count, false) || !lists.first_rims.fits(brick.sites.size()))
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
