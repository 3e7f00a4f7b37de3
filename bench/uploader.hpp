#pragma once

#include "bench/workload.hpp"

namespace bench {

/// Writes what an engine would upload for one carving, and counts the bytes.
class Uploader {
public:
    Uploader(std::span<const mordant::Channel> channels, std::size_t stride)
        : channels_(channels), stride_(stride) {}

    void upload(mordant::Carving& carving) {
        const mordant::Batch batch = must(carving.batch());
        vertices_.resize(batch.vertex_count * stride_);
        for (const mordant::Placement& placed : batch.placed) {
            const mordant::Tile tile = carving.tile(placed.tile);
            must(tile.vertices.write(channels_, std::span{vertices_}.subspan(placed.first_vertex * stride_),
                                     stride_));
            bytes_ += static_cast<double>(tile.vertices.size() * stride_);
        }
        for (const mordant::IndexRange& range : batch.dirty) bytes_ += 4.0 * range.index_count;
    }

    double bytes() const { return bytes_; }

private:
    std::span<const mordant::Channel> channels_;
    std::size_t stride_;
    std::vector<std::byte> vertices_;
    double bytes_ = 0;
};

}  // namespace bench
