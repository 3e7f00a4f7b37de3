#include "bench/drawn.hpp"

#include <meshoptimizer.h>

namespace bench {

using namespace mordant;

Shape shipped(const MeshView& mesh) {
    std::vector<Eigen::Vector3f> corners;
    Eigen::AlignedBox3f bounds;
    for (const Submesh& submesh : mesh.submeshes) {
        for (std::size_t i = submesh.first_index; i < submesh.first_index + submesh.index_count; ++i) {
            const auto* vertices =
                static_cast<const Eigen::Vector3f*>(mesh.positions.data) + submesh.base_vertex;
            bounds.extend(corners.emplace_back(submesh.transform.value_or(Transform::Identity()) *
                                               vertices[mesh.indices[i]]));
        }
    }
    for (Eigen::Vector3f& corner : corners)
        corner = (corner - bounds.center()) * (reference_size / bounds.diagonal().norm());
    const std::size_t count = corners.size();
    Shape shape;
    shape.indices.resize(count);
    shape.positions.resize(meshopt_generateVertexRemap(shape.indices.data(), nullptr, count, corners.data(),
                                                       count, sizeof corners[0]));
    meshopt_remapVertexBuffer(shape.positions.data(), corners.data(), count, sizeof corners[0],
                              shape.indices.data());
    meshopt_optimizeVertexCache(shape.indices.data(), shape.indices.data(), count, shape.positions.size());
    return shape;
}

double Drawn::vertex_runs() const {
    double runs = 0;
    for (const DrawRange range : ranges) {
        runs += meshopt_analyzeVertexCache(&buffers.indices[range.first_index], range.index_count,
                                           buffers.positions.size(), 32, 32, 32)
                    .vertices_transformed;
    }
    return runs;
}

Drawn whole(const Shape& shape) {
    return {shape, {{0, static_cast<std::uint32_t>(shape.indices.size())}}};
}

Drawn in_layout(const Shape& shape, const Surface& surface) {
    Drawn drawn{shape, {}};
    drawn.buffers.indices.resize(surface.catalog().index_count());
    must(surface.catalog().write_indices(std::span{drawn.buffers.indices}));
    for (const DrawRange range : surface.draw_ranges()) drawn.ranges.push_back(range);
    return drawn;
}

Drawn in_source_order(const Shape& shape, const Surface& surface) {
    Shape left{shape.positions, {}, {}};
    for (std::uint32_t i = 0; i < shape.indices.size(); ++i) {
        if (surface.is_present(i / 3)) left.indices.push_back(shape.indices[i]);
    }
    return whole(left);
}

Drawn carved(const Shape& shape, double progress) {
    Carving carving = must(Carving::create(must(Solid::build(shape.view()))));
    must(carving.set_progress(progress));
    must(carving.update());
    const Batch batch = must(carving.batch());
    Drawn drawn{{std::vector(batch.vertex_count, Eigen::Vector3f(0, 0, 0)),
                 {batch.indices.begin(), batch.indices.end()},
                 {}},
                {batch.draws.begin(), batch.draws.end()}};
    for (const Placement& placed : batch.placed) {
        const std::span room = std::span{drawn.buffers.positions}.subspan(placed.first_vertex);
        must(carving.tile(placed.tile)
                 .vertices.write(std::array{Channel::position(0)}, std::as_writable_bytes(room),
                                 sizeof room[0]));
    }
    return drawn;
}

}  // namespace bench
