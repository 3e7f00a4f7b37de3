#include "src/mesh/fingerprint.hpp"

#include <algorithm>
#include <atomic>

#include "mordant/fingerprint.hpp"
#include "src/base/fail.hpp"
#include "src/base/hash.hpp"
#include "src/base/parallel.hpp"
#include "src/mesh/reader.hpp"

namespace mordant {

using namespace detail;

namespace {

std::uint64_t hash_face(std::uint32_t face, const Triangle& triangle) {
    // In pairs, as the hash reads them. Four words would be put together in a vector, and taken apart again.
    const auto pair = [](std::uint64_t low, std::uint64_t high) { return low | high << 32U; };
    const std::array words{pair(face, triangle[0]), pair(triangle[1], triangle[2])};
    return hash_values(std::span{words}, 0);
}

std::uint64_t add_groups(std::uint64_t hash, std::span<const Group> groups, std::uint32_t submesh_count) {
    for (const Group& group : groups) {
        const std::array words{group.first_face, group.face_count, group.submesh,
                               static_cast<std::uint32_t>(group.base_vertex)};
        hash = hash_values(std::span{words}, hash);
    }
    return std::max<std::uint64_t>(hash_values(std::span{&submesh_count, 1}, hash), 1);
}

}  // namespace

std::uint64_t detail::fingerprint_of(std::span<const std::uint32_t> faces,
                                     std::span<const Triangle> triangles, std::span<const Group> groups,
                                     std::uint32_t submesh_count, const JobSystem& jobs) noexcept {
    std::atomic<std::uint64_t> sum = 0;
    parallel_blocks(jobs, static_cast<std::uint32_t>(faces.size()),
                    [&](std::uint32_t first, std::uint32_t count) {
                        std::uint64_t part = 0;
                        for (std::uint32_t i = first; i < first + count; ++i)
                            part += hash_face(faces[i], triangles[i]);
                        sum += part;
                    });
    return add_groups(sum, groups, submesh_count);
}

Result<std::uint64_t> fingerprint(const MeshView& mesh, const Resources& resources) noexcept {
    auto reader = MeshReader::open(mesh, resources.allocator);
    if (!reader) return pass(reader);
    std::uint64_t sum = 0;
    for (std::uint32_t face = 0; face < reader->face_count(); ++face)
        sum += hash_face(face, reader->triangle(face));
    return add_groups(sum, reader->groups(), reader->submesh_count());
}

}  // namespace mordant
