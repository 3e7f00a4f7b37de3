// Reads faces out of the caller's buffers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "mordant/buffer.hpp"
#include "mordant/error.hpp"
#include "mordant/mesh.hpp"
#include "mordant/resources.hpp"
#include "simd/kernels.hpp"
#include "src/base/vector.hpp"
#include "src/mesh/group.hpp"

namespace mordant::detail {

Result<void> check_index_width(std::size_t width) noexcept;

/// Which of `count` submeshes holds a face, or `count` if none does. `submesh_at(i)` gives one. It is a
/// binary search where they are listed in the order of their indices, and otherwise a pass.
template <class SubmeshAt>
std::size_t find_submesh(std::size_t count, std::uint32_t face, const SubmeshAt& submesh_at) noexcept {
    const auto holds = [&](std::size_t i) {
        const Submesh& submesh = submesh_at(i);
        return face >= submesh.first_index / 3 && face - submesh.first_index / 3 < submesh.index_count / 3;
    };
    std::size_t found = 0;
    for (std::size_t left = count; left > 1; left -= left / 2) {
        if (submesh_at(found + left / 2).first_index / 3 <= face) found += left / 2;
    }
    if (count != 0 && holds(found)) return found;
    for (found = 0; found < count && !holds(found);) ++found;
    return found;
}

struct Bounds {
    Float3 low{};
    Float3 high{};
};

inline void include(Bounds& bounds, const Float3& point) noexcept {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        bounds.low[axis] = std::min(bounds.low[axis], point[axis]);
        bounds.high[axis] = std::max(bounds.high[axis], point[axis]);
    }
}

/// A mesh whose layout has been checked. Its faces are checked as they are read, which saves a pass.
class MeshReader {
public:
    static Result<MeshReader> open(const MeshView& mesh, const Allocator& allocator) noexcept;

    const MeshView& view() const noexcept { return *mesh_; }
    std::uint32_t face_count() const noexcept { return whole_.face_count; }
    std::uint32_t submesh_count() const noexcept {
        return mesh_->submeshes.empty() ? 1 : static_cast<std::uint32_t>(mesh_->submeshes.size());
    }

    std::span<const Group> groups() const noexcept {
        return groups_.empty() ? std::span{&whole_, face_count() == 0 ? 0U : 1U}
                               : std::span<const Group>{groups_};
    }

    const Positions& positions(const Group& group) const noexcept {
        return group.has_own_vertices ? *mesh_->submeshes[group.submesh].positions : mesh_->positions;
    }

    /// Null where the group has none.
    const Transform* transform(const Group& group) const noexcept {
        if (mesh_->submeshes.empty()) return nullptr;
        const std::optional<Transform>& transform = mesh_->submeshes[group.submesh].transform;
        return transform ? &*transform : nullptr;
    }

    /// Says what is wrong with a face's indices or positions, if anything.
    Result<void> check(const Group& group, std::uint32_t face) const noexcept;

    struct Extent {
        Bounds all{};
        /// For its three lower sides and its three upper: the first face of a block that reaches it.
        std::array<std::uint32_t, 6> blocks{};
    };

    /// Checks every face, and measures their corners in mesh space: all zero without faces.
    Result<Extent> check_all(const JobSystem& jobs) const noexcept;

    /// Of the faces that have an area, or of all if none has.
    Bounds bounds_of_area(const Extent& extent) const noexcept;

    /// The centroids of a block of consecutive faces. Returns false if an index is out of range.
    bool centroids(std::uint32_t first, std::uint32_t count, simd::PointBlock& out) const noexcept;

    // The rest take faces whose indices are known to be in range.

    Triangle triangle(std::uint32_t face) const noexcept {
        const std::size_t first = std::size_t{face} * 3;
        const Indices& indices = mesh_->indices;
        if (indices.width == sizeof(std::uint32_t)) {
            const std::uint32_t* wide = static_cast<const std::uint32_t*>(indices.data) + first;
            return {wide[0], wide[1], wide[2]};
        }
        return {indices[first], indices[first + 1], indices[first + 2]};
    }

    /// In mesh space.
    Float3 corner(const Group& group, std::uint32_t index) const noexcept {
        const Transform* placement = transform(group);
        const Float3 position = position_at(positions(group), vertex_of(group, index));
        return placement == nullptr ? position : transformed(*placement, position);
    }
    Corners corners(const Group& group, const Triangle& triangle) const noexcept {
        const auto at = [&](std::uint32_t index) {
            return position_at(positions(group), vertex_of(group, index));
        };
        const Transform* placement = transform(group);
        if (placement == nullptr) return {at(triangle[0]), at(triangle[1]), at(triangle[2])};
        return {transformed(*placement, at(triangle[0])), transformed(*placement, at(triangle[1])),
                transformed(*placement, at(triangle[2]))};
    }

    static std::uint32_t vertex_of(const Group& group, std::uint32_t index) noexcept {
        return index + static_cast<std::uint32_t>(group.base_vertex);
    }

    /// Calls `body(group, face)` for each face from `first` up to `end`, in order.
    template <class Body>
    void for_each_face(std::uint32_t first, std::uint32_t end, const Body& body) const {
        if (first == end) return;
        for (const Group* group = &groups()[find_group(groups(), first)]; first < end; ++group) {
            for (const std::uint32_t stop = std::min(end, group->first_face + group->face_count);
                 first < stop; ++first)
                body(*group, first);
        }
    }
    template <class Body>
    void for_each_face(const Body& body) const {
        for_each_face(0, face_count(), body);
    }

    // These take a block of consecutive faces.
    void areas(std::uint32_t first, std::uint32_t count, double* out) const noexcept;
    void measure(std::uint32_t first, std::uint32_t count, Eigen::Vector3f* centroids,
                 Eigen::Vector3f* normals) const noexcept;

    /// Whether every face reads one array of vertices, as it lies.
    bool is_uniform() const noexcept { return is_uniform_; }

    // These take a block of faces in any order, and the second needs a uniform mesh.
    void triangles(std::span<const std::uint32_t> faces, Triangle* out) const noexcept;
    void measure(std::span<const Triangle> triangles, Eigen::Vector3f* centroids,
                 Eigen::Vector3f* normals) const noexcept;

private:
    explicit MeshReader(const MeshView& mesh) noexcept : mesh_(&mesh) {}

    Result<void> find_groups(const Allocator& allocator) noexcept;
    simd::Vertices vertices(const Group& group) const noexcept;
    float side() const noexcept { return mesh_->winding == Winding::clockwise ? -1 : 1; }

    struct Run;
    template <class Body>
    bool for_each_run(std::uint32_t first, std::uint32_t count, const Body& body) const noexcept;
    bool widen_bounds(std::uint32_t first, std::uint32_t count, Bounds& bounds) const noexcept;

    const MeshView* mesh_;
    Group whole_;
    Buffer<Group> groups_;  // Empty for a mesh without submeshes.
    bool is_uniform_ = true;
};

}  // namespace mordant::detail
