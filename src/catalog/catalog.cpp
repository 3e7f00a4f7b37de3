// A catalog's counts and columns.
#include "mordant/catalog.hpp"

#include "src/base/parallel.hpp"
#include "src/catalog/data.hpp"

namespace mordant {

std::uint32_t Catalog::face_count() const noexcept {
    return data_->baked.face_count;
}

std::uint32_t Catalog::submesh_count() const noexcept {
    return data_->baked.submesh_count;
}

std::uint64_t Catalog::fingerprint() const noexcept {
    return data_->find_fingerprint(detail::calling_thread);
}

std::span<const std::uint32_t> Catalog::faces() const noexcept {
    return data_->baked.faces;
}

std::span<const Triangle> Catalog::triangles() const noexcept {
    return data_->baked.triangles;
}

std::span<const Eigen::Vector3f> Catalog::centroids() const noexcept {
    return data_->baked.centroids;
}

std::span<const Eigen::Vector3f> Catalog::normals() const noexcept {
    return data_->baked.normals;
}

std::span<const std::uint32_t> Catalog::slots() const noexcept {
    return data_->baked.slots;
}

std::span<const Piece> Catalog::pieces() const noexcept {
    return data_->falls.pieces;
}

std::span<const std::uint32_t> Catalog::unreached_faces() const noexcept {
    return data_->falls.unreached;
}

std::uint32_t Catalog::submesh_of(std::uint32_t face) const noexcept {
    return data_->baked.submesh_of(face);
}

double Catalog::rank(std::uint32_t face) const noexcept {
    return data_->baked.rank_of_face(face);
}

}  // namespace mordant
