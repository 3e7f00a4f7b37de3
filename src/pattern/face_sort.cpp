// A large mesh takes three parallel passes: score the faces and count them into buckets, move them to their
// buckets, and sort each bucket inside the cache. Every pass is stable, so equal scores stay in face order.
#include "src/pattern/face_sort.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "simd/kernels.hpp"
#include "src/base/memory.hpp"
#include "src/base/parallel.hpp"
#include "src/base/prefetch.hpp"

namespace mordant::detail {
namespace {

constexpr std::uint32_t no_face = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint32_t faces_per_bucket = 1024;
constexpr std::uint32_t max_buckets = 4096;

/// The first bad face of a block that failed.
std::uint32_t find_bad_face(ScoreFaces score, std::uint32_t first) {
    double ignored = 0;
    while (score(first, 1, &ignored)) ++first;
    return first;
}

/// Buckets over the span of a sample, which a few outliers cannot stretch. The choice affects only speed.
simd::Bins choose_buckets(std::uint32_t face_count, ScoreFaces score) {
    const std::uint32_t count = std::min(face_count / faces_per_bucket, max_buckets);
    std::array<double, 128> sample{};
    std::size_t size = 0;
    for (std::uint32_t i = 1; i <= std::clamp(count, 16U, 128U); ++i) {
        const std::uint32_t fraction = i * 0x9E3779B9U;  // Golden-ratio steps fall in with no grid.
        const auto face = static_cast<std::uint32_t>((std::uint64_t{fraction} * face_count) >> 32U);
        if (score(face, 1, &sample[size]) && std::isfinite(sample[size])) ++size;
    }
    if (size == 0) return {0, 1, count};
    std::sort(sample.data(), sample.data() + size);
    const double low = sample[size / 64];
    const double span = sample[size - 1 - size / 64] - low;
    const simd::Bins buckets{low - span / 4, count / (span * 1.5), count};
    return std::isfinite(buckets.low) && std::isnormal(buckets.per_score) ? buckets
                                                                          : simd::Bins{low, 1, count};
}

/// `size` bytes of `lent` if it has them, or else of `owned`. Null when there is no memory.
std::byte* find_room(std::size_t size, std::span<std::byte> lent, Buffer<std::byte>& owned,
                     const Allocator& allocator) {
    if (size <= lent.size()) return lent.data();
    return allocate(owned, size, allocator) ? owned.data() : nullptr;
}

class BucketSort {
public:
    BucketSort(std::span<std::uint32_t> faces, double* scores, const simd::Bins& buckets,
               const Resources& resources)
        : faces_(faces),
          scores_(scores),
          buckets_(buckets),
          chunks_(static_cast<std::uint32_t>(faces.size())),
          resources_(resources) {}

    bool reserve(std::span<std::byte> spare) {
        moved_scores_ = reinterpret_cast<double*>(
            find_room(faces_.size() * sizeof(double), spare, owned_scores_, resources_.allocator));
        return moved_scores_ != nullptr &&
               allocate(cursors_, chunks_.count() * row_size(), resources_.allocator);
    }

    /// Returns the first face of the lowest block that failed, or `no_face`.
    std::uint32_t score_and_count(ScoreFaces score) {
        std::array<std::uint32_t, max_tasks> failed{};
        failed.fill(no_face);
        run_tasks(resources_.jobs, chunks_.count(), [&](std::uint32_t chunk) {
            std::uint32_t* counts = row(chunk);
            std::fill_n(counts, buckets_.count, 0);
            chunks_.for_each_block(chunk, [&](std::uint32_t first, std::uint32_t count) {
                if (failed[chunk] != no_face) return;
                if (!score(first, count, scores_ + first)) {
                    failed[chunk] = first;
                    return;
                }
                std::array<std::uint32_t, simd::block_size> bucket;
                simd::assign_bins(scores_ + first, count, buckets_, bucket.data());
                for (std::uint32_t i = 0; i < count; ++i) ++counts[bucket[i]];
            });
        });
        return std::ranges::min(failed);
    }

    void move_to_buckets() {
        for (std::uint32_t bucket = 0, total = 0; bucket < buckets_.count; ++bucket) {
            for (std::uint32_t chunk = 0; chunk < chunks_.count(); ++chunk) {
                total += std::exchange(row(chunk)[bucket], total);
            }
        }
        run_tasks(resources_.jobs, chunks_.count(), [&](std::uint32_t chunk) {
            std::uint32_t* cursors = row(chunk);
            chunks_.for_each_block(chunk, [&](std::uint32_t first, std::uint32_t count) {
                std::array<std::uint32_t, simd::block_size> bucket;
                simd::assign_bins(scores_ + first, count, buckets_, bucket.data());
                for (std::uint32_t i = 0; i < count; ++i) {
                    const std::uint32_t place = cursors[bucket[i]]++;
                    prefetch(moved_scores_ + place, 64);
                    prefetch(faces_.data() + place, 64);
                    moved_scores_[place] = scores_[first + i];
                    faces_[place] = first + i;
                }
            });
        });
    }

    bool sort_buckets() {
        // Each task takes the buckets that start in its chunk, and scratch for the largest of them.
        std::array<std::uint32_t, max_tasks + 1> first_bucket{};
        std::array<std::size_t, max_tasks + 1> scratch_start{};
        for (std::uint32_t task = 0, bucket = 0; task < chunks_.count(); ++task) {
            std::uint32_t largest = 0;
            for (; bucket < buckets_.count && start(bucket) < chunks_.start(task + 1); ++bucket) {
                largest = std::max(largest, start(bucket + 1) - start(bucket));
            }
            first_bucket[task + 1] = bucket;
            scratch_start[task + 1] = scratch_start[task] + simd::sort_scratch_size(largest);
        }
        Buffer<std::byte> owned;
        std::byte* scratch =
            find_room(scratch_start[chunks_.count()],
                      std::as_writable_bytes(std::span{scores_, faces_.size()}), owned, resources_.allocator);
        if (scratch == nullptr) return false;
        run_tasks(resources_.jobs, chunks_.count(), [&](std::uint32_t task) {
            for (std::uint32_t bucket = first_bucket[task]; bucket < first_bucket[task + 1]; ++bucket) {
                const std::uint32_t first = start(bucket);
                simd::sort_run(moved_scores_ + first, faces_.data() + first, start(bucket + 1) - first,
                               scratch + scratch_start[task]);
            }
        });
        return true;
    }

private:
    /// Whole cache lines, and an odd number of them, so that a column does not crowd one cache set.
    std::size_t row_size() const { return ((std::size_t{buckets_.count} + 15) / 16 | 1U) * 16; }
    std::uint32_t* row(std::uint32_t chunk) { return cursors_.data() + chunk * row_size(); }

    /// Where a bucket starts, once the last chunk's cursors have reached the buckets' ends.
    std::uint32_t start(std::uint32_t bucket) {
        return bucket == 0 ? 0 : row(chunks_.count() - 1)[bucket - 1];
    }

    std::span<std::uint32_t> faces_;
    double* scores_;
    simd::Bins buckets_;
    Chunks chunks_;
    const Resources& resources_;
    double* moved_scores_ = nullptr;
    Buffer<std::byte> owned_scores_;
    Buffer<std::uint32_t> cursors_;  // For each chunk, a row with one for each bucket.
};

}  // namespace

Result<void> sort_faces(std::span<std::uint32_t> faces, ScoreFaces score,
                        FunctionRef<Failure(std::uint32_t face)> explain, SortMemory memory,
                        const Resources& resources) noexcept {
    const auto count = static_cast<std::uint32_t>(faces.size());
    if (count == 0) return {};
    if (Chunks(count).count() == 1) {
        for (std::uint32_t first = 0; first < count; first += simd::block_size) {
            if (!score(first, std::min<std::uint32_t>(simd::block_size, count - first),
                       memory.scores + first)) {
                return explain(find_bad_face(score, first));
            }
        }
        Buffer<std::byte> owned;
        std::byte* scratch =
            find_room(simd::sort_scratch_size(count), memory.spare, owned, resources.allocator);
        if (scratch == nullptr) return out_of_memory();
        std::iota(faces.begin(), faces.end(), 0U);
        simd::sort_run(memory.scores, faces.data(), count, scratch);
        return {};
    }

    BucketSort sort(faces, memory.scores, choose_buckets(count, score), resources);
    if (!sort.reserve(memory.spare)) return out_of_memory();
    if (const std::uint32_t failed = sort.score_and_count(score); failed != no_face) {
        return explain(find_bad_face(score, failed));
    }
    sort.move_to_buckets();
    if (!sort.sort_buckets()) return out_of_memory();
    return {};
}

}  // namespace mordant::detail
