// Which bricks may have material, and a number for each.
//
// It lists regions, which are cubes of bricks. Mostly a region is one brick. Where a few faces span very many
// cells it is larger, so that the list follows the faces.
#pragma once

#include "src/base/function_ref.hpp"
#include "src/solid/shell/shell.hpp"

namespace mordant::detail {

class BrickMap {
public:
    /// With `1 << shift` bricks along a region's side. Fails if it finds more than `most` bricks.
    Result<void> build(const Shell& shell, const Lattice& lattice, std::int32_t shift, std::uint32_t most,
                       const Allocator& allocator, const JobSystem& jobs) noexcept;

    /// Lists just these bricks of a lattice, which are in ascending order. Returns false when there is no
    /// memory.
    [[nodiscard]] bool assign(std::span<const std::uint32_t> keys, const Lattice& lattice,
                              const Allocator& allocator) noexcept {
        cells_ = lattice.cells;
        return regions_.assign(keys, allocator);
    }

    /// Makes `steps_to_anchor` work. Returns false when there is no memory.
    [[nodiscard]] bool count_steps(const Allocator& allocator) noexcept;

    /// Whether each region is one brick.
    bool is_exact() const noexcept { return shift_ == 0; }
    /// The keys of their first bricks, in ascending order.
    std::span<const std::uint32_t> regions() const noexcept { return regions_; }

    /// Some of the numbers may be of bricks past the lattice.
    std::uint32_t count() const noexcept { return regions_.count() << (3 * shift_); }
    /// `no_number` for a brick that it does not have.
    std::uint32_t number_of(std::uint32_t key) const noexcept;
    bool has(std::uint32_t key) const noexcept { return number_of(key) != no_number; }
    std::uint32_t key_of(std::uint32_t number) const noexcept;

    /// From region to region. Regions that touch need not hold together, so it is only a guide.
    std::uint32_t steps_to_anchor(std::uint32_t key) const noexcept { return steps_[region_of(key)]; }

    /// Calls `visit(key)` for the bricks that have a cell from `low` to `high`.
    void for_each_in(Int3 low, Int3 high, FunctionRef<void(std::uint32_t)> visit) const noexcept;

    /// Calls `visit(other, offset)` for a brick and the 26 round it, with the cells from it to each.
    template <class Visit>
    void for_each_round(std::uint32_t key, const Visit& visit) const {
        const Int3 first = first_node_of(key);
        for_each_in(minus(first, {1, 1, 1}), plus(first, {brick_cells, brick_cells, brick_cells}),
                    [&](std::uint32_t other) { visit(other, minus(first_node_of(other), first)); });
    }

private:
    static constexpr std::uint16_t far = 0xFFFF;

    std::int32_t side() const noexcept { return brick_cells << shift_; }
    Int3 region_start(const Int3& cell) const noexcept;
    std::uint32_t region_from(std::uint32_t key) const noexcept;
    std::uint32_t region_of(std::uint32_t key) const noexcept;

    Int3 cells_{};
    std::int32_t shift_ = 0;
    Array<std::uint32_t> regions_;
    Array<std::uint16_t> steps_;
};

}  // namespace mordant::detail
