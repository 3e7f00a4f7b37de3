#include "src/mesh/reader.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "src/base/prefetch.hpp"

namespace mordant::detail {
namespace {

using BlockIndices = std::array<std::uint32_t, 3 * simd::block_size>;

/// Faces that the kernels cannot read in place are copied out, and then indexed by this.
constexpr BlockIndices in_sequence = [] {
    BlockIndices indices{};
    for (std::uint32_t i = 0; i < indices.size(); ++i) indices[i] = i;
    return indices;
}();

using BlockCorners = std::array<Corners, simd::block_size>;

simd::Vertices vertices_of(const BlockCorners& corners) {
    return {reinterpret_cast<const std::byte*>(corners.data()), sizeof(Float3)};
}

}  // namespace

bool MeshReader::is_direct(const Group& group) const noexcept {
    return transform(group) == nullptr && group.base_vertex >= 0;
}

simd::Vertices MeshReader::vertices(const Group& group) const noexcept {
    const Positions& source = positions(group);
    const auto skipped = static_cast<std::size_t>(group.base_vertex) * source.stride;
    return {static_cast<const std::byte*>(source.data) + skipped, source.stride};
}

bool MeshReader::in_range(const Group& group, const std::uint32_t* indices,
                          std::size_t count) const noexcept {
    const std::int64_t lowest = std::max<std::int64_t>(0, -std::int64_t{group.base_vertex});
    const std::int64_t end = std::min(std::int64_t{1} << 32U,
                                      static_cast<std::int64_t>(positions(group).count) - group.base_vertex);
    return end > lowest && simd::indices_fit(indices, count, static_cast<std::uint32_t>(-lowest),
                                             static_cast<std::uint32_t>(end - lowest));
}

bool MeshReader::centroids(std::uint32_t first, std::uint32_t count, simd::PointBlock& out) const noexcept {
    const std::size_t first_index = std::size_t{first} * 3;
    const std::size_t index_count = std::size_t{count} * 3;
    BlockIndices widened;
    const std::uint32_t* indices = widened.data();
    if (mesh_->indices.width == sizeof(std::uint32_t)) {
        indices = static_cast<const std::uint32_t*>(mesh_->indices.data) + first_index;
    } else if (mesh_->indices.width == 0) {
        std::iota(widened.data(), widened.data() + index_count, 3 * first);
    } else {
        std::copy_n(static_cast<const std::uint16_t*>(mesh_->indices.data) + first_index, index_count,
                    widened.data());
    }

    const Group* group = &groups()[find_group(groups(), first)];
    if (is_uniform_ || (is_direct(*group) && first + count <= group->first_face + group->face_count)) {
        if (!in_range(*group, indices, index_count)) return false;
        simd::face_centroids(vertices(*group), indices, count, out);
        return true;
    }

    BlockCorners copies;
    for (std::size_t i = 0; i < count; ++group) {
        const std::size_t end = std::min(count, group->first_face + group->face_count - first);
        if (!in_range(*group, indices + 3 * i, 3 * (end - i))) return false;
        for (; i < end; ++i)
            copies[i] = corners(*group, {indices[3 * i], indices[3 * i + 1], indices[3 * i + 2]});
    }
    simd::face_centroids(vertices_of(copies), in_sequence.data(), count, out);
    return true;
}

Bounds MeshReader::bounds() const noexcept {
    Bounds bounds;
    for_each_face([&](const Group& group, std::uint32_t face) {
        const Corners points = corners(group, triangle(face));
        if (face == 0) bounds = {points[0], points[0]};
        for (const Float3& point : points) include(bounds, point);
    });
    return bounds;
}

void MeshReader::triangles(std::span<const std::uint32_t> faces, Triangle* out) const noexcept {
    if (face_count() > cached_faces) {
        for (const std::size_t face : faces) prefetch(mesh_->indices.data, 3 * face * mesh_->indices.width);
    }
    if (mesh_->indices.width == sizeof(std::uint32_t)) {
        const auto* wide = static_cast<const std::uint32_t*>(mesh_->indices.data);
        for (const std::size_t face : faces) std::memcpy(out++, wide + 3 * face, sizeof *out);
    } else if (mesh_->indices.width == 0) {
        for (const std::uint32_t face : faces) *out++ = {3 * face, 3 * face + 1, 3 * face + 2};
    } else {
        const auto* narrow = static_cast<const std::uint16_t*>(mesh_->indices.data);
        for (const std::size_t face : faces)
            *out++ = {narrow[3 * face], narrow[3 * face + 1], narrow[3 * face + 2]};
    }
}

void MeshReader::measure(std::span<const std::uint32_t> faces, const Triangle* triangles,
                         Eigen::Vector3f* centroids, Eigen::Vector3f* normals) const noexcept {
    const float side = mesh_->winding == Winding::clockwise ? -1 : 1;
    const std::span<const Group> all = groups();
    if (is_uniform_) {
        const simd::Vertices source = vertices(all[0]);
        for (const Triangle& triangle :
             std::span{triangles, face_count() > cached_faces ? faces.size() : 0}) {
            for (const std::uint32_t index : triangle) prefetch(source.data, index * source.stride);
        }
        simd::face_geometry(source, reinterpret_cast<const std::uint32_t*>(triangles), faces.size(), side,
                            reinterpret_cast<float*>(centroids), reinterpret_cast<float*>(normals));
        return;
    }

    BlockCorners copies;
    std::array<bool, simd::block_size> is_mirrored{};
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const Group& group = all[find_group(all, faces[i])];
        copies[i] = corners(group, triangles[i]);
        is_mirrored[i] = group.is_mirrored;
    }
    simd::face_geometry(vertices_of(copies), in_sequence.data(), faces.size(), side,
                        reinterpret_cast<float*>(centroids), reinterpret_cast<float*>(normals));
    for (std::size_t i = 0; i < faces.size(); ++i) {
        if (is_mirrored[i]) normals[i] = -normals[i];
    }
}

}  // namespace mordant::detail
