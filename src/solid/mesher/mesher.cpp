#include "src/solid/mesher/mesher.hpp"

#include "src/solid/mesher/draft.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {
namespace {

using PatchKind = PatchState::Kind;

void judge_patches(Draft& draft) {
    for (const Patch& patch : draft.layer->patches.of(draft.brick.patches)) {
        float least = rim_band;
        float most = 0;
        for (const float value : patch.sites.of(draft.field.sites)) {
            least = std::min(least, value);
            most = std::max(most, value);
        }
        const PatchKind if_left = least < rim_band ? PatchKind::glowing : PatchKind::whole;
        const PatchKind kind = least > 0 ? if_left : (most > 0 ? PatchKind::cut : PatchKind::gone);
        draft.lists.patches.add({kind});
        if (kind == PatchKind::cut) std::ranges::fill(patch.sites.of(draft.lists.first_rims), no_number);
    }
}

/// Only where a cell's corners differ in sign is there a rim or a cap.
bool cut_cells(Draft& draft) {
    const bool has_caps = draft.layer->has_volume();
    for (const LayerCell& cell : draft.layer->cells.of(draft.brick.cells)) {
        const std::uint8_t signs = draft.field.signs[cell.cell];
        if (signs == 0 || signs == 255) continue;
        std::span rest = cell.fragments.of(draft.brick.fragments);
        for (std::size_t tet = 0; tet < 6; ++tet) {
            std::size_t count = 0;
            while (count != rest.size() && rest[count].tet == tet) ++count;
            const std::span fragments = std::exchange(rest, rest.subspan(count)).first(count);
            if (const unsigned left = signs & tet_corners[tet]; left == 0 || left == tet_corners[tet]) continue;
            if (!trace_rims(draft, fragments) || (has_caps && !cap_tetrahedron(draft, cell.cell, tet, fragments)))
                return false;
        }
        if (has_caps && !straighten_border(draft, cell)) return false;
    }
    return true;
}

/// What the exact surface adds to the volume. What has not fallen starts from the volume at rest.
double measure_layer(const Draft& draft, bool has_fallen) {
    double volume = 0;
    const Scratch<Vector>& places = draft.lists.collapser.places;
    for (const auto& [a, b, c] : draft.lists.collapser.faces) volume += draft.volume_under(places[a], places[b], places[c]);
    for (std::uint32_t patch = draft.layer->patches.first; patch < draft.layer->patches.end(); ++patch) {
        const PatchKind kind = draft.lists.patches[patch].kind;
        if (kind == PatchKind::cut) volume += left_volume_under(draft, patch);
        if ((kind > PatchKind::cut) == has_fallen)
            volume += whole_volume_under(draft, draft.brick.patches[patch]) * (has_fallen ? 1 : -1);
    }
    return volume;
}

PatchMark mark_of(const Draft& draft, const Patch& patch, PatchKind kind) {
    const std::span sides = patch.sides.of(draft.brick.sides);
    const std::span border = patch.border.of(draft.brick.borders);
    PatchMark mark{PatchMark::taken_bit};
    const auto is_far = [&](std::uint16_t site) { return draft.field.sites[patch.sites.first + site] >= rim_band; };
    for (std::size_t i = 0; i < sides.size() && kind != PatchKind::gone; ++i) {
        const bool is_last = i + 1 == sides.size();
        const std::span along = border.first(is_last ? border.size() : sides[i + 1].start + 1U).subspan(sides[i].start);
        if (!sides[i].is_source_edge() && std::ranges::all_of(along, is_far) && (!is_last || is_far(0)))
            mark.bits |= static_cast<std::uint16_t>(1U << i);
    }
    return mark;
}

bool draw_patches(Draft& draft, bool has_fallen) {
    MesherLists& lists = draft.lists;
    for (std::uint32_t number = draft.layer->patches.first; number < draft.layer->patches.end(); ++number) {
        const Patch& patch = draft.brick.patches[number];
        const PatchKind kind = lists.patches[number].kind;
        if (kind == PatchKind::whole) continue;
        lists.tile.marks[number] = mark_of(draft, patch, kind);
        if (!is_shown(draft.solid.shell.faces[patch.face], has_fallen)) continue;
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

}  // namespace

std::optional<std::size_t> draw_brick(const SolidData& solid, const Brick& brick, const BrickField& field, Lane& lane,
                                      Shelf& shelf) noexcept {
    MesherLists& lists = lane.mesher;
    lists.tile.clear();
    clear_all(lists.patches, lists.first_rims);
    if (!lists.tile.marks.assign(brick.patches.size(), {}) || !lists.patches.fits(brick.patches.size()) ||
        !lists.is_seam_taken.assign(brick.seam_count, false) || !lists.first_rims.fits(brick.sites.size()) ||
        (lists.crossings.empty() && !lists.crossings.assign(simd::brick_nodes * 7, 0)))
        return {};
    lists.first_rims.resize(brick.sites.size());

    Draft draft{solid, brick, lane.field, lists};
    TileBlock head;
    for (const Layer& layer : brick.layers) {
        draft.layer = &layer;
        clear_all(lists.zeros, lists.collapser.places, lists.collapser.faces);
        if (!lane.field.read(brick, layer, field)) return {};
        judge_patches(draft);
        if (!cut_cells(draft)) return {};
        if (layer.has_volume()) head.volume += measure_layer(draft, field.is_fall);
        if (!thin_out(draft) || !draw_patches(draft, field.is_fall) || !draw_caps(draft)) return {};
    }
    mark_seams(brick, lists);
    return lists.tile.write(solid, head, shelf);
}

}  // namespace mordant::detail
