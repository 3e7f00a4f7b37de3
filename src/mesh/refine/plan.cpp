#include "src/mesh/refine/plan.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>

#include "src/base/fail.hpp"

namespace mordant::detail {
namespace {

/// One task's. They all add to `shared` now and then, so that all stop soon after the limit.
struct Counter {
    static constexpr std::uint64_t batch = 4096;

    std::atomic<std::uint64_t>& shared;
    std::uint64_t seen = shared.load(std::memory_order_relaxed);
    std::uint64_t face_count = 0;
    std::uint64_t halvings = 0;

    void add_vertex(const Point& /*a*/, const Point& /*b*/, Point& /*middle*/) { ++halvings; }
    void add_face(const Point& /*a*/, const Point& /*b*/, const Point& /*c*/) {
        if (++face_count % batch == 0) seen = shared.fetch_add(batch, std::memory_order_relaxed) + batch;
    }
    bool is_full() const { return seen > max_faces; }
};

/// `fewest` is a bound on the faces that it will find.
RefinePlan count_out(const MeshReader& mesh, double max_edge, std::uint32_t fewest, const JobSystem& jobs) {
    RefinePlan plan;
    plan.task_count = std::clamp(std::min(fewest / 512, mesh.face_count()), 1U, max_tasks);
    for (std::uint32_t task = 1; task <= plan.task_count; ++task)
        plan.starts[task].source_face =
            static_cast<std::uint32_t>(std::uint64_t{mesh.face_count()} * task / plan.task_count);
    std::atomic<std::uint64_t> shared = 0;
    run_tasks(jobs, plan.task_count, [&](std::uint32_t task) {
        Counter counter{shared};
        Milestone& end = plan.starts[task + 1];
        mesh.for_each_face(plan.starts[task].source_face, end.source_face,
                           [&](const Group& group, std::uint32_t face) {
                               bisect_face(mesh, group, face, max_edge, counter);
                           });
        end.face_count = counter.face_count;
        end.halvings = counter.halvings;
    });
    for (std::uint32_t task = 0; task < plan.task_count; ++task) {
        plan.starts[task + 1].face_count += plan.starts[task].face_count;
        plan.starts[task + 1].halvings += plan.starts[task].halvings;
    }
    return plan;
}

/// The largest magnitude that is rounded in placing a point of the face.
double magnitude(const MeshReader& mesh, const Group& group, const Triangle& triangle) {
    const Transform* transform = mesh.transform(group);
    const Transform identity = Transform::Identity();
    const float* m = (transform != nullptr ? *transform : identity).data();
    double largest = 0x1p-126;
    for (const std::uint32_t index : triangle) {
        const Float3 p = position_at(mesh.positions(group), MeshReader::vertex_of(group, index));
        for (std::size_t row = 0; row < 3; ++row) {
            double sum = std::abs(m[9 + row]);
            for (std::size_t axis = 0; axis < 3; ++axis)
                sum += std::abs(m[3 * axis + row]) * std::max<double>(std::abs(p[axis]), 0x1p-126);
            largest = std::max(largest, sum);
        }
    }
    return largest;
}

Failure too_many_faces(double max_edge) {
    return fail(ErrorCode::too_large, "a max_edge of ", max_edge, " gives more than the limit of ", max_faces,
                " faces");
}

}  // namespace

Result<RefinePlan> plan_refinement(const MeshReader& mesh, double max_edge, const JobSystem& jobs) noexcept {
    if (auto ok = mesh.check_all(jobs); !ok) return pass(ok);

    // No face covers more than an equilateral one, which refuses most excess without counting it out.
    const double limit = max_edge * max_edge;
    double fewest = 0;
    std::optional<std::uint32_t> too_fine;
    const auto longest_squared = [](const Corners& p) {
        return std::max(
            {squared_distance(p[0], p[1]), squared_distance(p[1], p[2]), squared_distance(p[2], p[0])});
    };
    mesh.for_each_face([&](const Group& group, std::uint32_t face) {
        const Corners corners = mesh.corners(group, mesh.triangle(face));
        const double squared = longest_squared(corners);
        if (squared <= limit) {
            ++fewest;
            return;
        }
        const double area = length(area_normal(corners)) / 2;
        fewest +=
            std::max(area / max_edge / max_edge * (4 / std::numbers::sqrt3), std::sqrt(squared) / max_edge);
        if (!too_fine && max_edge < magnitude(mesh, group, mesh.triangle(face)) * finest_share)
            too_fine = face;
    });
    if (fewest > max_faces) return too_many_faces(max_edge);
    if (too_fine) {
        return fail(ErrorCode::invalid_argument, "a max_edge of ", max_edge,
                    " is finer than float32 can place so far from the origin as face ", *too_fine);
    }

    const RefinePlan plan = count_out(mesh, max_edge, static_cast<std::uint32_t>(fewest), jobs);
    if (plan.total().face_count > max_faces) return too_many_faces(max_edge);
    return plan;
}

}  // namespace mordant::detail
