// Gives the corners of caps that thinning has left their normals and origins.
#include "src/solid/mesher/draft.hpp"
#include "src/solid/nearest.hpp"
#include "src/solid/probes.hpp"

namespace mordant::detail {
namespace {

/// The way in which the field falls at a node.
Vector descent(const LayerField& field, std::uint16_t node) {
    const auto fall = [&](std::int32_t step) {
        const float* at = &field.whole[node];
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

/// Vertices that come one after another are mostly of one face.
class LastFrame {
public:
    const FaceFrame& of(const Shell& shell, std::uint32_t face) {
        if (std::exchange(face_, face) != face) frame_.emplace(shell, face);
        return *frame_;
    }

private:
    std::uint32_t face_ = no_number;
    std::optional<FaceFrame> frame_;
};

TileWriter::Vertex vertex_on_rim(const Draft& draft, const Zero& rim, LastFrame& last) {
    Vector falling;
    draft.for_each_node_of(rim, [&](std::uint16_t node, float weight) {
        falling = falling + descent(draft.field, node) * weight;
    });
    const FaceFrame& frame = last.of(draft.solid.shell, draft.brick.patches[rim.patch].face);
    const Float3 weights = draft.weights_of(rim);
    return {frame.position(weights), 0, frame.origin(weights),
            cap_normal(falling, (draft.place(rim.to) - draft.place(rim.from)).wide())};
}

/// Its origin is on the face that is nearest to one of its edge's nodes: one in the body, if either is.
TileWriter::Vertex vertex_on_lattice(const Draft& draft, const Zero& zero, LastFrame& last) {
    const SolidData& solid = draft.solid;
    const auto lower = static_cast<std::uint16_t>(zero.from);
    const std::uint16_t upper = node_along(lower, zero.to);
    const auto in_lattice = [&](std::uint16_t node) {
        return to_vector(plus(draft.first_node, node_in_brick(node)));
    };
    const auto is_inside = [&](std::uint16_t node) {
        return draft.brick.node(*draft.layer, node).winding != 0;
    };
    const bool takes_lower = is_inside(lower) != is_inside(upper) ? is_inside(lower) : zero.share < 0.5F;
    const std::uint16_t node = takes_lower ? lower : upper;
    const std::uint32_t face = nearest_face(solid, draft.brick, *draft.layer, node);

    const Vector along = way_along(zero.to).wide();
    const Vector position = solid.lattice.in_mesh(in_lattice(lower) + along * zero.share);
    const FaceFrame& frame = last.of(solid.shell, face);
    const Vector falling =
        descent(draft.field, lower) * (1 - zero.share) + descent(draft.field, upper) * zero.share;
    return {narrow(position), 0, frame.origin(narrow(PointProbe{position}(frame.corners())->weights)),
            cap_normal(falling, along * (draft.field.nodes[lower] > 0 ? 1 : -1))};
}

Float3 flat_normal(const Draft& draft, unsigned flats) {
    return draft.lists.flat_normals[static_cast<std::size_t>(std::countr_zero(flats))];
}

}  // namespace

bool draw_caps(Draft& draft) noexcept {
    TileWriter& tile = draft.lists.tile;
    if (!tile.vertices.fits(draft.lists.zeros.size() +
                            (draft.lists.has_flats ? 3 * draft.lists.collapser.faces.size() : 0)))
        return false;
    LastFrame last;
    for (Triangle face : draft.lists.collapser.faces) {
        const auto flats_of = [&](std::size_t i) { return draft.lists.zeros[face[i]].flats; };
        const unsigned flats = flats_of(0) & flats_of(1) & flats_of(2);
        for (std::uint32_t& vertex : face) {
            Zero& zero = draft.lists.zeros[vertex];
            if (zero.vertex == no_number) {
                zero.vertex = tile.vertices.add(zero.is_rim() ? vertex_on_rim(draft, zero, last)
                                                              : vertex_on_lattice(draft, zero, last));
                if (std::has_single_bit(zero.flats))
                    tile.vertices.back().normal = flat_normal(draft, zero.flats);
            }
            vertex = zero.vertex;
            if (flats == 0 || std::has_single_bit(zero.flats)) continue;
            // It is on the edge between two flats, so each face has its own.
            vertex = tile.vertices.add(TileWriter::Vertex{tile.vertices[vertex]});
            tile.vertices.back().normal = flat_normal(draft, flats);
        }
        const auto submesh = [&](std::size_t i) { return tile.vertices[face[i]].origin.submesh; };
        if (!tile.add(face, submesh(submesh(1) == submesh(2) ? 1 : 0), true, true)) return false;
    }
    return true;
}

}  // namespace mordant::detail
