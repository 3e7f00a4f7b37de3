// Gives the corners of caps that thinning has left their normals, origins, depths and maps.
#include "src/solid/mesher/draft.hpp"
#include "src/solid/nearest.hpp"
#include "src/solid/probes.hpp"

namespace mordant::detail {
namespace {

/// The way in which the field falls at a node.
Place descent(const float* node) {
    const auto fall = [&](std::int32_t step) { return node[-step] - node[step]; };
    return {fall(node_steps[0]), fall(node_steps[1]), fall(node_steps[2])};
}

/// The same at any place, mixed from the nodes of its tetrahedron.
Place descent(const LayerField& field, const Place& at) {
    const auto whole = [](float along) {
        return std::min(static_cast<std::int32_t>(along), brick_cells - 1);
    };
    const Int3 cell{whole(at.x), whole(at.y), whole(at.z)};
    const Float3 in_cell = to_float3(
        at - Place{static_cast<float>(cell[0]), static_cast<float>(cell[1]), static_cast<float>(cell[2])});
    static constexpr auto tets = [] {
        std::array<std::uint8_t, 8> all{};
        for (unsigned i = 0; i < 8; ++i) all[i] = tet_of((i & 1U) != 0, (i & 2U) != 0, (i & 4U) != 0);
        return all;
    }();
    const auto [x, y, z] = in_cell;
    const std::size_t tet = tets[std::size_t{x >= y} + 2 * std::size_t{y >= z} + 4 * std::size_t{x >= z}];
    const TetNodes nodes = tet_nodes(node_number(cell), tet);
    const std::array weights = tet_weights(in_cell, tet);
    Place sum{};
    for (std::size_t i = 0; i < 4; ++i) sum = sum + descent(&field.whole[nodes[i]]) * weights[i];
    return sum;
}

/// Across a film a cell thick the differences cancel or mislead, and the edge's own direction is the guide.
Float3 cap_normal(const Place& falling, const Place& outward) {
    const float along = dot(falling, outward);
    const float squared = dot(falling, falling);
    const bool opposes = 4 * along * std::abs(along) < -squared * dot(outward, outward);
    if (squared > 1e-12F && !opposes) return to_float3(falling * (1 / std::sqrt(squared)));
    return dot(outward, outward) == 0 ? Float3{0, 1, 0} : narrow(normalized(outward.wide()));
}

/// The face that is nearest to one of a zero's nodes: one in the body, if either is.
std::uint32_t face_near(const Draft& draft, const Zero& zero) {
    const std::array ends{static_cast<std::uint16_t>(zero.from),
                          node_along(static_cast<std::uint16_t>(zero.from), zero.to)};
    const std::array nodes{&draft.brick.node(*draft.layer, ends[0]),
                           &draft.brick.node(*draft.layer, ends[1])};
    const auto claim = [&](std::size_t end) { return 2 * static_cast<int>(nodes[end]->winding != 0); };
    const auto end = static_cast<std::size_t>(claim(1) + static_cast<int>(zero.share >= 0.5F) > claim(0));
    const std::uint32_t known = nodes[end]->nearest.load(std::memory_order_relaxed);
    return known != no_number ? known : nearest_face(draft.solid, draft.brick, *draft.layer, ends[end]);
}

/// In mesh space.
Vector position_of(const Draft& draft, const Zero& zero) {
    const Int3 lower = plus(draft.first_node, node_in_brick(static_cast<std::uint16_t>(zero.from)));
    return draft.solid.lattice.in_mesh(to_vector(lower) + way_along(zero.to).wide() * zero.share);
}

void corner_on_rim(const Draft& draft, std::uint32_t number, CapCorner& corner) {
    const Zero& zero = draft.lists.zeros[number];
    const FaceFrame frame(draft.solid.shell, draft.brick.patches[draft.lists.rims[number].patch].face);
    const Float3 weights = draft.weights_of(zero);
    corner.position = frame.position(weights);
    corner.origin = frame.origin(weights);
    corner.normal = cap_normal(descent(draft.field, draft.lists.collapser.places[number]),
                               draft.place(zero.to) - draft.place(zero.from));
    corner.depth = 0;
}

/// Of no more than the kernel takes.
void corners_on_lattice(const Draft& draft, std::span<const std::uint32_t> numbers, CapCorner* corners) {
    simd::NearColumns& near = draft.lists.near;
    const double cell = draft.solid.lattice.cell;
    std::array<std::uint32_t, simd::NearColumns::most> faces;
    for (std::size_t i = 0; i < numbers.size(); ++i)
        faces[i] = face_near(draft, draft.lists.zeros[numbers[i]]);
    std::array<FaceFrame, simd::NearColumns::most> frames;
    for (std::size_t i = 0; i < numbers.size(); ++i) frames[i] = FaceFrame(draft.solid.shell, faces[i]);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const Zero& zero = draft.lists.zeros[numbers[i]];
        const Vector position = position_of(draft, zero);
        const auto& [a, b, c] = frames[i].corners();
        const std::array ends{position, widen(b), widen(c)};
        for (std::size_t arm = 0; arm < 3; ++arm) {
            const std::array way = to_array((ends[arm] - widen(a)) * (1 / cell));
            for (std::size_t axis = 0; axis < 3; ++axis)
                near.arms[arm][axis][i] = static_cast<float>(way[axis]);
        }
        const auto lower = static_cast<std::uint16_t>(zero.from);
        const Place falling = descent(&draft.field.whole[lower]) * (1 - zero.share) +
                              descent(&draft.field.whole[node_along(lower, zero.to)]) * zero.share;
        corners[i].position = narrow(position);
        corners[i].normal =
            cap_normal(falling, way_along(zero.to) * std::copysign(1.0F, draft.field.nodes[lower]));
    }
    simd::find_nearest(numbers.size(), near);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        corners[i].origin = frames[i].origin({near.weights[0][i], near.weights[1][i], near.weights[2][i]});
        corners[i].depth = static_cast<float>(near.distances[i] * cell);
    }
}

/// A zero has a vertex for each way in which its triangles are shaded and mapped.
class CapWriter {
public:
    explicit CapWriter(Draft& draft)
        : draft_(draft), lists_(draft.lists), tile_(lists_.tile), first_(tile_.vertices.size()) {}

    bool run() {
        const Scratch<Triangle>& faces = lists_.collapser.faces;
        lists_.cap_vertices.clear();
        if (!make_corners() || !tile_.fits(0, faces.size()) ||
            !lists_.cap_vertices.fits(std::size_t{3} * faces.size()) ||
            !std::ranges::all_of(faces, [this](const Triangle& face) { return add(face); }) ||
            !tile_.vertices.fits(lists_.cap_vertices.size()))
            return false;
        for (const auto& [number, look, flat, owner] : lists_.cap_vertices) {
            const CapCorner& corner = lists_.cap_corners[number];
            tile_.vertices.add({corner.position,
                                0,
                                corner.origin,
                                flat == no_number ? corner.normal : lists_.flat_normals[flat],
                                {.depth = corner.depth}});
            tile_.vertices.back().cap.map(draft_.solid.lattice, corner.position, look);
        }
        return true;
    }

private:
    bool make_corners() {
        Scratch<std::uint32_t>& numbers = lists_.corner_numbers;
        Scratch<std::uint32_t>& cornered = lists_.cornered;
        clear_all(cornered, lists_.cap_corners);
        if (!numbers.assign(lists_.zeros.size(), 0) ||
            !all_fit(lists_.zeros.size(), cornered, lists_.cap_corners))
            return false;
        for (const auto& [a, b, c] : lists_.collapser.faces) numbers[a] = numbers[b] = numbers[c] = 1;
        for (std::uint32_t zero = 0; zero < numbers.size(); ++zero)
            cornered.add_if(zero, std::exchange(numbers[zero], cornered.size()) != 0);
        lists_.cap_corners.resize(cornered.size());
        std::size_t done = 0;
        for (; done < cornered.size() && draft_.is_rim(cornered[done]); ++done)
            corner_on_rim(draft_, cornered[done], lists_.cap_corners[done]);
        for (; done < cornered.size(); done += simd::NearColumns::most)
            corners_on_lattice(
                draft_,
                std::span{cornered}.subspan(done, std::min(cornered.size() - done, simd::NearColumns::most)),
                &lists_.cap_corners[done]);
        for (std::uint32_t i = 0; i < cornered.size(); ++i) {
            CapCorner& corner = lists_.cap_corners[i];
            corner.side = 6;
            corner.vertices = {};
            if (const unsigned flats = lists_.zeros[cornered[i]].flats;
                lists_.has_flats && std::has_single_bit(flats))
                corner.normal = lists_.flat_normals[static_cast<std::size_t>(std::countr_zero(flats))];
        }
        return true;
    }

    bool add(const Triangle& face) {
        const Triangle numbers{lists_.corner_numbers[face[0]], lists_.corner_numbers[face[1]],
                               lists_.corner_numbers[face[2]]};
        const auto submesh = [&](std::size_t i) { return lists_.cap_corners[numbers[i]].origin.submesh; };
        const std::uint32_t owner = submesh(1) == submesh(2) ? submesh(1) : submesh(0);
        if (std::exchange(owner_, owner) != owner) {
            swatch_ = swatch_of(draft_.solid, draft_.layer->body, owner);
            if (!tile_.start_row(owner, caps_submesh(draft_.solid, swatch_), true,
                                 first_ + lists_.cap_vertices.size()))
                return false;
        }
        const auto flats_of = [&](std::size_t i) -> unsigned { return lists_.zeros[face[i]].flats; };
        const unsigned flats = lists_.has_flats ? flats_of(0) & flats_of(1) & flats_of(2) : 0;
        const auto flat = static_cast<std::uint32_t>(std::countr_zero(flats));
        const std::uint32_t side =
            flats != 0 ? side_facing(widen(lists_.flat_normals[flat])) : side_of(face, numbers);
        Triangle vertices{};
        for (std::size_t i = 0; i < 3; ++i)
            vertices[i] =
                first_ +
                vertex_for({numbers[i], 8 * swatch_ + side,
                            flats != 0 && !std::has_single_bit(flats_of(i)) ? flat : no_number, owner});
        tile_.add(vertices);
        return true;
    }

    // Which way these two would branch is as good as random, so they do not.

    /// That of a neighbour, if that does not halve its area, so that there are few seams.
    std::uint32_t side_of(const Triangle& face, const Triangle& numbers) const {
        const Scratch<Place>& places = lists_.collapser.places;
        const Place normal = cross(places[face[1]] - places[face[0]], places[face[2]] - places[face[0]]);
        const float least = dot(normal, normal) / 4;
        unsigned good = 0;
        std::uint32_t best = 0;  // Floats that are not negative sort as their bits do.
        for (std::uint32_t axis = 0; axis < 3; ++axis) {
            const std::uint32_t side = 2 * axis + static_cast<std::uint32_t>(normal[axis] > 0);
            const float squared = normal[axis] * normal[axis];
            good |= static_cast<unsigned>(squared >= least) << side;
            best = std::max(best, (std::bit_cast<std::uint32_t>(squared) & ~7U) | side);
        }
        std::uint32_t side = best % 8;
        for (const std::uint32_t number : {numbers[2], numbers[1], numbers[0]}) {
            const std::uint32_t other = lists_.cap_corners[number].side;
            side ^= (side ^ other) & (0U - (good >> other & 1U));
        }
        return side;
    }

    std::uint32_t vertex_for(const CapVertex& wanted) {
        Scratch<CapVertex>& vertices = lists_.cap_vertices;
        CapCorner& corner = lists_.cap_corners[wanted.corner];
        corner.side = corner.side == 6 ? wanted.look % 8 : corner.side;
        std::uint32_t& known = corner.vertices[wanted.look % 8];
        const std::uint32_t count = vertices.size();
        vertices.add(wanted);
        const CapVertex& last = vertices[known];
        const bool is_new =
            some(known == count, ((last.corner ^ wanted.corner) | (last.look ^ wanted.look) |
                                  (last.flat ^ wanted.flat) | (last.owner ^ wanted.owner)) != 0);
        vertices.resize(count + std::size_t{is_new});
        return known ^= (known ^ count) & (0U - std::uint32_t{is_new});
    }

    Draft& draft_;
    MesherLists& lists_;
    TileWriter& tile_;
    std::uint32_t first_;
    std::uint32_t owner_ = no_number;
    std::uint32_t swatch_ = 0;  // Of that.
};

}  // namespace

float depth_of(Draft& draft, std::uint32_t zero) noexcept {
    Zero& own = draft.lists.zeros[zero];
    if (draft.is_rim(zero)) return 0;
    if (own.depth < 0) {
        const Shell& shell = draft.solid.shell;
        const Touch touch =
            *PointProbe{position_of(draft, own)}(shell.corners(shell.faces[face_near(draft, own)]));
        own.depth = static_cast<float>(touch.distance / draft.solid.lattice.cell);
    }
    return own.depth;
}

bool draw_caps(Draft& draft) noexcept {
    return draft.lists.collapser.faces.empty() || CapWriter(draft).run();
}

}  // namespace mordant::detail
