#include "src/solid/brick/mixture.hpp"

#include "src/solid/blocks.hpp"
#include "src/solid/probes.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {
namespace {

/// In cells. Of two faces in one plane, a node goes with the one that it is behind.
constexpr double front_penalty = 1.0 / 64;

/// It halves the box of nodes, and keeps for each half the faces that could be nearest to any of it. So a
/// node gets the same in whichever brick it is asked for.
class Mixer {
public:
    Mixer(const SolidData& solid, std::uint32_t key, std::uint32_t body, MixtureLists& lists)
        : solid_(solid), first_(to_vector(first_node_of(key))), body_(body), lists_(lists) {}

    bool run() {
        lists_.candidates.clear();
        const Box all{{-1, -1, -1}, {brick_span, brick_span, brick_span}};
        if (!list_faces(all) || !split(all, {0, lists_.candidates.size()})) return false;
        pad_nodes(nodes_.data());
        MixedBody mixed{body_, {lists_.kinds.size()}};
        for (const std::uint32_t substance : nodes_) {
            if (std::ranges::count(mixed.kinds.of(lists_.kinds), substance) != 0) continue;
            if (!lists_.kinds.append(substance)) return false;
            ++mixed.kinds.count;
        }
        if (mixed.kinds.count > 1) {
            mixed.first_node = lists_.nodes.size();
            if (!lists_.nodes.fits(nodes_.size())) return false;
            for (const std::uint32_t substance : nodes_) lists_.nodes.add(substance);
        }
        return lists_.bodies.append(mixed);
    }

private:
    struct Box {
        Int3 low;
        Int3 size;

        Vector half() const { return to_vector(minus(size, {1, 1, 1})) * 0.5; }
        /// By which a face may be further from its middle than the nearest is, and still matter.
        double slack() const { return 2 * length(half()) + 2 * front_penalty; }
    };

    double distance_to(std::uint32_t face, const Vector& place) const {
        const Corners corners = solid_.shell.corners(solid_.shell.faces[face]);
        const Vector point = solid_.lattice.in_mesh(place);
        const bool is_in_front = dot(point - widen(corners[0]), area_normal(corners)) > 0;
        return PointProbe{point}(corners)->distance / solid_.lattice.cell + (is_in_front ? front_penalty : 0);
    }

    bool list_faces(const Box& box) {
        const Vector middle = first_ + to_vector(box.low) + box.half();
        double reach = HUGE_VAL;
        bool has_room = true;
        const auto try_face = [&](std::uint32_t number) {
            const ShellFace& face = solid_.shell.faces[number];
            if (face.body != body_ || number >= solid_.shell.source_faces || face.duty != Duty::bounds)
                return;
            const double distance = distance_to(number, middle);
            if (distance > reach) return;
            reach = std::min(reach, distance + box.slack());
            const Swatch& swatch = *solid_.swatches.find(vertex_key(body_, solid_.shell.submesh(face)));
            has_room = has_room && lists_.candidates.append({number, swatch.substance, distance});
        };
        solid_.face_tree.search(
            reach, [&](const Bounds& bounds) { return std::sqrt(squared_distance(bounds, middle)); },
            try_face);
        return has_room;
    }

    // NOLINTNEXTLINE(misc-no-recursion): eleven nodes halve four times along each axis.
    bool split(const Box& box, const Stretch& among) {
        Scratch<MixtureLists::Candidate>& candidates = lists_.candidates;
        if (!candidates.fits(among.count)) return false;
        MixtureLists::Candidate best{no_number, solid_.bodies[body_].substance, HUGE_VAL};
        for (MixtureLists::Candidate& each : among.of(candidates)) {
            each.distance = distance_to(each.face, first_ + to_vector(box.low) + box.half());
            if (std::pair{each.distance, each.face} < std::pair{best.distance, best.face}) best = each;
        }
        Stretch near{candidates.size()};
        bool is_one = true;
        for (const MixtureLists::Candidate& each : among.of(candidates)) {
            if (each.distance > best.distance + box.slack()) continue;
            is_one = is_one && each.substance == best.substance;
            candidates.add(each);
            ++near.count;
        }
        const auto axis = static_cast<std::size_t>(std::ranges::max_element(box.size) - box.size.begin());
        bool has_room = true;
        if (is_one || box.size[axis] == 1) {
            for_each_in_box(box.low, box.size,
                            [&](const Int3& at) { nodes_[node_number(at)] = best.substance; });
        } else {
            std::array halves{box, box};
            halves[0].size[axis] /= 2;
            halves[1].low[axis] += halves[0].size[axis];
            halves[1].size[axis] -= halves[0].size[axis];
            has_room = split(halves[0], near) && split(halves[1], near);
        }
        candidates.resize(near.first);
        return has_room;
    }

    const SolidData& solid_;
    Vector first_;
    std::uint32_t body_;
    MixtureLists& lists_;
    std::array<std::uint32_t, simd::brick_nodes> nodes_;
};

}  // namespace

std::optional<std::size_t> Mixture::make(const SolidData& solid, std::uint32_t key, Lane& lane,
                                         Shelf& shelf) noexcept {
    MixtureLists& lists = lane.mixture;
    clear_all(lists.bodies, lists.kinds, lists.nodes);
    for (const std::uint32_t body : solid.mixed_bodies) {
        if (std::ranges::min(nodes_near(solid, key, body).second) > 0 &&
            !Mixer(solid, key, body, lists).run())
            return {};
    }
    return shelf.put<Mixture>(lane, [&](Mixture& mixture, const auto& add) {
        add(mixture.bodies, lists.bodies);
        add(mixture.kinds, lists.kinds);
        add(mixture.nodes, lists.nodes);
    });
}

NodeSubstances::NodeSubstances(const SolidData& solid, std::uint32_t key, std::uint32_t body) noexcept
    : kinds_(&solid.bodies[body].substance, 1) {
    const Mixture* mixture = solid.bodies[body].is_mixed ? solid.mixtures.find(key) : nullptr;
    if (mixture == nullptr) return;
    const MixedBody* found = std::ranges::lower_bound(mixture->bodies, body, {}, &MixedBody::body);
    if (found == mixture->bodies.end() || found->body != body) return;
    kinds_ = found->kinds.of(mixture->kinds);
    if (found->first_node != no_number) nodes_ = &mixture->nodes[found->first_node];
}

bool mix_bricks(const SolidData& solid, std::span<const std::uint32_t> keys, Crew& crew,
                const JobSystem& jobs) noexcept {
    return solid.mixed_bodies.empty() || solid.mixtures.make(solid, keys, crew, jobs);
}

std::pair<Int3, Int3> nodes_near(const SolidData& solid, std::uint32_t key, std::uint32_t body) noexcept {
    const Bounds box = in_cells(solid.lattice, solid.bodies[body].bounds);
    const auto [low, high] = cells_round(widen(box.low), widen(box.high), 3);
    return nodes_within(key, low, high);
}

}  // namespace mordant::detail
