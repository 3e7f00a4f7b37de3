// Bodies that overlap have their caps in one place, where they would flicker, and that of the lowest rank is
// to win. So the others' lie a hair further in, and thinning may only move the two apart.
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

/// In cells, for each rank. It is more than the rounding of the damage.
constexpr float recess = 0.008F;

/// As a share of a star's width: what is only rounding, on a flat.
constexpr float no_step = 0.002F;

}  // namespace

/// A zero never gets as far as the node or the site that is left beside it, so no two change places.
bool recess_zeros(Draft& draft) noexcept {
    MesherLists& lists = draft.lists;
    const float by = recess * static_cast<float>(draft.solid.bodies[draft.layer->body].rank);
    if (by == 0 || lists.zeros.empty()) return true;
    if (!lists.rooms.assign(lists.zeros.size(), HUGE_VALF)) return false;
    for (std::uint32_t number = draft.layer->sites.first; number < draft.layer->sites.end(); ++number) {
        const Site& site = draft.brick.sites[number];
        if (site.line == 0 || !draft.is_left(number)) continue;
        const std::uint32_t known = lists.crossings[std::size_t{site.cell} * 7 + site.line - 1];
        if (known < lists.crossings_from) continue;
        float& room = lists.rooms[known - lists.crossings_from];
        room = std::min(room, draft.field.sites[number]);
    }
    for (std::uint32_t number = 0; number < lists.zeros.size(); ++number) {
        Zero& zero = lists.zeros[number];
        const auto lower = static_cast<std::uint16_t>(zero.from);
        const std::array ends =
            zero.is_rim()
                ? std::array{draft.field.sites[zero.from], draft.field.sites[zero.to]}
                : std::array{draft.field.nodes[lower], draft.field.nodes[node_along(lower, zero.to)]};
        const float room = std::min(lists.rooms[number], std::max(ends[0], ends[1]));
        zero.share = (ends[0] - by * room / (room + by)) / (ends[0] - ends[1]);
        lists.collapser.places[number] =
            zero.is_rim()
                ? draft.place(zero.from) + (draft.place(zero.to) - draft.place(zero.from)) * zero.share
                : place_of_node(lower) + way_along(zero.to) * zero.share;
    }
    return true;
}

Leeway leeway_at(const Draft& draft, std::uint32_t zero, Leeway leeway) noexcept {
    if (draft.brick.members.size() == 1 || !draft.layer->has_volume()) return leeway;
    const std::uint32_t body = draft.layer->body;
    const Place& at = draft.lists.collapser.places[zero];
    const Int3 node = cell_at(at.wide() + Vector{0.5, 0.5, 0.5});
    bool is_on_top = false;
    for (const Layer& other : draft.brick.layers) {
        const std::uint32_t rank = draft.solid.bodies[other.body].rank;
        if (rank == draft.solid.bodies[body].rank || !draft.brick.is_inside(other, node_number(node)))
            continue;
        if (rank < draft.solid.bodies[body].rank) {
            leeway.filling = no_step;
            return leeway;
        }
        is_on_top = true;
    }
    if (is_on_top) leeway.shaving = no_step;
    return leeway;
}

}  // namespace mordant::detail
