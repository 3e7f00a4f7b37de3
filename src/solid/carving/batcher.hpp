// Keeps a carving's tiles, or what some submeshes own of them, laid out in one vertex buffer and one index
// buffer.
//
// The index buffer has a region for each material, and each run of a tile has a slot in one. A run that
// outgrows its slot takes a larger one at the end of the region, and leaves empty triangles behind. A region
// that is full moves to the end of the buffer. When that is full too, everything is laid out again.
#pragma once

#include "src/solid/carving/store.hpp"

namespace mordant::detail {

/// Those that return a bool return false when they are out of room or of memory.
class Batcher {
public:
    /// Before the first batch, which is in the space of the first submesh. With none it is of all, in mesh
    /// space.
    [[nodiscard]] bool set_group(std::span<const std::uint32_t> submeshes,
                                 const Allocator& allocator) noexcept;

    Result<Batch> next(const SolidData& solid, const TileStore& store, const Allocator& allocator) noexcept;

private:
    /// A slot, or what holds slots.
    struct Room {
        std::uint32_t first = 0;
        std::uint32_t used = 0;
        std::uint32_t size = 0;
    };

    struct Slot {
        Room room;
        std::uint32_t region = 0;
        std::uint32_t next_of_tile = no_number;
        std::uint32_t next_of_region = no_number;
    };

    struct TileSlots {
        Room vertices;
        std::uint32_t first_slot = no_number;
    };

    struct Region {
        Room room;
        std::uint64_t live = 0;  // Indices of real triangles.
        std::uint32_t first_slot = no_number;
    };

    class Pass;

    Array<std::uint32_t> members_;  // In ascending order, or none for all.
    std::uint32_t space_ = no_number;

    bool is_laid_out_ = false;
    std::uint64_t clock_ = 0;  // The store's, at the last batch.
    Room vertex_buffer_;
    Room index_buffer_;
    Pool<TileSlots> tiles_;
    Pool<Slot, std::uint64_t> slots_;  // By tile and run.
    Pool<Region> regions_;             // By the submesh that each is drawn as.

    Array<std::uint32_t> indices_;
    Array<Placement> placed_;
    Array<CarvedVertices> vertices_;
    Array<IndexRange> dirty_;
    Array<DrawRange> draws_;
};

}  // namespace mordant::detail
