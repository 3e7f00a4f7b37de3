// What bodies do where they overlap: which counts the volume, and whose caps show.
#include <bit>

#include "src/base/heap_sort.hpp"
#include "src/solid/builder/stages.hpp"
#include "src/solid/rays.hpp"

namespace mordant::detail {
namespace {

/// A body's sums along all the rays so far, and its state on the one in hand.
struct Tally {
    double whole = 0;
    double counted = 0;
    std::int32_t winding = 0;
    double since = 0;
    double shared_before = 0;
    double claim = 1;  ///< A whole number, so that sums of them are exact.
};

/// Harder and denser matter has more of an overlap, as a steel bar has in plaster.
void stake_claims(const SolidData& solid, std::span<Tally> tallies) {
    const auto firmness = [](const Matter& matter) {
        return std::clamp(matter.hardness, 1e-30, 1e30) * matter.density;
    };
    const double least = firmness(*std::ranges::min_element(solid.substances, {}, firmness));
    for (std::uint32_t body = 0; body < tallies.size(); ++body)
        tallies[body].claim = std::round(std::min(firmness(solid.substance_of(body)) / least, 1e6));
}

/// Along rays through the mesh, each stretch is shared among the bodies that it lies in.
bool tally_bodies(const SolidData& solid, const JobSystem& jobs, Array<Tally>& tallies) {
    const double count =
        std::clamp(64.0 * solid.shell.faces.count(), 4096.0, std::max(8192.0, 32.0 * solid.parts.count()));
    Rays rays(solid, Rays::Aim::through_all);
    if (!rays.cast(count, jobs) || !tallies.assign(solid.parts.size(), {}, solid.allocator())) return false;
    stake_claims(solid, tallies);
    double last = 0;
    double shared = 0;  // The length of the way so far, divided among the claims on it.
    double claims = 0;
    for (const Rays::Crossing& crossing : rays.crossings) {
        if (claims > 0) shared += (crossing.x - last) / claims;
        last = crossing.x;
        Tally& own = tallies[crossing.body];
        own.whole += own.winding * (crossing.x - own.since);
        if (own.winding > 0) own.counted += (shared - own.shared_before) * own.claim;
        claims += own.claim *
                  (static_cast<int>(own.winding + crossing.step > 0) - static_cast<int>(own.winding > 0));
        own = {own.whole, own.counted, own.winding + crossing.step, crossing.x, shared, own.claim};
    }
    return true;
}

bool share_out(SolidData& solid, const JobSystem& jobs) {
    Array<Tally> tallies;
    if (!tally_bodies(solid, jobs, tallies)) return false;
    for (std::size_t body = 0; body < tallies.size(); ++body) {
        // Bodies that only touch overlap by rounding.
        const auto [whole, counted, winding, since, before, claim] = tallies[body];
        if (counted > 0 && counted < 0.999 * whole) solid.bodies[body].share = counted / whole;
    }
    for (const SolidPart& part : solid.parts) {
        const ShellFace& face = solid.shell.faces[part.first_face];
        const double twice = part.volume * (1 - solid.bodies[face.body].share);
        solid.volume -= twice;
        if (!erodes(face.role)) solid.fixed_volume -= twice;
    }
    return true;
}

bool list_vertex_bodies(SolidData& solid) {
    Array<bool> is_listed;
    if (!is_listed.assign(solid.shell.wedges.size(), false, solid.allocator())) return false;
    for (const ShellFace& face : std::span{solid.shell.faces}.first(solid.shell.source_faces)) {
        const Body& body = solid.bodies[face.body];
        if ((body.share == 1 || !face.encloses) && !body.is_mixed &&
            solid.substance_of(face.body).density == solid.usual_matter.density)
            continue;
        for (const std::uint32_t number : face.wedges) {
            const Wedge& wedge = solid.shell.wedges[number];
            if (!std::exchange(is_listed[number], true) &&
                !solid.vertex_bodies.append({vertex_key(wedge.submesh, wedge.vertex), face.body},
                                            solid.allocator()))
                return false;
        }
    }
    quick_sort(solid.vertex_bodies, &VertexBody::key);
    return true;
}

/// The hardest choose first, then those of the last inside, and then the largest. Each takes the lowest rank
/// that is free round it.
bool rank_bodies(SolidData& solid) {
    constexpr std::uint32_t last_rank = 5;
    constexpr int most_neighbours = 256;
    Array<BoxedItem> boxes;
    Array<unsigned> taken;  // By body: a bit for its rank, once it has one.
    for (std::uint32_t body = 0; body < solid.bodies.count(); ++body) {
        if (solid.parts[body].kind == SolidPart::Kind::solid &&
            !boxes.append({solid.bodies[body].bounds, body}, solid.allocator()))
            return false;
    }
    BoxTree tree;
    if (!tree.build(boxes, solid.allocator()) || !taken.assign(solid.bodies.size(), 0, solid.allocator()))
        return false;
    heap_sort(boxes, [&](const BoxedItem& item) {
        const Matter& matter = solid.substance_of(item.number);
        return std::tuple{-matter.hardness, ~matter.inside, -solid.parts[item.number].volume, item.number};
    });
    for (const BoxedItem& item : boxes) {
        const auto gap = [&](const Bounds& box) {
            bool is_apart = false;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                is_apart = is_apart || std::min(box.high[axis], item.box.high[axis]) -
                                               std::max(box.low[axis], item.box.low[axis]) <
                                           solid.lattice.cell / 256;
            }
            return is_apart ? 1.0 : 0.0;
        };
        unsigned near = 0;
        int seen = 0;
        double reach = 0;
        tree.search(reach, gap, [&](std::uint32_t other) {
            near |= gap(solid.bodies[other].bounds) == 0 ? taken[other] : 0;
            if (++seen == most_neighbours) reach = -1;
        });
        solid.bodies[item.number].rank =
            std::min(static_cast<std::uint32_t>(std::countr_one(near)), last_rank);
        taken[item.number] = 1U << solid.bodies[item.number].rank;
    }
    return true;
}

}  // namespace

bool measure_bodies(SolidData& solid, const JobSystem& jobs) noexcept {
    std::uint32_t last_hull = no_number;
    bool has_several = false;
    for (const ShellFace& face : solid.shell.faces) {
        if (solid.shell.is_collapsed(face) || !face.encloses) continue;
        has_several = has_several || (last_hull != no_number && last_hull != face.hull);
        last_hull = face.hull;
    }
    return (!has_several || (share_out(solid, jobs) && rank_bodies(solid))) && list_vertex_bodies(solid);
}

}  // namespace mordant::detail
