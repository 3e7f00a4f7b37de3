#include "src/solid/field.hpp"

#include "mordant/tile.hpp"

namespace mordant::detail {

bool BrickField::is_quiet() const noexcept {
    const auto is_near = [&](const Level& level) {
        return (least_score - level.threshold) * level.scale < rim_band;
    };
    return pieces == nullptr && (scores == nullptr || std::ranges::none_of(levels, is_near)) &&
           (damage == nullptr || damage->is_faint);
}

bool LayerField::read(const Brick& brick, const Layer& layer, const BrickField& field) noexcept {
    const bool is_first = &layer == brick.layers.data();
    if (is_first) {
        sites.clear();
        if (!sites.fits(brick.sites.size())) return false;
        sites.resize(brick.sites.size());
    }
    const Layer& last = is_first ? layer : (&layer)[-1];
    if (is_first || last.stuff != layer.stuff || field.damage_of(last.body) != field.damage_of(layer.body)) {
        field.mix(layer.stuff, layer.body, whole.data());
        nodes = whole;
        // No tetrahedron has material of two pieces, so this moves no face of those that stay.
        for (std::size_t node = 0; field.pieces != nullptr && node < simd::brick_nodes; ++node) {
            if (field.leaves_out(node)) nodes[node] = -std::abs(nodes[node]);
        }
        simd::corner_signs(nodes.data(), signs.data());
    }
    simd::interpolate(nodes.data(), &brick.sites[layer.sites.first], layer.sites.count,
                      &sites[layer.sites.first]);
    return true;
}

}  // namespace mordant::detail
