// Finds the triangle of a carving that a ray meets first, or that is nearest to a point.
#include <cfloat>

#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/posing.hpp"
#include "src/solid/query/posed_box.hpp"

namespace mordant {
namespace detail {
namespace {

template <class Probe>
class HitFinder {
public:
    HitFinder(const CarvingState& state, const SolidPose& pose, const Probe& probe, double reach)
        : state_(state),
          solid_(state.data()),
          pose_(pose),
          probe_(probe),
          reach_(std::min<double>(reach, FLT_MAX)) {}

    const double& reach() const { return reach_; }
    const std::optional<SolidHit>& hit() const { return hit_; }

    /// Of two that are as near, the lower tile wins, whichever was tried first.
    void try_run(std::uint32_t number, const Tile& tile, const TileRun& run, PosedCorners& corners_of) {
        for (std::uint32_t i = run.indices.first; i < run.indices.end(); i += 3) {
            const std::span face = tile.indices.subspan(i, 3);
            const Corners corners{corners_of[face[0]], corners_of[face[1]], corners_of[face[2]]};
            const std::optional<Touch> touch = probe_(corners);
            if (!touch || !(std::pair{touch->distance, number} < std::pair{reach_, tile_})) continue;
            const Vector normal =
                normalized(area_normal(corners)) * (solid_.winding == Winding::clockwise ? -1 : 1);
            if (dot(normal, normal) == 0) continue;
            const auto rest = [&](std::size_t corner) {
                return widen(to_float3(tile.vertices.positions[face[corner]]));
            };
            const Vector position =
                rest(0) + (rest(1) - rest(0)) * touch->weights.y + (rest(2) - rest(0)) * touch->weights.z;
            reach_ = touch->distance;
            tile_ = number;
            hit_ = {to_eigen(narrow(position)), to_eigen(narrow(normal)), static_cast<float>(reach_),
                    run.drawn_as};
        }
    }

    void try_tile(std::uint32_t number, const TileBlock& block) {
        const Tile tile = block.view(solid_);
        PosedCorners corners_of(pose_, tile.vertices);
        for (const TileRun& run : block.runs()) try_run(number, tile, run, corners_of);
    }

    Result<std::optional<SolidHit>> try_all() {
        JointFinder finder(pose_);
        Result<void> ok;
        state_.shown.tiles.for_each_tile(solid_, [&](std::uint32_t number, const TileBlock& block) {
            if (pose_.skins.empty())
                try_tile(number, block);
            else if (ok)
                ok = try_posed(number, block, finder);
        });
        if (!ok) return pass(ok);
        return hit_;
    }

private:
    /// It skins only the runs that may be in reach.
    Result<void> try_posed(std::uint32_t number, const TileBlock& block, JointFinder& finder) {
        const Tile tile = block.view(solid_);
        if (auto ok = check_skins(solid_, pose_.skins, tile.vertices.origins); !ok) return ok;
        for (const TileRun& run : block.runs()) {
            const std::span origins = run.vertices.of(tile.vertices.origins);
            const std::optional<JointSet> joints = finder.of(origins);
            if (!joints) return check_joints(solid_, pose_, origins);
            if (Probe::least_distance(posed_box(pose_, *joints, run.vertices.of(tile.vertices.positions),
                                                probe_.frame())) > reach_)
                continue;
            PosedCorners corners_of(pose_, tile.vertices);
            try_run(number, tile, run, corners_of);
        }
        return {};
    }

    const CarvingState& state_;
    const SolidData& solid_;
    const SolidPose& pose_;
    const Probe& probe_;
    double reach_;
    std::uint32_t tile_ = no_number;
    std::optional<SolidHit> hit_;
};

/// Tries the bundles along the ray. Then follows it a stretch at a time, and tries each brick in the stretch
/// where the ray enters its bounds.
void follow_ray(const CarvingState& state, const RayProbe& ray, HitFinder<RayProbe>& finder) {
    const SolidData& solid = state.data();
    const Lattice& lattice = solid.lattice;
    const double margin = lattice.cell / 64;
    const auto [first, last] = ray.within(solid.bounds, margin);
    if (solid.map.count() == 0 || first > last) return;
    const TileStore& tiles = state.shown.tiles;
    const auto distance = [&](const Bounds& box) {
        const auto [enters, leaves] = ray.within(
            {narrow(lattice.in_mesh(widen(box.low))), narrow(lattice.in_mesh(widen(box.high)))}, margin);
        return enters <= leaves ? enters : HUGE_VAL;
    };
    solid.bundle_tree.search(finder.reach(), distance, [&](std::uint32_t tile) {
        const TileBlock& block = tiles.block(solid, tile);
        const auto [enters, leaves] = ray.within(block.bounds, margin);
        if (enters <= std::min(leaves, finder.reach())) finder.try_tile(tile, block);
    });
    const auto stretches =
        static_cast<std::uint32_t>(std::min((last - first) / lattice.cell / brick_cells, 1024.0)) + 1;
    const auto start_of = [&, from = first, to = last](std::uint32_t stretch) {
        return from + (to - from) * stretch / stretches;
    };
    for (std::uint32_t stretch = 0; stretch < stretches && start_of(stretch) <= finder.reach(); ++stretch) {
        const auto [low, high] = cells_round(lattice.in_cells(ray.at(start_of(stretch))),
                                             lattice.in_cells(ray.at(start_of(stretch + 1))), 1);
        tiles.for_each_brick_in(solid, low, high, [&](const Brick& brick, const TileBlock& block) {
            const auto [enters, leaves] = ray.within(block.bounds, margin);
            const bool is_due = (stretch == 0 || enters > start_of(stretch)) &&
                                (stretch + 1 == stretches || enters <= start_of(stretch + 1));
            if (is_due && enters <= std::min(leaves, finder.reach()))
                finder.try_tile(solid.tile_of_brick(brick.key), block);
        });
    }
}

Result<void> check_ray(const Ray& ray) {
    for (const auto& [name, value] : {std::pair{"from", &ray.from}, {"direction", &ray.direction}}) {
        if (!is_finite(to_float3(*value)))
            return fail(ErrorCode::not_finite, "the ray's `", name, "` is not finite");
    }
    if (to_float3(ray.direction) == Float3{})
        return fail(ErrorCode::invalid_argument, "the ray has no direction");
    if (std::isnan(ray.reach)) return fail(ErrorCode::not_finite, "the ray's reach is not a number");
    if (ray.reach < 0) return fail(ErrorCode::invalid_argument, "the ray's reach is negative: ", ray.reach);
    return {};
}

}  // namespace
}  // namespace detail

Result<std::optional<SolidHit>> Carving::raycast(const Ray& ray, const SolidPose& pose) const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    if (auto ok = check_ray(ray); !ok) return pass(ok);
    if (auto ok = check_matrices(pose); !ok) return pass(ok);
    const RayProbe probe(widen(to_float3(ray.from)), normalized(widen(to_float3(ray.direction))));
    HitFinder finder(*state_, pose, probe, ray.reach);
    if (!pose.skins.empty()) return finder.try_all();
    follow_ray(*state_, probe, finder);
    return finder.hit();
}

Result<std::optional<SolidHit>> Carving::nearest(const Eigen::Vector3f& point,
                                                 const SolidPose& pose) const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    if (!is_finite(to_float3(point))) return fail(ErrorCode::not_finite, "the point is not finite");
    if (auto ok = check_matrices(pose); !ok) return pass(ok);
    const PointProbe probe{widen(to_float3(point))};
    return HitFinder(*state_, pose, probe, HUGE_VAL).try_all();
}

}  // namespace mordant
