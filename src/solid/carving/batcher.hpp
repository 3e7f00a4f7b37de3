// Keeps a carving's tiles laid out in one vertex buffer and one index buffer.
//
// The index buffer has a region for each submesh, and a tile has a slot in each region that it draws from.
// One that outgrows its slot takes a larger one at the end of the region, and leaves empty triangles behind.
#pragma once

#include "src/solid/carving/store.hpp"
#include "src/solid/carving/tile_set.hpp"

namespace mordant::detail {

class Batcher {
public:
    void note_change(std::uint32_t tile) noexcept {
        if (is_laid_out_) changed_.add(tile);
    }

    Result<Batch> next(const SolidData& solid, const TileStore& store, const Allocator& allocator) noexcept;

    std::size_t memory() const noexcept {
        return changed_.memory() + vertex_slots_.bytes() + index_slots_.bytes() + first_slots_.bytes() +
               regions_.bytes() + indices_.bytes() + placed_.bytes() + dirty_.bytes() + draws_.bytes();
    }

private:
    /// A slot, or a region with its slots.
    struct Room {
        std::uint32_t first = 0;
        std::uint32_t used = 0;
        std::uint32_t size = 0;
    };

    struct Region {
        Room room;
        std::uint64_t live = 0;  // Indices of real triangles.
    };

    bool start(const SolidData& solid, const Allocator& allocator) noexcept;
    Result<void> lay_out(const SolidData& solid, const TileStore& store, const Allocator& allocator) noexcept;
    /// Returns false when it is out of room.
    bool place(const SolidData& solid, const TileStore& store, std::uint32_t tile) noexcept;
    bool place_draw(Region& region, Room& slot, std::span<const std::uint32_t> indices,
                    std::uint32_t first_vertex) noexcept;
    bool is_mostly_empty() const noexcept;
    Batch describe() noexcept;

    bool is_laid_out_ = false;
    TileSet changed_;
    Room vertices_;
    Array<Room> vertex_slots_;          // By tile.
    Array<Room> index_slots_;           // For each of a tile's submeshes, and then its caps.
    Array<std::uint32_t> first_slots_;  // By tile.
    Array<Region> regions_;
    Array<std::uint32_t> indices_;
    Array<Placement> placed_;
    Array<IndexRange> dirty_;
    Array<DrawRange> draws_;
};

}  // namespace mordant::detail
