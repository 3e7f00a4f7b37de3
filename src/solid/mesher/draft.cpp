#include "src/solid/mesher/draft.hpp"

#include "src/solid/origin_mixer.hpp"

namespace mordant::detail {
namespace {

/// The way in which the field falls at a node.
Vector descent(const Lane& lane, std::uint16_t node) {
    const auto fall = [&](std::int32_t step) {
        const float* at = &lane.whole_field[node];
        return static_cast<double>(at[-step] - at[step]);
    };
    return {fall(node_steps[0]), fall(node_steps[1]), fall(node_steps[2])};
}

/// Across a film a cell thick the differences cancel or mislead, and the edge's own direction is the guide.
Float3 cap_normal(const Vector& falling, const Vector& outward) {
    const double along = dot(falling, outward);
    const double squared = dot(falling, falling);
    const bool opposes = along < 0 && 4 * along * along > squared * dot(outward, outward);
    if (squared > 1e-20 && !opposes) return narrow(falling * (1 / std::sqrt(squared)));
    return dot(outward, outward) == 0 ? Float3{0, 1, 0} : narrow(normalized(outward));
}

}  // namespace

std::uint32_t Draft::rim_between(std::uint32_t positive, std::uint32_t negative) const noexcept {
    std::uint32_t& first = lane.uses[std::max(positive, negative)].first_rim;
    for (std::uint32_t rim = first; rim != no_number; rim = lane.rims[rim].next) {
        if (lane.rims[rim].positive == positive && lane.rims[rim].negative == negative) return rim;
    }
    const float share = lane.values[positive] / (lane.values[positive] - lane.values[negative]);
    const Vector from = widen(positions[positive]);
    const Float3 position = narrow(from + (widen(positions[negative]) - from) * share);
    return first = lane.rims.add({positive, negative, share, position, first});
}

VertexOrigin Draft::origin_of(const Rim& rim) const noexcept {
    const VertexOrigin& from = origins[rim.positive];
    const VertexOrigin& to = origins[rim.negative];
    if (from.submesh != to.submesh) return rim.share < 0.5F ? from : to;  // On a fill.
    OriginMixer mixer(from.submesh);
    mixer.add(from, 1 - rim.share);
    mixer.add(to, rim.share);
    return mixer.origin();
}

std::uint32_t Draft::site_vertex(std::uint32_t site, Role role) const noexcept {
    std::uint32_t& vertex = lane.uses[site].vertex;
    if (vertex != no_number) return vertex;
    const float cells = is_kept(role) ? rim_band : std::min(lane.values[site], rim_band);
    return vertex = lane.outer.add(
               {positions[site], cells * static_cast<float>(solid.lattice.cell), origins[site]});
}

std::uint32_t Draft::rim_vertex(std::uint32_t rim, Role role) const noexcept {
    Rim& at = lane.rims[rim];
    if (at.outer_vertex == no_number)
        at.outer_vertex = lane.outer.add({at.position, is_kept(role) ? solid.rim_limit() : 0, origin_of(at)});
    return at.outer_vertex;
}

std::uint32_t Draft::rim_cap_vertex(std::uint32_t rim) const noexcept {
    Rim& at = lane.rims[rim];
    if (at.cap_vertex != no_number) return at.cap_vertex;
    Vector falling;
    for_each_node(at, [&](std::uint16_t node, float weight) {
        if (weight != 0) falling = falling + descent(lane, node) * weight;
    });
    const Vector outward = widen(positions[at.negative]) - widen(positions[at.positive]);
    return at.cap_vertex = lane.caps.add({at.position, cap_normal(falling, outward), origin_of(at)});
}

std::uint32_t Draft::crossing_vertex(std::uint16_t node, std::uint32_t line, const Layer& layer,
                                     std::span<const Fragment> nearby) const noexcept {
    const std::uint16_t upper = node_along(node, line);
    const double share = lane.field[node] / (lane.field[node] - lane.field[upper]);
    const Vector along = to_vector(minus(node_in_tile(upper), node_in_tile(node)));
    const Vector place = to_vector(plus(first_node_of(tile.key), node_in_tile(node))) + along * share;
    const Vector falling = descent(lane, node) * (1 - share) + descent(lane, upper) * share;

    std::pair nearest{no_number,
                      solid.layer_nodes[layer.place_of(node_in_tile(share < 0.5 ? node : upper))].site};
    for_each_pierce(nearby, node, upper, [&](std::uint32_t site, std::uint32_t patch) {
        nearest = std::min(nearest, {patch, tile.sites.first + site});
    });
    return lane.caps.add({narrow(solid.lattice.in_mesh(place)),
                          cap_normal(falling, along * (lane.field[node] > 0 ? 1 : -1)),
                          solid.sites.origins[nearest.second]});
}

}  // namespace mordant::detail
