// A catalog's ownership and its columns.
#include "mordant/catalog.hpp"

#include <utility>

#include "src/catalog/data.hpp"

namespace mordant {

Catalog::Catalog(const Catalog& other) noexcept : data_(other.data_) {
    data_->owners.fetch_add(1, std::memory_order_relaxed);
}

Catalog& Catalog::operator=(const Catalog& other) noexcept {
    Catalog copy = other;
    std::swap(data_, copy.data_);
    return *this;
}

Catalog::~Catalog() {
    if (data_->owners.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
    const Buffer<std::byte> memory = std::move(data_->memory);  // The data lives inside it.
    data_->~CatalogData();
}

std::uint32_t Catalog::face_count() const noexcept {
    return data_->face_count;
}

std::uint32_t Catalog::submesh_count() const noexcept {
    return data_->submesh_count;
}

std::span<const std::uint32_t> Catalog::faces() const noexcept {
    return {data_->faces, data_->face_count};
}

std::span<const Triangle> Catalog::triangles() const noexcept {
    return {data_->triangles, data_->face_count};
}

std::span<const Eigen::Vector3f> Catalog::centroids() const noexcept {
    return {data_->centroids, data_->face_count};
}

std::span<const Eigen::Vector3f> Catalog::normals() const noexcept {
    return {data_->normals, data_->face_count};
}

std::span<const std::uint32_t> Catalog::slots() const noexcept {
    return {data_->slots, data_->face_count};
}

std::span<const Piece> Catalog::pieces() const noexcept {
    return data_->pieces;
}

std::uint32_t Catalog::submesh_of(std::uint32_t face) const noexcept {
    return data_->submesh_of(face);
}

double Catalog::rank(std::uint32_t face) const noexcept {
    return data_->rank_of_face(face);
}

}  // namespace mordant
