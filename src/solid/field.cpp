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

bool BrickField::is_shared(std::uint32_t body, std::uint32_t other) const noexcept {
    return damage_of(body) == damage_of(other) &&
           (late == nullptr || body == other ||
            (!late->bodies[body].is_mixed && !late->bodies[other].is_mixed &&
             late->substance_of(body).lateness == late->substance_of(other).lateness));
}

const float* BrickField::scores_of(std::uint32_t body,
                                   std::span<float, simd::brick_nodes> room) const noexcept {
    if (late == nullptr) return scores;
    const NodeSubstances substances(*late, key, body);
    for (std::size_t node = 0; node < room.size(); ++node)
        room[node] = scores[node] + late->substances[substances.at(node)].lateness * score_range;
    return room.data();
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
        simd::corner_signs(nodes.data(), 0, signs.data());
        knows_cells_ = false;
    }
    return true;
}

const LayerField::Cells& LayerField::cells() noexcept {
    if (std::exchange(knows_cells_, true)) return cells_;
    std::array<std::uint8_t, simd::brick_nodes> far;
    simd::corner_signs(nodes.data(), rim_band + 1e-3F,
                       far.data());  // A site may round to less than its nodes.
    cells_.left.fill(signs.data(), 0);
    cells_.gone.fill(signs.data(), 255);
    cells_.near.fill(far.data(), 255);
    return cells_;
}

void CellSet::fill(const std::uint8_t* signs, std::uint8_t these) noexcept {
    simd::find_other_cells(signs, these, slabs_[0].data());
    for (std::size_t last = brick_cells - 1; last != 0; --last) slabs_[last][last] = slabs_[0][last];
    for (std::size_t first = 0; first < brick_cells; ++first) {
        for (std::size_t last = first + 1; last < brick_cells; ++last)
            slabs_[first][last] = slabs_[first][last - 1] | slabs_[last][last];
    }
}

}  // namespace mordant::detail
