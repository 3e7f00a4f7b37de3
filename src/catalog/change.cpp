#include "mordant/change.hpp"

#include "src/catalog/access.hpp"

namespace mordant {

Face Change::operator[](std::uint32_t i) const noexcept {
    const std::uint32_t slot = is_knit() ? from_ - 1 - i : from_ + i;
    const detail::Baked& baked = data_->baked;
    if (baked.is_lean) return {baked.faces[slot]};
    return {baked.faces[slot], baked.centroids[slot], baked.normals[slot]};
}

std::span<const Piece> Change::pieces() const noexcept {
    if (empty()) return {};
    return data_->falls.pieces_in(first_slot(), first_slot() + size());
}

DrawRanges Change::draw_ranges() const noexcept {
    if (empty()) return {};
    return detail::Access::ranges(*data_, first_slot(), first_slot() + size());
}

}  // namespace mordant
