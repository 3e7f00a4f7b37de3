#include "src/solid/damage/posed.hpp"

#include "src/base/fail.hpp"
#include "src/solid/nearest.hpp"
#include "src/solid/posing.hpp"
#include "src/solid/windings.hpp"

namespace mordant::detail {
namespace {

/// The shell in a pose.
struct PosedShell {
    Array<Float3> points;  ///< By wedge.
    Lattice frame;         ///< Its cell has grown as the surface has.
    Vector centre;

    Corners corners(const ShellFace& face) const {
        return in_cells(frame,
                        Corners{points[face.wedges[0]], points[face.wedges[1]], points[face.wedges[2]]});
    }

    Result<void> make(const SolidData& solid, const SolidPose& pose, const Allocator& allocator) {
        const Shell& shell = solid.shell;
        Array<VertexOrigin> origins;
        if (!origins.reserve(shell.wedges.size(), allocator) ||
            !points.reserve(shell.wedges.size(), allocator))
            return out_of_memory();
        for (const auto& [submesh, vertex, knot] : shell.wedges)
            origins.push_back({submesh, {vertex, vertex, vertex}, {1, 0, 0}});
        if (auto ok = check_joints(solid, pose, origins); !ok) return ok;
        for (std::size_t i = 0; i < origins.size(); ++i)
            points.push_back(posed(pose, origins[i], shell.points[shell.wedges[i].knot]));
        double at_rest = 0;
        double in_pose = 0;
        for (const ShellFace& face : shell.faces) {
            const auto [a, b, c] = face.wedges;
            at_rest += longest_edge(shell.corners(face));
            in_pose += longest_edge({points[a], points[b], points[c]});
            centre = centre + widen(points[a]) * (1 / static_cast<double>(shell.faces.size()));
        }
        frame = {centre, solid.lattice.cell * (in_pose / at_rest)};
        if (frame.cell <= 0 || !std::isfinite(frame.cell + length(centre)))
            return fail(ErrorCode::invalid_argument, "the pose shrinks the mesh to a point, or overflows");
        return {};
    }
};

/// It starts at the faces that the form touches, and goes on from brick to brick while the form is near.
class PosedMeasure {
public:
    PosedMeasure(const Subject& subject, const SolidPose& pose, const PosedShell& shell, const Form& form,
                 Workshop& shop)
        : subject_(subject), solid_(subject.solid), pose_(pose), shell_(shell), form_(form), shop_(shop) {}

    Vector middle;  ///< The node that is deepest in the form, in mesh space.

    bool is_too_large() const { return solid_.limit_on_whole && reached_.keys().size() > max_brush_bricks; }

    bool run() {
        shop_.imprint.clear();
        add_touched();
        for (std::size_t next = 0; ok_ && next != reached_.keys().size(); ++next) {
            const std::uint64_t name = reached_.keys()[next];
            measure(static_cast<std::uint32_t>(name), static_cast<std::uint32_t>(name >> 32U));
        }
        if (form_.is_blade()) part_bodies();
        return ok_;
    }

private:
    void reach(std::uint32_t key, std::uint32_t body) {
        ok_ =
            ok_ && reached_.claim(vertex_key(body, key), true, shop_.allocator) != nullptr && !is_too_large();
    }

    void reach(const Bounds& at_rest, std::uint32_t body) {
        const Bounds box = in_cells(solid_.lattice, at_rest);
        subject_.map.for_each_in(cell_at(widen(box.low)), cell_at(widen(box.high)),
                                 [&](std::uint32_t key) { reach(key, body); });
    }

    bool is_wanted(std::uint32_t body) const {
        return subject_.has(body) && (shop_.bodies.empty() || std::ranges::binary_search(shop_.bodies, body));
    }
    bool is_wanted(const ShellFace& face) const {
        return erodes(face.role) && solid_.shell.is_in_tiles(face) && is_wanted(face.body);
    }

    void add_touched() {
        struct Count {
            std::int32_t winding = 0;
            bool is_touched = false;
        };
        Array<Count> counts;
        ok_ = counts.assign(solid_.bodies.size(), {}, shop_.allocator);
        const Vector inner = form_.inner_place({});
        for (const ShellFace& face : solid_.shell.faces) {
            if (!ok_ || !is_wanted(face)) continue;
            const Corners corners = shell_.corners(face);
            if (face.encloses) counts[face.body].winding += crossings_of(corners, inner);
            const Bounds box = bounds_of(corners);
            if (!form_.reaches(widen(box.low), widen(box.high)).first) continue;
            const bool touches = form_.touches(corners);
            counts[face.body].is_touched = counts[face.body].is_touched || touches;
            // A blade also parts what only hangs across it.
            if (touches || form_.is_blade()) reach(bounds_of(solid_.shell.corners(face)), face.body);
        }
        if (std::ranges::none_of(counts, &Count::is_touched)) reached_.clear();
        for (std::uint32_t body = 0; body < counts.count() && !form_.is_blade(); ++body) {
            if (!counts[body].is_touched && counts[body].winding != 0)
                reach(solid_.bodies[body].bounds, body);
        }
    }

    Vector at_rest(const Brick& brick, std::uint16_t node) const {
        return solid_.lattice.in_mesh(to_vector(plus(first_node_of(brick.key), node_in_brick(node))));
    }

    /// Those for which `is_chosen(node)`.
    void measure_nodes(const Form& form, const Brick& brick, const Member& member, DamageNodes& nodes,
                       FunctionRef<bool(const Int3&)> is_chosen) {
        simd::PointBlock points;
        std::array<std::uint16_t, simd::block_size> numbers;
        for (std::int32_t next = 0; next < brick_span * node_steps[2];) {
            std::size_t count = 0;
            for (; next < brick_span * node_steps[2] && count < numbers.size(); ++next) {
                if (is_chosen(node_in_brick(next))) numbers[count++] = static_cast<std::uint16_t>(next);
            }
            for (std::size_t i = 0; i < count; ++i) {
                const Vector rest = at_rest(brick, numbers[i]);
                const FaceFrame face(
                    solid_.shell, nearest_face(solid_, brick, brick.layers[member.layers.first], numbers[i]));
                const VertexOrigin origin = face.origin(narrow(PointProbe{rest}(face.corners())->weights));
                const Float3 place = narrow(shell_.frame.in_cells(widen(posed(pose_, origin, narrow(rest)))));
                for (std::size_t axis = 0; axis < 3; ++axis)
                    points.axes[axis][i] = is_finite(place) ? place[axis] : 1e30F;
            }
            points.count = (count + simd::max_lanes - 1) / simd::max_lanes * simd::max_lanes;
            for (auto& axis : points.axes) std::fill(axis.data() + count, axis.data() + points.count, 0.0F);
            std::array<double, simd::block_size> distances;
            form.measure(points, distances.data());
            const NodeSubstances substances(solid_, brick.key, member.body);
            for (std::size_t i = 0; i < count; ++i) {
                nodes[numbers[i]] = damage_at(
                    distances[i] + form.setback(solid_.substances[substances.at(numbers[i])].hardness));
                if (distances[i] >= deepest_) continue;
                deepest_ = distances[i];
                middle = at_rest(brick, numbers[i]);
            }
        }
    }

    bool cut(std::uint32_t key) {
        return ok_ = ok_ && solid_.bricks.make(solid_, {&key, 1}, shop_.crew, subject_.jobs) &&
                     mix_bricks(solid_, {&key, 1}, shop_.crew, subject_.jobs);
    }

    void measure(std::uint32_t key, std::uint32_t body) {
        const Member* member = cut(key) ? solid_.bricks.find(key)->member(body) : nullptr;
        if (member == nullptr) return;
        const Brick& brick = *solid_.bricks.find(key);
        DamageNodes nodes = whole_nodes;
        measure_nodes(form_, brick, *member, nodes, [&](const Int3& at) { return member->has(at); });
        const auto is_near = [&](const Int3& at) {
            return member->has(at) && nodes[node_number(at)] != no_damage;
        };
        subject_.map.for_each_round(key, [&](std::uint32_t other, const Int3& offset) {
            bool goes_on = false;
            for_each_shared_node(offset, 0, [&](std::uint16_t ours, std::uint16_t /*theirs*/) {
                goes_on = goes_on || is_near(node_in_brick(ours));
            });
            if (goes_on) reach(other, body);
        });
        // Normals need the nodes beside those.
        measure_nodes(form_, brick, *member, nodes, [&](const Int3& at) {
            const auto is_beside = [&](const Int3& way) {
                return is_near(plus(at, way)) || is_near(minus(at, way));
            };
            return !member->has(at) && (is_beside({1, 0, 0}) || is_beside({0, 1, 0}) || is_beside({0, 0, 1}));
        });
        ok_ = ok_ && shop_.imprint.lower(key, body, nodes);
    }

    /// An arm that touches the head at rest may now be far below the blade, and the head far above. Where
    /// that is so, both get their heights however far they are, and then do not hold each other.
    void part_bodies() {
        if (!ok_ || reached_.keys().empty() || solid_.bodies.size() < 2) return;
        Form deep = form_;
        deep.make_deep();
        Pool<unsigned> sides;  // By brick: 1 if it has faces above the blade, and 2 if below.
        Array<std::uint32_t> keys;
        const auto mark = [&](std::uint32_t key, unsigned side) {
            unsigned* own = sides.claim(key, 0, shop_.allocator);
            ok_ = ok_ && own != nullptr &&
                  (*own == 3 || (*own |= side) != 3 || keys.append(key, shop_.allocator));
        };
        for (const ShellFace& face : solid_.shell.faces) {
            unsigned side = 0;
            for (const Float3& corner : shell_.corners(face)) {
                const double height = deep.blade_height(widen(corner));
                if (std::isfinite(height)) side |= height >= 0 ? 1 : 2;
            }
            if (side == 0 || !is_wanted(face)) continue;
            const Bounds box = in_cells(solid_.lattice, bounds_of(solid_.shell.corners(face)));
            subject_.map.for_each_in(cell_at(widen(box.low) - Vector{1, 1, 1}),
                                     cell_at(widen(box.high) + Vector{1, 1, 1}),
                                     [&](std::uint32_t key) { mark(key, side); });
        }
        // One body may go on deep within the other, where that has no face.
        for (std::size_t next = 0; next != keys.size() && cut(keys[next]); ++next) {
            if (part_members(deep, *solid_.bricks.find(keys[next])))
                subject_.map.for_each_round(
                    keys[next], [&](std::uint32_t other, const Int3& /*offset*/) { mark(other, 3); });
        }
    }

    /// Returns whether any node that is far from the blade has another body's beside it, on the other side.
    bool part_members(const Form& deep, const Brick& brick) {
        if (brick.members.size() < 2) return false;
        ok_ = heights_.assign(brick.members.size(), whole_nodes, shop_.allocator);
        for (std::uint32_t i = 0; ok_ && i < brick.members.size(); ++i) {
            const Member& member = brick.members[i];
            measure_nodes(deep, brick, member, heights_[i],
                          [&](const Int3& at) { return is_wanted(member.body) && member.has(at); });
        }
        const std::int16_t far = damage_at(2.44);
        bool has_parted = false;
        for (std::uint32_t i = 0; ok_ && i < brick.members.size(); ++i) {
            DamageNodes nodes = whole_nodes;
            brick.members[i].for_each_node([&](std::uint32_t /*number*/, std::uint16_t node) {
                const std::int16_t height = heights_[i][node];
                if (height != no_damage && std::abs(height) >= far && is_opposed(brick, i, node))
                    nodes[node] = height;
            });
            if (nodes == whole_nodes) continue;
            has_parted = true;
            ok_ = shop_.imprint.lower(brick.key, brick.members[i].body, nodes);
        }
        return has_parted;
    }

    bool is_opposed(const Brick& brick, std::uint32_t own, std::uint16_t node) const {
        bool is_found = false;
        for_each_in_box(minus(node_in_brick(node), {1, 1, 1}), {3, 3, 3}, [&](const Int3& at) {
            for (std::uint32_t other = 0; other < brick.members.size() && !is_found; ++other) {
                if (other == own || !brick.members[other].has(at)) continue;
                const std::int16_t height = heights_[other][node_number(at)];
                is_found = height != no_damage && (height >= 0) != (heights_[own][node] >= 0);
            }
        });
        return is_found;
    }

    const Subject& subject_;
    const SolidData& solid_;
    const SolidPose& pose_;
    const PosedShell& shell_;
    const Form& form_;
    Workshop& shop_;
    Pool<bool, std::uint64_t> reached_;  // By body and brick.
    Array<DamageNodes> heights_;         // By member of the brick that is being parted.
    double deepest_ = HUGE_VAL;
    bool ok_ = true;
};

}  // namespace

Result<void> measure_in_pose(const Subject& subject, const SolidPose& pose, MakeForm make_form,
                             Workshop& shop, Cut& cut) noexcept {
    PosedShell shell;
    if (auto ok = shell.make(subject.solid, pose, shop.allocator); !ok) return ok;
    const Form form = make_form(shell.frame);
    PosedMeasure measure(subject, pose, shell, form, shop);
    Array<ImprintBlock>& blocks = shop.falls.imprint;
    blocks.clear();
    if (!measure.run() || !shop.imprint.move_to(blocks, shop.allocator))
        return measure.is_too_large() ? subject.solid.check_whole("so large a posed edit") : out_of_memory();
    cut.head.radius = static_cast<float>(std::min<double>(form.radius(), max_cells_across));
    cut.head.middle = narrow(measure.middle);
    shop.change.start(&cut.stencil);
    for (const ImprintBlock& block : blocks) {
        if (!scatter_block(subject.map, block.nodes, block.body, block.key, shop.change))
            return out_of_memory();
    }
    if (!cut.stencil.absorb(shop.change)) return out_of_memory();
    return {};
}

}  // namespace mordant::detail
