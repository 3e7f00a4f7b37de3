// The tiles that a carving has changed, in one run of memory. Rebuilt tiles are staged behind the old ones,
// and take their places together, so an update that fails leaves every tile as it was.
#pragma once

#include <atomic>

#include "src/solid/tile_block.hpp"

namespace mordant::detail {

class TileStore {
public:
    /// Before anything else that changes it. Returns false when there is no memory, as `make_room` does.
    [[nodiscard]] bool start(const SolidData& solid, const Allocator& allocator) noexcept {
        return places_.size() == solid.tiles.size() || places_.assign(solid.tiles.size(), {}, allocator);
    }

    const TileBlock& block(const SolidData& solid, std::uint32_t tile) const noexcept {
        const std::size_t place = places_.empty() ? at_rest : places_[tile].shown;
        return TileBlock::at(place == at_rest ? &solid.blocks[solid.tiles[tile].rest] : &bytes_[place]);
    }
    bool is_all_at_rest() const noexcept { return held_ == 0; }

    /// Moves the blocks together, or into more memory, until `more` bytes are free.
    [[nodiscard]] bool make_room(std::uint64_t more, const Allocator& allocator) noexcept;

    /// The room that a block takes.
    static std::uint64_t footprint(const TileBlock& counts) noexcept { return sizeof(Label) + counts.size(); }

    /// Tasks may call these two at once, for different tiles. Null where there is no room.
    std::byte* stage(std::uint32_t tile, const TileBlock& counts) noexcept;
    /// Drops a staged block that says nothing new.
    void settle(const SolidData& solid, std::uint32_t tile) noexcept;

    void stage_rest(std::uint32_t tile) noexcept { places_[tile].staged = at_rest; }
    bool is_staged(std::uint32_t tile) const noexcept { return places_[tile].staged != nowhere; }
    void unstage(std::uint32_t tile) noexcept { places_[tile].staged = nowhere; }

    /// Returns whether the tile changed.
    bool commit(std::uint32_t tile) noexcept;

    std::size_t memory() const noexcept { return bytes_.size() + places_.bytes(); }

private:
    static constexpr std::size_t at_rest = SIZE_MAX;
    static constexpr std::size_t nowhere = SIZE_MAX - 1;

    using Label = std::uint64_t;  // Before each block: its tile.

    struct Places {
        std::size_t shown = at_rest;
        std::size_t staged = nowhere;
    };

    /// Returns the bytes that are in use. With `to`, it also moves them there.
    std::size_t gather(std::byte* to) noexcept;

    Buffer<std::byte> bytes_;
    std::atomic<std::size_t> used_ = 0;
    Array<Places> places_;
    std::uint32_t held_ = 0;  // Tiles that are not at rest.
};

}  // namespace mordant::detail
