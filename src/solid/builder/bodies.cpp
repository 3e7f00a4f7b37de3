// Along rays through the mesh, each stretch is shared evenly among the bodies that it lies in.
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
};

bool tally_bodies(const SolidData& solid, Array<Tally>& tallies) {
    const double count =
        std::clamp(64.0 * solid.shell.faces.count(), 4096.0, std::max(8192.0, 32.0 * solid.parts.count()));
    Rays rays(solid, Rays::Aim::through_all);
    if (!rays.cast(count) || !tallies.assign(solid.parts.size(), {}, solid.allocator())) return false;
    double last = 0;
    double shared = 0;  // The length of the way so far, divided among the bodies on it.
    std::int32_t bodies = 0;
    for (const Rays::Crossing& crossing : rays.crossings) {
        if (bodies > 0) shared += (crossing.x - last) / bodies;
        last = crossing.x;
        Tally& own = tallies[crossing.body];
        own.whole += own.winding * (crossing.x - own.since);
        if (own.winding > 0) own.counted += shared - own.shared_before;
        bodies += static_cast<int>(own.winding + crossing.step > 0) - static_cast<int>(own.winding > 0);
        own = {own.whole, own.counted, own.winding + crossing.step, crossing.x, shared};
    }
    return true;
}

bool share_out(SolidData& solid) {
    Array<Tally> tallies;
    if (!tally_bodies(solid, tallies)) return false;
    for (std::size_t body = 0; body < tallies.size(); ++body) {
        // Bodies that only touch overlap by rounding.
        const auto [whole, counted, winding, since, before] = tallies[body];
        if (counted > 0 && counted < 0.999 * whole) solid.bodies[body].share = counted / whole;
    }
    for (const SolidPart& part : solid.parts) {
        const ShellFace& face = solid.shell.faces[part.first_face];
        const double twice = part.volume * (1 - solid.bodies[face.body].share);
        solid.volume -= twice;
        if (!erodes(face.role)) solid.fixed_volume -= twice;
    }
    Array<bool> is_listed;
    if (!is_listed.assign(solid.shell.wedges.size(), false, solid.allocator())) return false;
    for (const ShellFace& face : std::span{solid.shell.faces}.first(solid.shell.source_faces)) {
        const double share = solid.bodies[face.body].share;
        for (const std::uint32_t number : face.wedges) {
            const Wedge& wedge = solid.shell.wedges[number];
            if (share != 1 && face.encloses && !std::exchange(is_listed[number], true) &&
                !solid.vertex_shares.append({vertex_key(wedge.submesh, wedge.vertex), share},
                                            solid.allocator()))
                return false;
        }
    }
    heap_sort(solid.vertex_shares, &VertexShare::key);
    return true;
}

}  // namespace

bool measure_bodies(SolidData& solid) noexcept {
    const Shell& shell = solid.shell;
    if (!solid.bodies.assign(solid.parts.size(), {{solid.bounds.high, solid.bounds.low}}, solid.allocator()))
        return false;
    std::uint32_t last_hull = no_number;
    bool has_several = false;
    for (const ShellFace& face : shell.faces) {
        if (shell.is_collapsed(face)) continue;
        for (const Float3& corner : shell.corners(face)) include(solid.bodies[face.body].bounds, corner);
        if (!face.encloses) continue;
        has_several = has_several || (last_hull != no_number && last_hull != face.hull);
        last_hull = face.hull;
    }
    return !has_several || share_out(solid);
}

}  // namespace mordant::detail
