// A solid's lifetime, counts and columns.
#include "mordant/solid.hpp"

#include "src/solid/data.hpp"

namespace mordant {

Solid::Solid(const Solid& other) noexcept : data_(other.data_) {
    data_->owners.fetch_add(1, std::memory_order_relaxed);
}

Solid& Solid::operator=(const Solid& other) noexcept {
    Solid copy = other;
    std::swap(data_, copy.data_);
    return *this;
}

Solid::~Solid() {
    if (data_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) detail::destroy_with_memory(*data_);
}

double Solid::cell() const noexcept {
    return data_->lattice.cell;
}

double Solid::volume() const noexcept {
    return data_->volume;
}

std::span<const SolidPart> Solid::parts() const noexcept {
    return data_->parts;
}

std::uint32_t Solid::part_of(std::uint32_t face) const noexcept {
    return data_->part_of_face[face];
}

std::uint32_t Solid::inside_submesh() const noexcept {
    return data_->frames.count();
}

std::uint32_t Solid::tile_count() const noexcept {
    return data_->tiles.count();
}

std::size_t Solid::memory() const noexcept {
    std::size_t bytes = data_->memory.size();
    detail::SolidData::for_each_array(*data_, [&](const auto& array) { bytes += array.bytes(); });
    return bytes;
}

}  // namespace mordant
