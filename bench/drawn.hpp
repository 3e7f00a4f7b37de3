// What reaches the GPU for each way of drawing an eroded model.
#pragma once

#include "bench/workload.hpp"

namespace bench {

/// A mesh as an engine would ship it, welded and optimized for the vertex cache, at the reference size.
Shape shipped(const mordant::MeshView& mesh);

struct Drawn {
    Shape buffers;
    std::vector<mordant::DrawRange> ranges;

    /// How often the vertex shader runs.
    double vertex_runs() const;
};

Drawn whole(const Shape& shape);

/// Through the indices of the surface's catalog, which is of `shape`.
Drawn in_layout(const Shape& shape, const mordant::Surface& surface);

/// The faces that are left, in the source's order: the best that a layout can hope for.
Drawn in_source_order(const Shape& shape, const mordant::Surface& surface);

/// The batch of a solid, at the fitted cell.
Drawn carved(const Shape& shape, double progress);

}  // namespace bench
