// Gives the corners of caps that thinning has left their normals, origins, depths and maps.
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

/// The face that is nearest to one of a zero's nodes: one in the body, if either is.
std::uint32_t face_near(const Draft& draft, const Zero& zero) {
    const auto lower = static_cast<std::uint16_t>(zero.from);
    const std::uint16_t upper = node_along(lower, zero.to);
    const auto is_inside = [&](std::uint16_t node) {
        return draft.brick.node(*draft.layer, node).winding != 0;
    };
    const bool takes_lower = is_inside(lower) != is_inside(upper) ? is_inside(lower) : zero.share < 0.5F;
    return nearest_face(draft.solid, draft.brick, *draft.layer, takes_lower ? lower : upper);
}

/// In mesh space.
Vector position_of(const Draft& draft, const Zero& zero) {
    const Int3 lower = plus(draft.first_node, node_in_brick(static_cast<std::uint16_t>(zero.from)));
    return draft.solid.lattice.in_mesh(to_vector(lower) + way_along(zero.to).wide() * zero.share);
}

TileWriter::Vertex vertex_on_lattice(const Draft& draft, const Zero& zero, LastFrame& last) {
    const auto lower = static_cast<std::uint16_t>(zero.from);
    const std::uint16_t upper = node_along(lower, zero.to);
    const Vector position = position_of(draft, zero);
    const FaceFrame& frame = last.of(draft.solid.shell, face_near(draft, zero));
    const Touch touch = *PointProbe{position}(frame.corners());
    const Vector falling =
        descent(draft.field, lower) * (1 - zero.share) + descent(draft.field, upper) * zero.share;
    return {narrow(position),
            0,
            frame.origin(narrow(touch.weights)),
            cap_normal(falling, way_along(zero.to).wide() * (draft.field.nodes[lower] > 0 ? 1 : -1)),
            {.depth = static_cast<float>(touch.distance)}};
}

/// A zero has a vertex for each way in which its triangles are shaded and mapped.
class CapWriter {
public:
    explicit CapWriter(Draft& draft)
        : draft_(draft), lists_(draft.lists), vertices_(lists_.tile.vertices), first_(vertices_.size()) {
        lists_.next_looks.clear();
    }

    bool add(Triangle face) {
        if (!all_fit(6, vertices_, lists_.next_looks)) return false;
        for (const std::uint32_t number : face) make_first_vertex(lists_.zeros[number]);
        const auto submesh = [&](std::size_t i) {
            return vertices_[lists_.zeros[face[i]].vertex].origin.submesh;
        };
        const std::uint32_t owner = submesh(submesh(1) == submesh(2) ? 1 : 0);
        if (std::exchange(owner_, owner) != owner)
            swatch_ = swatch_of(draft_.solid, draft_.layer->body, owner);
        const auto flats_of = [&](std::size_t i) { return lists_.zeros[face[i]].flats; };
        const unsigned flats = flats_of(0) & flats_of(1) & flats_of(2);
        const std::uint32_t look =
            8 * swatch_ + (flats != 0 ? side_facing(widen(flat_normal(flats))) : side_of(face));
        for (std::uint32_t& corner : face) corner = vertex_for(lists_.zeros[corner], look, flats);
        return lists_.tile.add(face, owner, caps_submesh(draft_.solid, swatch_), true);
    }

private:
    static constexpr std::uint32_t unused = no_number;

    Float3 flat_normal(unsigned flats) const {
        return lists_.flat_normals[static_cast<std::size_t>(std::countr_zero(flats))];
    }

    void make_first_vertex(Zero& zero) {
        if (zero.vertex != no_number) return;
        zero.vertex = vertices_.add(zero.is_rim() ? vertex_on_rim(draft_, zero, last_)
                                                  : vertex_on_lattice(draft_, zero, last_));
        lists_.next_looks.add(no_number);
        vertices_.back().cap.swatch_and_side = unused;
        if (std::has_single_bit(zero.flats)) vertices_.back().normal = flat_normal(zero.flats);
    }

    /// That of a neighbour, if that does not halve its area, so that there are few seams.
    std::uint32_t side_of(const Triangle& face) const {
        const Scratch<Place>& places = lists_.collapser.places;
        const Place normal = cross(places[face[1]] - places[face[0]], places[face[2]] - places[face[0]]);
        for (const std::uint32_t number : face) {
            const CapPoint& cap = vertices_[lists_.zeros[number].vertex].cap;
            if (cap.swatch_and_side == unused) continue;
            const float along = normal[cap.side() / 2] * (cap.side() % 2 == 1 ? 1.0F : -1.0F);
            if (along > 0 && 4 * along * along >= dot(normal, normal)) return cap.side();
        }
        return side_facing(normal.wide());
    }

    std::uint32_t vertex_for(const Zero& zero, std::uint32_t look, unsigned flats) {
        // On the edge between two flats, each has its own normal.
        const bool is_on_edge = flats != 0 && !std::has_single_bit(zero.flats);
        const Float3 normal = is_on_edge ? flat_normal(flats) : vertices_[zero.vertex].normal;
        std::uint32_t number = zero.vertex;
        for (;; number = lists_.next_looks[number - first_]) {
            const std::uint32_t own = vertices_[number].cap.swatch_and_side;
            if (vertices_[number].normal == normal && own == look) return number;
            if (vertices_[number].normal == normal && own == unused) break;
            if (lists_.next_looks[number - first_] != no_number) continue;
            lists_.next_looks[number - first_] = vertices_.add(TileWriter::Vertex{vertices_[number]});
            lists_.next_looks.add(no_number);
            vertices_.back().normal = normal;
            vertices_.back().cap.swatch_and_side = unused;
        }
        vertices_[number].cap.map(draft_.solid.lattice, vertices_[number].position, look);
        return number;
    }

    Draft& draft_;
    MesherLists& lists_;
    Scratch<TileWriter::Vertex>& vertices_;
    std::uint32_t first_;
    LastFrame last_;
    std::uint32_t owner_ = no_number;
    std::uint32_t swatch_ = 0;  // Of that.
};

}  // namespace

float depth_of(Draft& draft, std::uint32_t zero) noexcept {
    Zero& own = draft.lists.zeros[zero];
    if (own.is_rim()) return 0;
    if (own.depth < 0) {
        const Shell& shell = draft.solid.shell;
        const Touch touch =
            *PointProbe{position_of(draft, own)}(shell.corners(shell.faces[face_near(draft, own)]));
        own.depth = static_cast<float>(touch.distance / draft.solid.lattice.cell);
    }
    return own.depth;
}

bool draw_caps(Draft& draft) noexcept {
    CapWriter writer(draft);
    return std::ranges::all_of(draft.lists.collapser.faces,
                               [&](const Triangle& face) { return writer.add(face); });
}

}  // namespace mordant::detail
