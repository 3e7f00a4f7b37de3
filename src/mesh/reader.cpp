#include "src/mesh/reader.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <numeric>

#include "src/base/prefetch.hpp"

namespace mordant::detail {

/// Consecutive faces that the kernels can take in one call.
struct MeshReader::Run {
    const Group& group;
    std::uint32_t offset;  ///< From the block's first face.
    std::uint32_t count;
    simd::Vertices vertices;
    const std::uint32_t* indices;  ///< Less `skipped`.
    std::uint32_t skipped;         ///< What a negative base vertex takes off each index.
    std::int64_t vertex_count;     ///< Of `vertices`.

    bool is_in_range() const noexcept {
        const std::int64_t end = std::min((std::int64_t{1} << 32U) - skipped, vertex_count);
        return end > 0 && simd::indices_fit(indices, std::size_t{3} * count, static_cast<std::uint32_t>(end));
    }
};

simd::Vertices MeshReader::vertices(const Group& group) const noexcept {
    const Positions& source = positions(group);
    const auto skipped = std::min(static_cast<std::size_t>(std::max(group.base_vertex, 0)), source.count);
    const Transform* placement = transform(group);
    return {static_cast<const std::byte*>(source.data) + skipped * source.stride, source.stride,
            placement != nullptr ? placement->data() : nullptr};
}

/// Stops, and returns false, when `body` does.
template <class Body>
bool MeshReader::for_each_run(std::uint32_t first, std::uint32_t count, const Body& body) const noexcept {
    const Indices& source = mesh_->indices;
    std::array<std::uint32_t, 3 * simd::block_size> copies;
    const Group* group = &groups()[find_group(groups(), first)];
    for (std::uint32_t face = first; face < first + count; ++group) {
        const std::uint32_t end =
            is_uniform_ ? first + count : std::min(first + count, group->first_face + group->face_count);
        const std::size_t at = std::size_t{3} * face;
        const std::span copied{copies.data(), std::size_t{3} * (end - face)};
        const std::uint32_t skipped = 0U - static_cast<std::uint32_t>(std::min(group->base_vertex, 0));
        const auto copy = [&](const auto* from) {
            std::transform(from, from + copied.size(), copied.begin(),
                           [skipped](std::uint32_t index) { return index - skipped; });
        };
        const std::uint32_t* indices = copies.data();
        if (source.width == 0) {
            std::iota(copied.begin(), copied.end(), 3 * face - skipped);
        } else if (source.width == sizeof(std::uint16_t)) {
            copy(static_cast<const std::uint16_t*>(source.data) + at);
        } else if (skipped != 0) {
            copy(static_cast<const std::uint32_t*>(source.data) + at);
        } else {
            indices = static_cast<const std::uint32_t*>(source.data) + at;
        }
        const auto vertex_count =
            static_cast<std::int64_t>(positions(*group).count) - std::max(group->base_vertex, 0);
        if (!body(Run{*group, face - first, end - face, vertices(*group), indices, skipped, vertex_count}))
            return false;
        face = end;
    }
    return true;
}

bool MeshReader::centroids(std::uint32_t first, std::uint32_t count, simd::PointBlock& out) const noexcept {
    out.count = 0;
    return for_each_run(first, count, [&](const Run& run) {
        if (!run.is_in_range()) return false;
        simd::face_centroids(run.vertices, run.indices, run.count, out);
        return true;
    });
}

/// Returns false if a face is bad.
bool MeshReader::widen_bounds(std::uint32_t first, std::uint32_t count, Bounds& bounds) const noexcept {
    return for_each_run(first, count, [&](const Run& run) {
        return run.is_in_range() &&
               simd::face_bounds(run.vertices, run.indices, run.count, bounds.low, bounds.high);
    });
}

void MeshReader::areas(std::uint32_t first, std::uint32_t count, double* out) const noexcept {
    for_each_run(first, count, [&](const Run& run) {
        simd::face_areas(run.vertices, run.indices, run.count, out + run.offset);
        return true;
    });
}

void MeshReader::measure(std::uint32_t first, std::uint32_t count, Eigen::Vector3f* centroids,
                         Eigen::Vector3f* normals) const noexcept {
    for_each_run(first, count, [&](const Run& run) {
        const std::span facing{reinterpret_cast<float*>(normals + run.offset), std::size_t{3} * run.count};
        simd::face_geometry(run.vertices, run.indices, run.count, side(),
                            reinterpret_cast<float*>(centroids + run.offset), facing.data());
        if (run.group.is_mirrored) std::ranges::transform(facing, facing.begin(), std::negate{});
        return true;
    });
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

void MeshReader::measure(std::span<const Triangle> triangles, Eigen::Vector3f* centroids,
                         Eigen::Vector3f* normals) const noexcept {
    const simd::Vertices source = vertices(groups()[0]);
    for (const Triangle& triangle : triangles.first(face_count() > cached_faces ? triangles.size() : 0)) {
        for (const std::uint32_t index : triangle) prefetch(source.data, index * source.stride);
    }
    simd::face_geometry(source, reinterpret_cast<const std::uint32_t*>(triangles.data()), triangles.size(),
                        side(), reinterpret_cast<float*>(centroids), reinterpret_cast<float*>(normals));
}

}  // namespace mordant::detail
