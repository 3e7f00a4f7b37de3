// Splits a surface by planes until the hull of each chunk fits it.
#include "src/solid/rigid/shape.hpp"

#include "src/base/fail.hpp"
#include "src/solid/posing.hpp"
#include "src/solid/rigid/hull.hpp"

namespace mordant::detail {
namespace {

struct Chunk {
    Array<Float3> corners;
    Array<Eigen::Vector3f> hull;
    double volume = 0;  ///< Of that.
    double air = 0;     ///< Roughly how much of it is wide spaces before the surface.
    Vector worst;       ///< The place that has most of those before it.
};

class Splitter {
public:
    Splitter(const Bounds& bounds, double cell, const Allocator& allocator)
        : allocator_(allocator),
          cell_(cell),
          slack_(ConvexHull::slack_for(bounds, cell)),
          wide_(std::max(1.5 * cell, length(widen(bounds.high) - widen(bounds.low)) / 20)) {}

    Array<Chunk> chunks;

    bool run(Array<Float3>& corners, double mass) {
        if (!chunks.reserve(max_hulls, allocator_)) return false;
        chunks.push_back({std::move(corners), {}, 0, 0, {}});
        if (!measure(chunks[0])) return false;
        while (chunks.size() < max_hulls) {
            double volume = 0;
            for (const Chunk& chunk : chunks) volume += chunk.volume;
            Chunk& worst = *std::ranges::max_element(chunks, {}, &Chunk::air);
            // Faces that are buried in other parts seem to have air before them.
            if (volume <= 1.01 * mass || worst.air < wide_ * wide_ * wide_) break;
            if (!split(worst)) return false;
        }
        return true;
    }

private:
    static Corners face_at(const Chunk& chunk, std::size_t i) {
        return {chunk.corners[i], chunk.corners[i + 1], chunk.corners[i + 2]};
    }

    bool measure(Chunk& chunk) {
        if (!hull_.make(chunk.corners, slack_, cell_, allocator_) ||
            !hull_.append_corners(chunk.hull, allocator_))
            return false;
        chunk.volume = hull_.volume();
        double most = 0;
        for (std::size_t i = 0; i < chunk.corners.size(); i += 3) {
            const Corners face = face_at(chunk, i);
            const Vector middle = (widen(face[0]) + widen(face[1]) + widen(face[2])) * (1.0 / 3);
            const double space = hull_.way_out(middle, normalized(area_normal(face)));
            const double air = space > wide_ ? space * length(area_normal(face)) / 2 : 0;
            chunk.air += air;
            if (air * space > most) {
                most = air * space;
                chunk.worst = middle;
            }
        }
        return true;
    }

    /// A face that lies in the plane goes with what is behind it.
    bool clip(const Chunk& whole, std::size_t axis, double level, double sign, Chunk& side) const {
        const auto height = [&](const Vector& at) { return (to_array(at)[axis] - level) * sign; };
        for (std::size_t i = 0; i < whole.corners.size(); i += 3) {
            const Corners face = face_at(whole, i);
            const auto [low, high] =
                std::minmax({height(widen(face[0])), height(widen(face[1])), height(widen(face[2]))});
            const bool is_in_plane = std::max(high, -low) < slack_ / 2;
            if (is_in_plane ? to_array(area_normal(face))[axis] * sign < 0 : low > -slack_ / 2) continue;
            Clipped rest(face);
            if (high > slack_ / 2) rest.keep_below(height);
            for (std::size_t end = 2; end < rest.count; ++end) {
                if (!side.corners.extend(rest.fan(end), allocator_)) return false;
            }
        }
        return true;
    }

    /// Across the axis that leaves the least in the hulls. Half a ring has as much as all of it, so long axes
    /// are favoured.
    bool split(Chunk& whole) {
        const Bounds box = bounds_of_all(whole.corners);
        const std::array size = to_array(widen(box.high) - widen(box.low));
        std::array<Chunk, 2> best;
        double least = HUGE_VAL;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double level = std::clamp(to_array(whole.worst)[axis], box.low[axis] + size[axis] / 16,
                                            box.high[axis] - size[axis] / 16);
            std::array<Chunk, 2> sides;
            if (!clip(whole, axis, level, 1, sides[0]) || !clip(whole, axis, level, -1, sides[1]))
                return false;
            if (sides[0].corners.empty() || sides[1].corners.empty()) continue;
            if (!measure(sides[0]) || !measure(sides[1])) return false;
            const double cost =
                (sides[0].volume + sides[1].volume) * (1.2 - 0.2 * size[axis] / std::ranges::max(size));
            if (cost >= least) continue;
            least = cost;
            best = std::move(sides);
        }
        whole.air = 0;
        if (least == HUGE_VAL) return true;
        whole = std::move(best[0]);
        chunks.push_back(std::move(best[1]));
        return true;
    }

    const Allocator& allocator_;
    double cell_;
    double slack_;
    double wide_;
    ConvexHull hull_;
};

}  // namespace

bool append_corners(const Tile& tile, const SolidPose& pose, Winding winding, Array<Float3>& corners,
                    const Allocator& allocator) noexcept {
    if (!corners.reserve_more(tile.indices.size(), allocator)) return false;
    PosedCorners corners_of(pose, tile.vertices);
    const bool turns = winding == Winding::clockwise;
    for (std::size_t i = 0; i < tile.indices.size(); i += 3) {
        for (const std::size_t corner : {0U, turns ? 2U : 1U, turns ? 1U : 2U})
            corners.push_back(corners_of[tile.indices[i + corner]]);
    }
    return true;
}

Result<RigidShape> make_rigid_shape(Array<Float3>& corners, const Mass& mass, double cell,
                                    const Allocator& allocator) noexcept {
    Buffer<Eigen::Vector3f> points;
    Buffer<std::span<const Eigen::Vector3f>> hulls;
    if (!corners.empty()) {
        Splitter splitter(bounds_of_all(corners), mass.cell, allocator);
        const double scale = mass.cell / cell;
        if (!splitter.run(corners, mass.bulk * scale * scale * scale)) return out_of_memory();
        std::size_t count = 0;
        for (const Chunk& chunk : splitter.chunks) count += chunk.hull.size();
        if (!allocate(points, count, allocator) || !allocate(hulls, splitter.chunks.size(), allocator))
            return out_of_memory();
        Eigen::Vector3f* next = points.data();
        for (std::size_t i = 0; i < hulls.size(); ++i) {
            const Array<Eigen::Vector3f>& hull = splitter.chunks[i].hull;
            std::ranges::uninitialized_copy(hull, std::span{next, hull.size()});
            std::construct_at(&hulls[i], next, hull.size());
            next += hull.size();
        }
    }
    return SolidAccess::rigid_shape(mass.mass, mass.centre, mass.inertia, std::move(points),
                                    std::move(hulls));
}

}  // namespace mordant::detail
