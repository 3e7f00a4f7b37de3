// Where the field is 0, and how much volume that leaves.
#include "src/base/prefetch.hpp"
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {

std::uint32_t Draft::zero_between(std::uint32_t patch, std::uint32_t left,
                                  std::uint32_t gone) const noexcept {
    std::uint32_t& first = lists.first_rims[std::max(left, gone)];
    for (std::uint32_t rim = first; rim != no_number; rim = lists.zeros[rim].next_at_site) {
        if (lists.zeros[rim].from == left && lists.zeros[rim].to == gone) return rim;
    }
    prefetch(&brick.weights[left]);
    const float share = field.sites[left] / (field.sites[left] - field.sites[gone]);
    const Zero rim{.from = left,
                   .to = gone,
                   .share = share,
                   .patch = patch,
                   .next_at_site = first,
                   .next_in_patch = std::exchange(lists.patches[patch].first_rim, lists.zeros.size())};
    return first = add_zero(rim, place(left) + (place(gone) - place(left)) * share);
}

std::uint32_t Draft::crossing_at(std::uint16_t node, std::uint32_t line) const noexcept {
    std::uint32_t& known = lists.crossings[std::size_t{node} * 7 + line - 1];
    if (known >= lists.crossings_from) return known - lists.crossings_from;
    const Place at = place_of_node(node);
    const auto is_outermost = [](float along) {
        return static_cast<unsigned>(along == 0) | static_cast<unsigned>(along == brick_cells);
    };
    const unsigned planes = is_outermost(at.x) | is_outermost(at.y) << 1U | is_outermost(at.z) << 2U;
    const Zero zero{
        .from = node, .to = line, .share = share_along(node, line), .is_pinned = (planes & ~line) != 0};
    known = lists.crossings_from + lists.zeros.size();
    return add_zero(zero, at + way_along(line) * zero.share);
}

/// Rounding can change the sign more than twice round a fragment, so each run of sites has a rim.
bool trace_rims(Draft& draft, std::span<const Fragment> fragments) noexcept {
    MesherLists& lists = draft.lists;
    lists.ends.clear();
    for (const Fragment& fragment : fragments) {
        if (lists.patches[fragment.patch_number()].kind != PatchState::Kind::rimmed) continue;
        const Patch& patch = draft.brick.patches[fragment.patch_number()];
        const std::span corners = draft.brick.corners_of(fragment);
        const std::size_t count = corners.size();
        unsigned left = 0;
        for (std::size_t i = 0; i < count; ++i)
            left |= draft.is_left(patch.sites.first + corners[i].site) ? 1U << i : 0;
        if (left == 0 || left == (1U << count) - 1) continue;
        if (!all_fit(count, lists.zeros, lists.collapser.places, lists.ends)) return false;
        left |= left << count;
        const auto at = [&](std::size_t i) { return corners[i < count ? i : i - count]; };
        const auto site = [&](std::size_t i) { return patch.sites.first + at(i).site; };
        for (unsigned entries = ~left & left >> 1U & ((1U << count) - 1); entries != 0;
             entries &= entries - 1) {
            const auto i = static_cast<std::size_t>(std::countr_zero(entries));
            const std::size_t last = i + static_cast<std::size_t>(std::countr_one(left >> (i + 1)));
            const std::uint32_t entry = draft.zero_between(fragment.patch_number(), site(i + 1), site(i));
            const std::uint32_t exit =
                draft.zero_between(fragment.patch_number(), site(last), site(last + 1));
            lists.zeros[exit].onward = lists.zeros[exit].first_onward = entry;
            lists.zeros[entry].back = exit;
            lists.ends.add({entry, at(i).side, patch.face});
            lists.ends.add({exit, at(last).side, patch.face});
        }
    }
    return true;
}

double whole_volume_under(const Draft& draft, const Patch& patch) noexcept {
    const std::uint32_t first = patch.sites.first;
    double volume = 0;
    for (std::uint32_t i = 2; i < patch.sides.count; ++i)
        volume += draft.volume_under(draft.place(first), draft.place(first + i - 1), draft.place(first + i));
    return volume;
}

/// As a fan from the patch's first corner to each edge round what is left.
double left_volume_under(const Draft& draft, std::uint32_t patch) noexcept {
    const Patch& of = draft.brick.patches[patch];
    const Scratch<Zero>& zeros = draft.lists.zeros;
    const Scratch<Place>& places = draft.lists.collapser.places;
    const Place apex = draft.place(of.sites.first);
    double volume = 0;
    for (std::uint32_t rim = draft.lists.patches[patch].first_rim; rim != no_number;
         rim = zeros[rim].next_in_patch) {
        if (zeros[rim].onward != no_number)
            volume += draft.volume_under(apex, places[rim], places[zeros[rim].onward]);
    }
    const std::span border = of.border.of(draft.brick.borders);
    Place last = apex;
    for (std::size_t i = 0; i < border.size(); ++i) {
        const std::uint32_t site = of.sites.first + border[i];
        const std::uint32_t next = of.sites.first + (i + 1 == border.size() ? 0 : border[i + 1]);
        if (draft.is_left(site) && !draft.is_left(next))
            volume += draft.volume_under(apex, last, places[draft.zero_between(patch, site, next)]);
        if (!draft.is_left(next)) continue;
        if (!draft.is_left(site)) last = places[draft.zero_between(patch, next, site)];
        if (next < of.sites.first + of.sides.count)
            volume += draft.volume_under(apex, std::exchange(last, draft.place(next)), draft.place(next));
    }
    return volume;
}

}  // namespace mordant::detail
