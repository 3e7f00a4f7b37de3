#include "mordant/pattern.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/memory.hpp"
#include "src/base/pages.hpp"
#include "src/base/parallel.hpp"
#include "src/base/prefetch.hpp"
#include "src/base/vector.hpp"
#include "src/pattern/face_sort.hpp"
#include "src/pattern/rank.hpp"
#include "src/pattern/scoring.hpp"

namespace mordant {

using namespace detail;

namespace {

Result<void> check_order(std::span<const Eigen::Vector3f> centroids, const Pattern& pattern,
                         const Resources& resources) noexcept {
    if (auto ok = check(resources.allocator); !ok) return ok;
    if (centroids.size() <= max_faces) return check(pattern);
    return fail(ErrorCode::too_large, "there are ", centroids.size(), " centroids; the limit is ", max_faces);
}

/// The ranks are the sort's spare memory, which it touches only once nothing can fail.
Result<void> write_order(std::span<const Eigen::Vector3f> centroids, const Pattern& pattern,
                         const Resources& resources, std::span<double> ranks) noexcept {
    const auto count = static_cast<std::uint32_t>(centroids.size());
    // The scores, then the faces.
    Buffer<std::uint32_t> scratch;
    if (!allocate(scratch, std::size_t{count} * 3, resources.allocator)) return out_of_memory();
    const std::span<std::uint32_t> faces = std::span{scratch}.last(count);

    const auto score = [&](std::uint32_t first, std::uint32_t size, double* out) {
        simd::PointBlock points;
        simd::load_points(reinterpret_cast<const float*>(&centroids[first]), size, points);
        return score_block(pattern, points, out);
    };
    const auto explain = [&](std::uint32_t face) {
        const Float3 centroid = to_float3(centroids[face]);
        return is_finite(centroid)
                   ? score_overflow(pattern, centroid, face)
                   : fail(ErrorCode::not_finite, "the centroid of face ", face, " is not finite");
    };
    const SortMemory memory{reinterpret_cast<double*>(scratch.data()), std::as_writable_bytes(ranks)};
    if (auto ok = sort_faces(faces, score, explain, memory, resources); !ok) return pass(ok);

    parallel_blocks(resources.jobs, count, [&](std::uint32_t first, std::uint32_t size) {
        for (std::uint32_t slot = first; slot < first + size; ++slot) {
            prefetch(&ranks[faces[std::min(slot + 32, count - 1)]]);
            ranks[faces[slot]] = even_rank(slot, count);
        }
    });
    return {};
}

}  // namespace

Result<void> order(std::span<const Eigen::Vector3f> centroids, const Pattern& pattern,
                   const Resources& resources, std::span<double> ranks) noexcept {
    const DefaultFloatMode mode;
    if (auto ok = check_order(centroids, pattern, resources); !ok) return ok;
    if (ranks.size() >= centroids.size())
        return write_order(centroids, pattern, resources, ranks.first(centroids.size()));
    return fail(ErrorCode::invalid_argument, "the buffer holds ", ranks.size(), " ranks, and needs ",
                centroids.size());
}

Result<std::vector<double>> order(std::span<const Eigen::Vector3f> centroids, const Pattern& pattern,
                                  const Resources& resources) noexcept {
    const DefaultFloatMode mode;
    if (auto ok = check_order(centroids, pattern, resources); !ok) return pass(ok);
    std::vector<double> ranks;
    auto reserved = or_out_of_memory([&] {
        ranks.reserve(centroids.size());
        return Result<void>{};
    });
    if (!reserved) return pass(reserved);
    prefer_large_pages(ranks.data(), centroids.size() * sizeof(double));
    ranks.resize(centroids.size());
    if (auto ok = write_order(centroids, pattern, resources, ranks); !ok) return pass(ok);
    return ranks;
}

}  // namespace mordant
