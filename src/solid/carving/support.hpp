// What still holds each of a carving's pieces up.
//
// Tiles' pieces are the vertices of a graph, linked across the tiles' borders. An edit can cut off only the
// pieces in the tiles that it changed, and those that they were linked to. If these suspects all still hang
// together, nothing is loose. Otherwise a search from each heads for the anchors, and what it cannot leave is
// loose. So the cost follows the edit and what falls, and at worst the way to an anchor.
#pragma once

#include "src/solid/carving/tile_pool.hpp"
#include "src/solid/carving/tile_set.hpp"
#include "src/solid/mesher/lane.hpp"

namespace mordant::detail {

/// An update works on copies of the tiles' pieces, which `end` drops, unless `commit` has kept them. Those
/// that return a bool return false when there is no memory.
class SupportGraph {
public:
    /// As of the last update.
    const TilePieces& shown(const SolidData& solid, std::uint32_t tile) const noexcept {
        const TilePieces* own = shown_.find(tile);
        return own != nullptr ? *own : solid.supports[tile].pieces;
    }
    const TilePieces& next(const SolidData& solid, std::uint32_t tile) const noexcept {
        const TilePieces* own = next_.find(tile);
        return own != nullptr ? *own : shown(solid, tile);
    }

    [[nodiscard]] bool begin(const SolidData& solid, std::span<const std::uint32_t> edited,
                             const Allocator& allocator) noexcept;

    /// From the field in the lane. Tasks may call it at once, for different tiles among the edited.
    void refind(const SolidData& solid, std::uint32_t tile, Lane& lane) noexcept;

    /// Lists what falls: whatever is loose, if any of it was drawn and `may_fall`. The rest of what is loose
    /// is hidden, until it has support again. Adds the tiles in which that changes to `edited`.
    [[nodiscard]] bool search(const SolidData& solid, bool may_fall, TileSet& edited,
                              const Allocator& allocator) noexcept;

    /// Their order, and that of their pieces, depends on the state alone.
    std::size_t fall_count() const noexcept { return falls_.size(); }
    std::span<const PieceName> fall(std::size_t number) const noexcept { return falls_[number].of(members_); }

    /// Marks a fall's pieces as falling, and then as gone.
    void let_go(std::size_t number) noexcept;
    void forget(std::size_t number) noexcept;

    [[nodiscard]] bool ready_commit(const SolidData& solid, const Allocator& allocator) noexcept {
        return shown_.make_room(solid, next_.tiles().size(), allocator);
    }
    void commit(const TileSet& edited) noexcept;
    void end() noexcept { next_.clear(); }

    std::size_t memory() const noexcept {
        return shown_.memory() + next_.memory() + suspects_.bytes() + members_.bytes() + queue_.bytes() +
               falls_.bytes();
    }

private:
    class Search;

    TilePool<TilePieces> shown_;
    TilePool<TilePieces> next_;
    Array<PieceName> suspects_;
    Array<PieceName> members_;  // Those of the falls, and then those of the search in hand.
    Array<std::pair<std::uint32_t, PieceName>> queue_;
    Array<Stretch> falls_;
};

}  // namespace mordant::detail
