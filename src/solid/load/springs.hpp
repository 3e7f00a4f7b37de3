// Rigid things on beds of springs, solved by a sparse Cholesky factorization in the order of least degree.
// Unlike an iteration, it needs no start from the last answer, and slivers do not slow it.
#pragma once

#include "src/solid/load/statics.hpp"
#include "src/solid/stretch.hpp"

namespace mordant::detail {

/// Each thing has its own origin. Those that return a bool return false when there is no memory.
class Springs {
public:
    explicit Springs(const Allocator& allocator) noexcept : allocator_(allocator) {}

    [[nodiscard]] bool start(std::uint32_t count) noexcept;

    /// The spot is in the first thing's space, and `offset` leads from its origin to the second's. That may
    /// be `no_number`, for the ground.
    [[nodiscard]] bool join(std::uint32_t first, std::uint32_t second, const Spot& spot,
                            const Vector& offset) noexcept {
        return beds_.append({first, second, &spot, offset}, allocator_);
    }
    void load(std::uint32_t thing, const Wrench& wrench) noexcept;

    /// Once all are joined. It stops as soon as `cost`, in products of blocks, passes `most`.
    [[nodiscard]] bool plan(double& cost, double most) noexcept;
    [[nodiscard]] bool solve() noexcept;

    bool is_held(std::uint32_t thing) const noexcept { return sets_[thing + 1] == 0; }
    /// At its origin. One that nothing holds stays where it is.
    Slip slip_of(std::uint32_t thing) const noexcept;

private:
    using Six = std::array<double, 6>;
    using Block = std::array<Six, 6>;

    struct Bed {
        std::uint32_t first;
        std::uint32_t second;
        const Spot* spot;
        Vector offset;
    };
    struct Thing {
        Stretch near;  // In ascending order. In the end, those that go after it.
        std::uint32_t turn = no_number;
        std::size_t first_block = 0;  // Its own, and then one for each of those.
        Six values{};                 // Its load, and then its slip.
    };

    bool list_neighbours() noexcept;
    bool pass_on_neighbours(std::uint32_t thing) noexcept;
    Block& block_of(std::uint32_t row, std::uint32_t column) noexcept;
    void add_bed(const Bed& bed) noexcept;
    void eliminate(Thing& thing) noexcept;

    const Allocator& allocator_;
    Array<Bed> beds_;
    Array<Thing> things_;
    Array<std::uint32_t> sets_;  // The ground, and then the things.
    Array<std::uint32_t> near_;
    Array<std::uint64_t> pairs_;
    Array<std::uint32_t> order_;
    Array<Block> blocks_;
};

}  // namespace mordant::detail
