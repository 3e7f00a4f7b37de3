// Counts what refining will make, without allocating.
#pragma once

#include "src/base/parallel.hpp"
#include "src/mesh/reader.hpp"
#include "src/mesh/refine/bisect.hpp"

namespace mordant::detail {

/// How far refining has come when it reaches a source face.
struct Milestone {
    std::uint32_t source_face = 0;
    std::uint64_t face_count = 0;
    std::uint64_t halvings = 0;  ///< Each makes at most one vertex.
};

/// Task i takes the source faces from `starts[i]` up to `starts[i + 1]`.
struct RefinePlan {
    std::uint32_t task_count = 1;
    std::array<Milestone, max_tasks + 1> starts{};

    const Milestone& total() const noexcept { return starts[task_count]; }
};

/// Checks every face, and refuses a result that is too large or too fine.
Result<RefinePlan> plan_refinement(const MeshReader& mesh, double max_edge, const JobSystem& jobs) noexcept;

template <class Sink>
void bisect_face(const MeshReader& mesh, const Group& group, std::uint32_t face, double max_edge,
                 Sink& sink) {
    const Triangle triangle = mesh.triangle(face);
    const auto point = [&](std::uint32_t index, const Float3& weights) {
        const std::uint32_t vertex = MeshReader::vertex_of(group, index);
        return Point{position_at(mesh.positions(group), vertex), mesh.corner(group, index), weights, vertex};
    };
    Bisector(max_edge, mesh.transform(group), sink)
        .cut(point(triangle[0], {1, 0, 0}), point(triangle[1], {0, 1, 0}), point(triangle[2], {0, 0, 1}));
}

}  // namespace mordant::detail
