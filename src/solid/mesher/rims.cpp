// Where the field is 0, and how much volume that leaves.
#include "src/base/prefetch.hpp"
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {

namespace {

bool list_crossed(Draft& draft) {
    MesherLists& lists = draft.lists;
    const float* values = draft.field.sites.data();
    lists.crossed.clear();
    for (const RoughCell& rough : lists.rough_cells) {
        const Stretch fragments = rough.cell->fragments;
        if (!lists.crossed.fits(fragments.count)) return false;
        for (std::uint32_t number = fragments.first; number < fragments.end(); ++number) {
            const Fragment fragment = draft.brick.fragments[number];
            const PatchState& patch = lists.patches[fragment.patch_number()];
            const std::span corners = draft.brick.corners_of(fragment);
            const auto bit = [&](std::size_t i) {
                return static_cast<unsigned>(values[patch.first_site + corners[i].site] > 0) << i;
            };
            unsigned left = bit(0) | bit(1) | bit(2) | bit(corners.size() - 1);
            for (std::size_t i = 3; i + 1 < corners.size(); ++i) left |= bit(i);
            const bool is_crossed = left - 1 < (1U << corners.size()) - 2;
            lists.crossed.add_if({number, rough.cell->cell, static_cast<std::uint16_t>(left)},
                                 every(is_crossed, patch.kind == PatchState::Kind::rimmed));
        }
    }
    return true;
}

std::uint32_t rim_for(Draft& draft, std::uint32_t patch, std::uint32_t left, std::uint32_t gone) {
    MesherLists& lists = draft.lists;
    if (const std::uint32_t known = draft.rim_between(left, gone); known != no_number) return known;
    prefetch(&draft.brick.weights[left]);
    const float share = draft.field.sites[left] / (draft.field.sites[left] - draft.field.sites[gone]);
    const std::uint32_t number = lists.zeros.add({left, gone, share});
    lists.collapser.places.add(draft.place(left) + (draft.place(gone) - draft.place(left)) * share);
    return lists.rims.add({patch, std::exchange(lists.first_rims[std::max(left, gone)], number),
                           std::exchange(lists.patches[patch].first_rim, number)});
}

}  // namespace

/// Rounding can change the sign more than twice round a fragment, so each run of sites has a rim.
bool trace_rims(Draft& draft) noexcept {
    MesherLists& lists = draft.lists;
    lists.ends.clear();
    if (!list_crossed(draft) || !lists.ends.fits(1)) return false;
    for (const CrossedFragment& crossed : lists.crossed) {
        if (!all_fit(8, lists.zeros, lists.rims, lists.collapser.places, lists.ends)) return false;
        const Fragment fragment = draft.brick.fragments[crossed.fragment];
        const std::uint32_t patch = fragment.patch_number();
        const std::span corners = draft.brick.corners_of(fragment);
        const std::size_t count = corners.size();
        const unsigned left = crossed.left | unsigned{crossed.left} << count;
        const auto at = [&](std::size_t i) { return corners[i < count ? i : i - count]; };
        const auto site = [&](std::size_t i) { return lists.patches[patch].first_site + at(i).site; };
        const auto tet = static_cast<std::uint16_t>(std::size_t{8} * crossed.cell + fragment.tet_number());
        for (unsigned entries = ~left & left >> 1U & ((1U << count) - 1); entries != 0;
             entries &= entries - 1) {
            const auto i = static_cast<std::size_t>(std::countr_zero(entries));
            const std::size_t last = i + static_cast<std::size_t>(std::countr_one(left >> (i + 1)));
            const std::uint32_t entry = rim_for(draft, patch, site(i + 1), site(i));
            const std::uint32_t exit = rim_for(draft, patch, site(last), site(last + 1));
            lists.rims[exit].onward = lists.rims[exit].first_onward = entry;
            lists.rims[entry].back = exit;
            lists.ends.add({entry, draft.brick.patches[patch].face, tet, at(i).side});
            lists.ends.add({exit, draft.brick.patches[patch].face, tet, at(last).side});
        }
    }
    lists.ends.add({no_number, no_number, UINT16_MAX, 0});  // Of no tetrahedron, so a search stops here.
    return true;
}

bool place_crossings(Draft& draft) noexcept {
    MesherLists& lists = draft.lists;
    const std::span lines = std::span{lists.crossed_lines}.subspan(lists.zeros.size() - lists.rims.size());
    if (!all_fit(lines.size(), lists.zeros, lists.collapser.places)) return false;
    for (const std::uint32_t both : lines) {
        const auto node = static_cast<std::uint16_t>(both / 8);
        const std::uint32_t line = both % 8;
        const auto [x, y, z] = node_in_brick(node);
        const auto is_outermost = [](std::int32_t along) {
            return static_cast<unsigned>((along & (brick_cells - 1)) == 0);
        };
        const unsigned planes = is_outermost(x) | is_outermost(y) << 1U | is_outermost(z) << 2U;
        const float share = draft.share_along(node, line);
        lists.zeros.add({node, line, share, (planes & ~line) != 0});
        lists.collapser.places.add(place_of_node(node) + way_along(line) * share);
    }
    return true;
}

/// As a fan from the patch's first corner to each edge round what is left.
double left_volume_under(const Draft& draft, std::uint32_t patch) noexcept {
    const Patch& of = draft.brick.patches[patch];
    const Scratch<Rim>& rims = draft.lists.rims;
    const Scratch<Place>& places = draft.lists.collapser.places;
    const Place apex = draft.place(of.sites.first);
    double volume = 0;
    for (std::uint32_t rim = draft.lists.patches[patch].first_rim; rim != no_number;
         rim = rims[rim].next_in_patch) {
        if (rims[rim].onward != no_number)
            volume += draft.volume_under(apex, places[rim], places[rims[rim].onward]);
    }
    const std::span border = of.border.of(draft.brick.borders);
    Place last = apex;
    for (std::size_t i = 0; i < border.size(); ++i) {
        const std::uint32_t site = of.sites.first + border[i].site;
        const std::uint32_t next = of.sites.first + (i + 1 == border.size() ? 0 : border[i + 1].site);
        if (draft.is_left(site) && !draft.is_left(next))
            volume += draft.volume_under(apex, last, places[draft.rim_between(site, next)]);
        if (!draft.is_left(next)) continue;
        if (!draft.is_left(site)) last = places[draft.rim_between(next, site)];
        if (next < of.sites.first + of.sides.count)
            volume += draft.volume_under(apex, std::exchange(last, draft.place(next)), draft.place(next));
    }
    return volume;
}

}  // namespace mordant::detail
