#include "src/solid/nearest.hpp"

#include "src/solid/probes.hpp"

namespace mordant::detail {
namespace {

/// The place is in cells.
std::uint32_t search_faces(const SolidData& solid, const Layer& layer, const Vector& place) {
    const PointProbe probe{solid.lattice.in_mesh(place)};
    std::pair nearest{0.0, no_number};
    const auto try_face = [&](std::uint32_t number) {
        const ShellFace& face = solid.shell.faces[number];
        if (face.body != layer.body || face.encloses != layer.has_volume()) return;
        const double distance = probe(solid.shell.corners(face))->distance / solid.lattice.cell;
        nearest = std::min(nearest, {distance * distance, number});
    };
    // With no bound, the search might wander through other bodies' faces before it met one of this.
    for (double reach = 2; nearest.second == no_number; reach *= 3) {
        assert(reach < 8 * max_cells_across);
        nearest.first = reach * reach;
        solid.face_tree.search(
            nearest.first, [&](const Bounds& box) { return squared_distance(box, place); }, try_face);
    }
    return nearest.second;
}

}  // namespace

std::uint32_t nearest_face(const SolidData& solid, const Brick& brick, const Layer& layer,
                           std::uint16_t node) noexcept {
    std::atomic<std::uint32_t>* known = layer.records(node) ? &brick.node(layer, node).nearest : nullptr;
    std::uint32_t face = known != nullptr ? known->load(std::memory_order_relaxed) : no_number;
    if (face != no_number) return face;
    face = search_faces(solid, layer, to_vector(plus(first_node_of(brick.key), node_in_brick(node))));
    if (known != nullptr) known->store(face, std::memory_order_relaxed);
    return face;
}

}  // namespace mordant::detail
