// Counts what refining will make, without allocating.
#pragma once

#include "src/mesh/reader.hpp"
#include "src/mesh/refine/bisect.hpp"

namespace mordant::detail {

struct RefinePlan {
    std::size_t face_count = 0;
    std::uint64_t halvings = 0;  ///< Each makes at most one vertex.
};

/// Checks every face, and refuses a result that is too large or too fine.
Result<RefinePlan> plan_refinement(const MeshReader& mesh, double max_edge) noexcept;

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
