// The index buffer's layout: how it is written, and which ranges of it draw a span of slots.
#include <algorithm>
#include <limits>

#include "mordant/catalog.hpp"
#include "mordant/draw_range.hpp"
#include "src/core/catalog_data.hpp"
#include "src/core/fail.hpp"

namespace mordant {

using namespace detail;

namespace {

template <class Index>
Result<void> check_room(const CatalogData& data, std::span<Index> out, std::size_t needed) {
    if (out.size() < needed) {
        return fail(ErrorCode::invalid_argument, "the buffer holds ", out.size(), " indices, and needs ",
                    needed);
    }
    if constexpr (sizeof(Index) < sizeof(std::uint32_t)) {
        for (std::uint32_t slot = 0; slot < data.face_count; ++slot) {
            const std::uint32_t index = std::ranges::max(data.triangles[slot]);
            if (index <= std::numeric_limits<Index>::max()) continue;
            return fail(ErrorCode::overflow, "index ", index, " of face ", data.faces[slot],
                        " does not fit 16 bits");
        }
    }
    return {};
}

template <class Index>
void put(const Triangle& triangle, std::span<Index> out, std::size_t place) {
    for (std::size_t i = 0; i < 3; ++i) out[3 * place + i] = static_cast<Index>(triangle[i]);
}

template <class Index>
Result<void> write(const Catalog& catalog, std::span<Index> out) {
    const CatalogData& data = Access::data(catalog);
    if (auto ok = check_room(data, out, catalog.index_count()); !ok) return ok;
    for (const Group& group : data.groups) {
        for (std::uint32_t i = 0; i < group.face_count; ++i) {
            put(data.triangles[data.group_slot(group, group.face_count - 1 - i)], out, group.first_face + i);
        }
    }
    return {};
}

}  // namespace

std::uint32_t Catalog::index_count() const noexcept {
    return data_->face_count * 3;
}

Result<void> Catalog::write_indices(std::span<std::uint32_t> out) const noexcept {
    return write(*this, out);
}

Result<void> Catalog::write_indices(std::span<std::uint16_t> out) const noexcept {
    return write(*this, out);
}

DrawRanges::Iterator& DrawRanges::Iterator::operator++() noexcept {
    current_ = {};
    if (ranges_.empty()) return *this;
    const CatalogData& data = *ranges_.data_;
    while (current_.index_count == 0 && next_ < data.groups.size()) {
        const Group& group = data.groups[next_++];
        const std::uint32_t first = group.face_count - data.group_faces_below(group, ranges_.end_slot_);
        const std::uint32_t end = group.face_count - data.group_faces_below(group, ranges_.first_slot_);
        if (first != end)
            current_ = {3 * (group.first_face + first), 3 * (end - first), group.submesh, group.base_vertex};
    }
    return *this;
}

}  // namespace mordant
