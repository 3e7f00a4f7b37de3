// What a flipbook holds.
#pragma once

#include "src/solid/mesher/tile_block.hpp"

namespace mordant::detail {

struct FlipbookData {
    FlipbookData(const Solid& of, const Allocator& host) noexcept : solid(of), allocator(host) {}

    /// With room for a block of those counts, and for the steps' draws. It fails only when there is no
    /// memory.
    static Result<Flipbook> make(const Solid& solid, const Allocator& allocator, const TileBlock& counts,
                                 std::uint32_t steps) noexcept;

    std::atomic<std::size_t> owners = 1;
    Buffer<std::byte> memory;  ///< Its own.
    Solid solid;
    Allocator allocator;
    Buffer<std::byte> block;            ///< A `TileBlock`, with the draws of one step after another.
    Buffer<std::uint32_t> first_draws;  ///< Of each step from 0 to the last, and then their count.
    Tile whole;                         ///< Of that block.

    std::uint32_t steps() const noexcept { return static_cast<std::uint32_t>(first_draws.size() - 2); }

    std::uint32_t step_at(double progress) const noexcept {
        return progress > 0 ? static_cast<std::uint32_t>(std::lround(std::min(progress, 1.0) * steps())) : 0;
    }

    std::span<const DrawRange> draws(double progress) const noexcept {
        const std::uint32_t* first = &first_draws[step_at(progress)];
        return whole.draws.subspan(first[0], first[1] - first[0]);
    }
};

std::uint64_t saved_size(const FlipbookData& book) noexcept;
/// Into as many bytes.
Result<void> save_flipbook(const FlipbookData& book, std::span<std::byte> file) noexcept;

/// Of a flipbook that has just been made, and that nothing else has seen.
inline FlipbookData& to_fill(Flipbook& book) noexcept {
    return const_cast<FlipbookData&>(SolidAccess::data(book));
}

}  // namespace mordant::detail
