// Gives each halved edge one middle, however many faces halve it.
#pragma once

#include <cstdint>
#include <utility>

#include "src/base/number_table.hpp"

namespace mordant::detail {

struct Middle {
    static constexpr std::uint32_t none = NumberTable::vacant;

    // The edge: two vertices of a buffer.
    std::uint32_t low;
    std::uint32_t high;
    std::uint32_t buffer;

    // The caller's to fill in.
    std::uint32_t vertex = 0;
    std::uint32_t halving = 0;  ///< The first.
    std::uint32_t listed = 0;   ///< Its place among the buffer's new vertices.

    // A list of the middles of the edges whose `high` is this one.
    std::uint32_t newest = none;
    std::uint32_t next = none;
};

/// An edge is looked for at its newer end, which was made a moment ago and is still in the cache. Only the
/// source's own edges, and those at a vertex that has many, go through a hash table.
class Middles {
public:
    /// Returns false when there is no memory.
    [[nodiscard]] bool reserve(std::uint64_t most, const Allocator& allocator) noexcept {
        return allocate(middles_, most, allocator) && table_.reserve(most, allocator);
    }

    /// The number of an edge's middle, which is the old `size()` if it is new. `owner` is the number of the
    /// middle that is `high`, or `Middle::none`.
    std::uint32_t find(std::uint32_t low, std::uint32_t high, std::uint32_t buffer,
                       std::uint32_t owner) noexcept {
        if (owner != Middle::none) {
            std::uint32_t length = 0;
            for (std::uint32_t i = middles_[owner].newest; i != Middle::none;
                 i = middles_[i].next, ++length) {
                if (middles_[i].low == low) return i;
            }
            if (length < longest_list) {
                middles_[size_] = {low, high, buffer};
                middles_[size_].next = std::exchange(middles_[owner].newest, size_);
                return size_++;
            }
        }
        std::uint32_t& cell = table_.find(
            (std::uint64_t{low} << 32U | high) + buffer * 0xC2B2AE3D27D4EB4FU, [&](std::uint32_t i) {
                return middles_[i].low == low && middles_[i].high == high && middles_[i].buffer == buffer;
            });
        if (cell == NumberTable::vacant) middles_[cell = size_++] = {low, high, buffer};
        return cell;
    }

    std::uint32_t size() const noexcept { return size_; }
    Middle& operator[](std::uint32_t number) noexcept { return middles_[number]; }

private:
    static constexpr std::uint32_t longest_list = 6;

    Buffer<Middle> middles_;
    NumberTable table_;
    std::uint32_t size_ = 0;
};

}  // namespace mordant::detail
