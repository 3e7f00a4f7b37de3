#include "src/solid/field.hpp"

#include "src/solid/data.hpp"

namespace mordant::detail {

bool BrickField::is_quiet() const noexcept {
    const auto is_near = [&](const Level& level) {
        return (least_score - level.threshold) * level.scale < rim_band;
    };
    return !has_fallen() && pieces == nullptr &&
           (scores == nullptr || std::ranges::none_of(levels, is_near)) &&
           (damage == nullptr || damage->is_faint);
}

float BrickField::delay_of(std::uint32_t body) const noexcept {
    return late_bodies == nullptr || body == other_bodies ? 0 : late_bodies[body].lateness * score_range;
}

void BrickField::leave_out_hidden(std::uint32_t body, float* nodes) const noexcept {
    const Member* member = pieces != nullptr ? pieces->brick->member(body) : nullptr;
    if (member == nullptr) return;
    member->for_each_node([&](std::uint32_t number, std::uint16_t node) {
        if (pieces->flags[pieces->of_node[number]].is_hidden) nodes[node] = -std::abs(nodes[node]);
    });
}

bool LayerField::read(const Brick& brick, const Layer& layer, const BrickField& field) noexcept {
    const bool is_first = &layer == brick.layers.data();
    if (is_first) {
        sites.clear();
        if (!sites.fits(brick.sites.size())) return false;
        sites.resize(brick.sites.size());
    }
    const Layer& last = is_first ? layer : (&layer)[-1];
    if (is_first || field.pieces != nullptr || last.stuff != layer.stuff ||
        !field.is_shared(last.body, layer.body)) {
        field.mix(layer.stuff, layer.body, whole.data());
        nodes = whole;
        field.leave_out_hidden(layer.body, nodes.data());
        simd::corner_signs(nodes.data(), signs.data());
    }
    simd::interpolate(nodes.data(), &brick.sites[layer.sites.first], layer.sites.count,
                      &sites[layer.sites.first]);
    return true;
}

}  // namespace mordant::detail
