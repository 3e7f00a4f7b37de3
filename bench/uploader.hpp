#pragma once

#include <memory>

#include "bench/workload.hpp"

namespace bench {

/// Writes a carving's vertices and indices into an engine's buffers, and counts the bytes.
class Uploader {
public:
    Uploader(std::vector<mordant::Channel> channels, std::size_t stride)
        : channels_(std::move(channels)), stride_(stride) {}

    /// Returns the triangles of the tiles that it wrote.
    double upload(mordant::Carving& carving) {
        const mordant::Batch batch = must(carving.batch());
        const std::span vertices = room_in(vertices_, batch.vertex_count * stride_);
        const std::span indices = room_in(indices_, batch.indices.size());
        std::size_t drawn = 0;
        for (const mordant::Placement& placed : batch.placed) {
            const mordant::Tile tile = carving.tile(placed.tile);
            must(tile.vertices.write(channels_, vertices.subspan(placed.first_vertex * stride_), stride_));
            bytes_ += static_cast<double>(tile.vertices.size() * stride_);
            drawn += tile.indices.size();
        }
        for (const auto& [first, count] : batch.dirty) {
            std::ranges::copy(batch.indices.subspan(first, count), indices.subspan(first).begin());
            bytes_ += 4.0 * count;
        }
        return static_cast<double>(drawn) / 3;
    }

    double bytes() const { return bytes_; }

private:
    template <class T>
    struct Memory {
        std::unique_ptr<T[]> values;  // NOLINT(modernize-avoid-c-arrays): a vector would clear them.
        std::size_t size = 0;
    };

    /// A batch lists everything when a length changes, so nothing is kept or cleared.
    template <class T>
    static std::span<T> room_in(Memory<T>& memory, std::size_t size) {
        // NOLINTNEXTLINE(modernize-avoid-c-arrays)
        if (size != memory.size) memory = {std::make_unique_for_overwrite<T[]>(size), size};
        return {memory.values.get(), size};
    }

    std::vector<mordant::Channel> channels_;
    std::size_t stride_;
    Memory<std::byte> vertices_;
    Memory<std::uint32_t> indices_;
    double bytes_ = 0;
};

}  // namespace bench
