// Bodies that overlap have their caps in one place, where they would flicker, and that of the lowest rank is
// to win. So the others' lie a hair further in, and thinning may only move the two apart.
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

/// In cells, for each rank. It is more than the rounding of the damage.
constexpr float recess = 0.008F;

/// As a share of a star's width: what is only rounding, on a flat.
constexpr float no_step = 0.002F;

/// The least field at a site that is left on a zero's line.
float room_on_line(const Draft& draft, const Zero& zero) {
    float room = HUGE_VALF;
    for (const Piercing piercing :
         draft.brick.piercings_at(draft.brick.node(*draft.layer, static_cast<std::uint16_t>(zero.from)))) {
        const float value = draft.field.sites[piercing.site];
        room = std::min(room, every(piercing.line == zero.to, value > 0) ? value : room);
    }
    return room;
}

}  // namespace

/// A zero never gets as far as the node or the site that is left beside it, so no two change places.
bool recess_zeros(Draft& draft) noexcept {
    MesherLists& lists = draft.lists;
    const float by = recess * static_cast<float>(draft.solid.bodies[draft.layer->body].rank);
    if (by == 0 || lists.zeros.empty()) return true;
    for (std::uint32_t number = 0; number < lists.zeros.size(); ++number) {
        Zero& zero = lists.zeros[number];
        const auto lower = static_cast<std::uint16_t>(zero.from);
        const std::array ends =
            draft.is_rim(number)
                ? std::array{draft.field.sites[zero.from], draft.field.sites[zero.to]}
                : std::array{draft.field.nodes[lower], draft.field.nodes[node_along(lower, zero.to)]};
        const float room = std::min(draft.is_rim(number) ? HUGE_VALF : room_on_line(draft, zero),
                                    std::max(ends[0], ends[1]));
        zero.share = (ends[0] - by * room / (room + by)) / (ends[0] - ends[1]);
        lists.collapser.places[number] =
            draft.is_rim(number)
                ? draft.place(zero.from) + (draft.place(zero.to) - draft.place(zero.from)) * zero.share
                : place_of_node(lower) + way_along(zero.to) * zero.share;
    }
    return true;
}

Leeway leeway_at(const Draft& draft, std::uint32_t zero, Leeway leeway) noexcept {
    if (draft.brick.members.size() == 1 || !draft.layer->has_volume()) return leeway;
    const LayerNode& node = draft.brick.node(*draft.layer, node_near(draft.lists.collapser.places[zero]));
    leeway.filling = node.is_under != 0 ? no_step : leeway.filling;
    leeway.shaving = node.is_on_top > node.is_under ? no_step : leeway.shaving;
    return leeway;
}

}  // namespace mordant::detail
