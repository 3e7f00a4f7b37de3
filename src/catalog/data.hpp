// The owner of a catalog's memory, which every copy of a `Catalog` points to.
#pragma once

#include <atomic>

#include "mordant/buffer.hpp"
#include "mordant/catalog.hpp"
#include "src/catalog/baked.hpp"

namespace mordant::detail {

/// What anchors lead to. Its size is known only once the faces are in order, so it lies outside the block.
struct Falls {
    Buffer<Piece> pieces;
    Buffer<std::uint32_t> unreached;

    /// Those that start in the slots from `first` to `end`.
    std::span<const Piece> pieces_in(std::uint32_t first, std::uint32_t end) const noexcept {
        return {std::ranges::lower_bound(pieces, first, {}, &Piece::first_slot),
                std::ranges::lower_bound(pieces, end, {}, &Piece::first_slot)};
    }
};

struct CatalogData {
    std::atomic<std::size_t> owners = 1;
    std::atomic<std::uint64_t> fingerprint = 0;  ///< 0 until it is needed, so that no build pays for it.
    Buffer<std::byte> memory;                    ///< The block that this starts.
    Falls falls;
    Baked baked;  ///< Last, since its columns follow it.

    explicit CatalogData(const Recipe& recipe) noexcept : baked(recipe) {}

    /// Works `fingerprint` out if no call has yet.
    std::uint64_t find_fingerprint(const JobSystem& jobs) noexcept;

    /// A catalog whose columns are yet to be filled.
    static Result<Catalog> create(const Recipe& recipe, const Allocator& allocator) noexcept;
};

}  // namespace mordant::detail
