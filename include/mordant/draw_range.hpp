#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

#include "mordant/catalog.hpp"
#include "mordant/export.h"

namespace mordant {

/// What to draw from the buffer that `Catalog::write_indices` filled. The ranges come in the source order of
/// their submeshes, and are worked out as they are read, with no allocation: constant time for a mesh of one
/// submesh, and otherwise a binary search for each. A lean catalog of up to 64 submeshes counts instead,
/// through at most 256 slots for each submesh that it has. In the stepped layout, each range also finds its
/// copy of the indices, in a short loop: ten turns when half the faces are left, and never 300. Valid while
/// the catalog's columns are.
class MORDANT_API DrawRanges {
public:
    class Iterator;

    DrawRanges() = default;

    Iterator begin() const noexcept;
    Iterator end() const noexcept;
    bool empty() const noexcept { return first_slot_ == end_slot_; }

private:
    friend struct detail::Access;

    const detail::CatalogData* data_ = nullptr;
    std::uint32_t first_slot_ = 0;
    std::uint32_t end_slot_ = 0;
};

class MORDANT_API DrawRanges::Iterator {
public:
    using value_type = DrawRange;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::input_iterator_tag;

    Iterator() = default;
    explicit Iterator(const DrawRanges& ranges) noexcept : ranges_(ranges) { ++*this; }

    DrawRange operator*() const noexcept { return current_; }
    Iterator& operator++() noexcept;
    Iterator operator++(int) noexcept {
        Iterator before = *this;
        ++*this;
        return before;
    }
    bool operator==(const Iterator& other) const noexcept { return current_ == other.current_; }

private:
    DrawRanges ranges_;
    DrawRange current_;  // All zero at the end.
    std::uint32_t next_ = 0;
    std::uint32_t passed_ = 0;  // Of the stepped layout's copy: the faces in earlier groups.
};

inline DrawRanges::Iterator DrawRanges::begin() const noexcept {
    return Iterator{*this};
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): ranges have a member end().
inline DrawRanges::Iterator DrawRanges::end() const noexcept {
    return {};
}

}  // namespace mordant
