#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

#include "mordant/catalog.hpp"
#include "mordant/draw_range.hpp"
#include "mordant/export.h"

namespace mordant {

/// One row of a catalog. A lean catalog gives zero vectors.
struct Face {
    std::uint32_t number = 0;  ///< In the source mesh.
    Eigen::Vector3f centroid = Eigen::Vector3f::Zero();
    Eigen::Vector3f normal = Eigen::Vector3f::Zero();
};

/// The faces that went or came back in one call, iterated in the order in which they did. It is a slice of
/// the catalog's columns, `size()` slots from `first_slot()`, and is valid as long as they are.
class MORDANT_API Change {
public:
    class Iterator;

    Change() = default;

    bool is_knit() const noexcept { return to_ < from_; }  ///< Whether the faces came back.
    bool empty() const noexcept { return from_ == to_; }
    std::uint32_t size() const noexcept { return is_knit() ? from_ - to_ : to_ - from_; }
    std::uint32_t first_slot() const noexcept { return is_knit() ? to_ : from_; }

    /// The i-th face to change. `i` must be below `size()`.
    Face operator[](std::uint32_t i) const noexcept;

    Iterator begin() const noexcept;
    Iterator end() const noexcept;

    /// The pieces among these faces. A binary search.
    std::span<const Piece> pieces() const noexcept;

    /// What draws just these faces from the catalog's index buffer, where gone faces stay. Draw them again
    /// under another transform, and they fly off with their own texture.
    DrawRanges draw_ranges() const noexcept;

private:
    friend struct detail::Access;

    const detail::CatalogData* data_ = nullptr;
    std::uint32_t from_ = 0;  // Faces gone before and after.
    std::uint32_t to_ = 0;
};

class Change::Iterator {
public:
    using value_type = Face;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::input_iterator_tag;

    Iterator() = default;
    Iterator(const Change& change, std::uint32_t position) noexcept : change_(change), position_(position) {}

    Face operator*() const noexcept { return change_[position_]; }
    Iterator& operator++() noexcept {
        ++position_;
        return *this;
    }
    Iterator operator++(int) noexcept { return {change_, position_++}; }
    bool operator==(const Iterator& other) const noexcept { return position_ == other.position_; }

private:
    Change change_;
    std::uint32_t position_ = 0;
};

inline Change::Iterator Change::begin() const noexcept {
    return {*this, 0};
}

inline Change::Iterator Change::end() const noexcept {
    return {*this, size()};
}

}  // namespace mordant
