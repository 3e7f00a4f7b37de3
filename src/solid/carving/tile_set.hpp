#pragma once

#include "src/base/array.hpp"

namespace mordant::detail {

/// Some of a solid's tiles. Each operation costs what the set holds, not what the solid does.
class TileSet {
public:
    /// Before the first `add`. Returns false when there is no memory.
    [[nodiscard]] bool start(std::size_t tiles, const Allocator& allocator) noexcept {
        return has_.size() == tiles ||
               (members_.reserve(tiles, allocator) && has_.assign(tiles, false, allocator));
    }

    void add(std::uint32_t tile) noexcept {
        if (!std::exchange(has_[tile], true)) members_.push_back(tile);
    }

    bool has(std::uint32_t tile) const noexcept { return has_[tile]; }
    bool empty() const noexcept { return members_.empty(); }

    void clear() noexcept {
        for (const std::uint32_t tile : members_) has_[tile] = false;
        members_.clear();
    }

    std::span<const std::uint32_t> sorted() noexcept {
        std::ranges::sort(members_);
        return members_;
    }

    std::size_t memory() const noexcept { return members_.bytes() + has_.bytes(); }

private:
    Array<std::uint32_t> members_;
    Array<bool> has_;
};

}  // namespace mordant::detail
