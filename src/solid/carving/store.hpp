// The tiles that a carving has changed, in one run of memory. All others are at rest, and cost nothing. In a
// piece that has left another carving, a tile at rest is empty.
#pragma once

#include "src/solid/mesher/tile_block.hpp"

namespace mordant::detail {

/// Those that return a bool return false when there is no memory, except `put`.
class TileStore {
public:
    bool is_of_piece = false;

    /// Of each patch of a brick that is at rest.
    PatchMark mark_at_rest() const noexcept {
        return {is_of_piece ? PatchMark::taken_bit : std::uint16_t{0}};
    }

    const TileBlock& block(const SolidData& solid, std::uint32_t tile) const noexcept;

    /// Calls `visit(tile, block)` for all that may have triangles, the bundles at rest first.
    void for_each_tile(const SolidData& solid,
                       FunctionRef<void(std::uint32_t, const TileBlock&)> visit) const noexcept;

    /// The tiles that have a record: all that have ever changed, and a few more.
    std::span<const std::uint32_t> numbers() const noexcept { return records_.keys(); }
    std::size_t count() const noexcept { return numbers().size(); }

    /// Calls `visit(brick, block)` for those of them that have a cell from `low` to `high`.
    void for_each_brick_in(const SolidData& solid, const Int3& low, const Int3& high,
                           FunctionRef<void(const Brick&, const TileBlock&)> visit) const noexcept;

    /// Counts the times that a tile's triangles have changed.
    std::uint64_t clock() const noexcept { return clock_; }
    /// Calls `visit(tile)` for those that have since then, the latest first, while it returns true.
    bool for_each_changed(std::uint64_t since, FunctionRef<bool(std::uint32_t)> visit) const noexcept;

    bool is_all_at_rest() const noexcept { return !is_of_piece && held_ == 0; }
    bool is_at_rest(std::uint32_t submesh) const noexcept {
        return !is_of_piece && (owners_.find(submesh) == nullptr || owners_.find(submesh)->tiles == 0);
    }
    /// What the tiles have more than at rest. The volume is in cubic cells.
    std::int64_t added_indices() const noexcept { return added_indices_; }
    double added_volume() const noexcept { return static_cast<double>(added_volume_) / volume_steps; }

    // A tile gets its record, its owners and its room, none of which shows, and is then put.
    [[nodiscard]] bool add_record(std::uint32_t tile, const Brick* brick,
                                  const Allocator& allocator) noexcept {
        return records_.claim(tile, {brick}, allocator) != nullptr;
    }
    [[nodiscard]] bool add_owner(std::uint32_t submesh, const Allocator& allocator) noexcept {
        return owners_.claim(submesh, {}, allocator) != nullptr;
    }
    [[nodiscard]] bool add_owners(const TileBlock& block, const Allocator& allocator) noexcept {
        return std::ranges::all_of(block.runs(),
                                   [&](const TileRun& run) { return add_owner(run.owner, allocator); });
    }
    std::size_t owner_count() const noexcept { return owners_.keys().size(); }
    /// For blocks whose footprints add up to `more`. It may move those that it has.
    [[nodiscard]] bool make_room(std::uint64_t more, const Allocator& allocator) noexcept;
    /// Null puts it at rest. Returns whether its triangles changed, and then adds their owners to
    /// `submeshes`, which has room for all, unless they have been added since `forget_owners`.
    bool put(const SolidData& solid, std::uint32_t tile, const TileBlock* next,
             Array<std::uint32_t>& submeshes) noexcept;
    void forget_owners(Array<std::uint32_t>& submeshes) noexcept;

    static std::uint64_t footprint(const TileBlock& block) noexcept { return sizeof(Label) + block.size(); }

private:
    static constexpr std::size_t at_rest = SIZE_MAX;
    /// Sums in fixed point do not depend on their order.
    static constexpr double volume_steps = 0x1p26;

    using Label = std::uint64_t;  // Before each block: its tile.

    struct Record {
        const Brick* brick = nullptr;
        std::size_t place = at_rest;
        std::uint64_t changed_at = 0;
        std::uint32_t earlier = no_number;  // Those that have changed are a list, by position.
        std::uint32_t later = no_number;
    };

    struct Owner {
        std::uint32_t tiles = 0;  // That are not at rest, and have something of it.
        bool is_listed = false;
    };

    const TileBlock& block(const SolidData& solid, std::uint32_t tile, const Record* record) const noexcept;
    void account(const SolidData& solid, std::uint32_t tile, std::int32_t sign,
                 Array<std::uint32_t>* submeshes) noexcept;
    void move_to_front(std::uint32_t position) noexcept;
    void gather(std::byte* to) noexcept;

    Pool<Record> records_;
    Buffer<std::byte> bytes_;
    std::size_t used_ = 0;
    std::size_t live_ = 0;
    Pool<Owner> owners_;  // By submesh.
    std::uint32_t latest_ = no_number;
    std::uint64_t clock_ = 0;
    std::int64_t held_ = 0;
    std::int64_t added_indices_ = 0;
    std::int64_t added_volume_ = 0;
};

}  // namespace mordant::detail
