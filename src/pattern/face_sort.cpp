// A large mesh takes three parallel passes: score the faces and count them into buckets, move them to their
// buckets, and sort each bucket inside the cache. Every pass is stable, so equal scores stay in face order.
#include "src/pattern/face_sort.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "simd/kernels.hpp"
#include "src/base/memory.hpp"
#include "src/base/parallel.hpp"
#include "src/base/prefetch.hpp"
#include "src/pattern/sort_keys.hpp"

namespace mordant::detail {
namespace {

constexpr std::uint32_t no_face = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint32_t largest_on_stack = 4096;

/// The first bad face of a block that failed.
std::uint32_t find_bad_face(ScoreFaces score, std::uint32_t first) {
    double ignored = 0;
    while (score(first, 1, &ignored)) ++first;
    return first;
}

/// Room for `count` items in `lent` if it has that, or else in `owned`. Null when there is no memory.
simd::Keyed* find_room(std::size_t count, std::span<std::byte> lent, Buffer<simd::Keyed>& owned,
                       const Allocator& allocator) {
    if (count <= lent.size() / sizeof(simd::Keyed)) return reinterpret_cast<simd::Keyed*>(lent.data());
    return allocate(owned, count, allocator) ? owned.data() : nullptr;
}

/// The faces' own room holds their keys until the last pass.
class BucketSort {
public:
    BucketSort(std::span<std::uint32_t> faces, double* scores, const SortKeys& keys,
               const Resources& resources)
        : faces_(faces),
          scores_(scores),
          keys_(keys),
          chunks_(static_cast<std::uint32_t>(faces.size())),
          resources_(resources) {}

    bool reserve_counts() {
        return allocate(cursors_, (chunks_.count() + 1) * row_size(), resources_.allocator);
    }

    /// Returns the first face of the lowest block that failed, or `no_face`.
    std::uint32_t score_and_count(ScoreFaces score) {
        std::array<std::uint32_t, max_tasks> failed{};
        failed.fill(no_face);
        run_tasks(resources_.jobs, chunks_.count(), [&](std::uint32_t chunk) {
            std::uint32_t* counts = row(chunk);
            std::fill_n(counts, keys_.bucket_count(), 0);
            bool is_mixed = false;
            chunks_.for_each_block(chunk, [&](std::uint32_t first, std::uint32_t count) {
                if (failed[chunk] != no_face) return;
                if (!score(first, count, scores_ + first)) {
                    failed[chunk] = first;
                    return;
                }
                const std::span keys = faces_.subspan(first, count);
                simd::make_keys(scores_ + first, count, keys_.ramps(), keys.data());
                const bool ascends = std::is_sorted(scores_ + first, scores_ + first + count);
                is_mixed |=
                    !ascends || (first != chunks_.start(chunk) && scores_[first] < scores_[first - 1]);
                // Counting into one bucket again and again would wait for each store.
                if (ascends && bucket_of(keys.front()) == bucket_of(keys.back())) {
                    counts[bucket_of(keys.front())] += count;
                } else {
                    for (const std::uint32_t key : keys) ++counts[bucket_of(key)];
                }
            });
            is_mixed_[chunk] = is_mixed;
        });
        return std::ranges::min(failed);
    }

    /// Whether the scores are in order as they are, as when all are equal.
    bool is_in_order() const {
        for (std::uint32_t chunk = 0; chunk < chunks_.count(); ++chunk) {
            const std::uint32_t first = chunks_.start(chunk);
            if (is_mixed_[chunk] || (first != 0 && scores_[first] < scores_[first - 1])) return false;
        }
        return true;
    }

    void keep_order() {
        run_tasks(resources_.jobs, chunks_.count(), [&](std::uint32_t chunk) {
            const std::uint32_t first = chunks_.start(chunk);
            std::iota(faces_.data() + first, faces_.data() + chunks_.start(chunk + 1), first);
        });
    }

    /// Turns the counts into places. Returns false when there is no memory, and leaves `spare` as it is.
    bool plan(std::span<std::byte> spare) {
        std::uint32_t* const starts = row(chunks_.count());
        starts[0] = 0;
        for (std::uint32_t bucket = 0, total = 0; bucket < keys_.bucket_count(); starts[++bucket] = total) {
            for (std::uint32_t chunk = 0; chunk < chunks_.count(); ++chunk)
                total += std::exchange(row(chunk)[bucket], total);
        }
        // Each task takes the buckets that start in its chunk, and scratch for the largest of them.
        for (std::uint32_t task = 0, bucket = 0; task < chunks_.count(); ++task) {
            std::uint32_t largest = 0;
            for (; starts[bucket] < chunks_.start(task + 1); ++bucket)
                largest = std::max(largest, starts[bucket + 1] - starts[bucket]);
            first_bucket_[task + 1] = bucket;
            scratch_start_[task + 1] = scratch_start_[task] + (largest > largest_on_stack ? largest : 0);
        }
        items_ = find_room(faces_.size(), spare, owned_items_, resources_.allocator);
        if (items_ == nullptr) return false;
        if (owned_items_.empty()) spare = spare.subspan(faces_.size() * sizeof(simd::Keyed));
        scratch_ = find_room(scratch_start_[chunks_.count()], spare, owned_scratch_, resources_.allocator);
        return scratch_ != nullptr || scratch_start_[chunks_.count()] == 0;
    }

    void move_to_buckets() {
        run_tasks(resources_.jobs, chunks_.count(), [&](std::uint32_t chunk) {
            std::uint32_t* const cursors = row(chunk);
            simd::Keyed* const items = items_;
            const std::uint32_t* const keys = faces_.data();
            chunks_.for_each_block(chunk, [=](std::uint32_t first, std::uint32_t count) {
                // Places first, so that their lines arrive before the stores wait for them in order.
                std::array<std::uint32_t, simd::block_size> places;
                for (std::size_t i = 0; i < count; ++i) {
                    places[i] = cursors[bucket_of(keys[first + i])]++;
                    prefetch(items + places[i]);
                }
                for (std::uint32_t i = 0; i < count; ++i)
                    items[places[i]] = simd::keyed(keys[first + i], first + i);
            });
        });
    }

    void sort_buckets() {
        run_tasks(resources_.jobs, chunks_.count(), [&](std::uint32_t task) {
            std::array<simd::Keyed, largest_on_stack> stack;
            const std::uint32_t* const starts = row(chunks_.count());
            for (std::uint32_t bucket = first_bucket_[task]; bucket < first_bucket_[task + 1]; ++bucket) {
                const std::span items{items_ + starts[bucket], items_ + starts[bucket + 1]};
                if (items.empty()) continue;
                // A bucket so full is often of one score.
                const auto face_of = [](simd::Keyed item) { return static_cast<std::uint32_t>(item); };
                const auto score_of = [&](simd::Keyed item) { return scores_[face_of(item)]; };
                if (items.size() > stack.size() && std::ranges::is_sorted(items, {}, score_of)) {
                    std::ranges::transform(items, &faces_[starts[bucket]], face_of);
                    continue;
                }
                simd::sort_keyed(scores_, items,
                                 items.size() > stack.size() ? scratch_ + scratch_start_[task] : stack.data(),
                                 &faces_[starts[bucket]]);
            }
        });
    }

private:
    static std::uint32_t bucket_of(std::uint32_t key) { return key >> simd::sorted_key_bits; }

    /// Whole cache lines, and an odd number of them, so that a column does not crowd one cache set.
    std::size_t row_size() const { return ((std::size_t{keys_.bucket_count()} + 16) / 16 | 1U) * 16; }
    std::uint32_t* row(std::uint32_t chunk) { return cursors_.data() + chunk * row_size(); }

    std::span<std::uint32_t> faces_;
    double* scores_;
    SortKeys keys_;
    Chunks chunks_;
    const Resources& resources_;
    Buffer<std::uint32_t>
        cursors_;  // For each chunk, a row with one for each bucket. Then the buckets' starts.
    std::array<bool, max_tasks> is_mixed_{};                   // Whether a chunk's scores fall anywhere.
    std::array<std::uint32_t, max_tasks + 1> first_bucket_{};  // These two are by task.
    std::array<std::size_t, max_tasks + 1> scratch_start_{};
    simd::Keyed* items_ = nullptr;
    simd::Keyed* scratch_ = nullptr;
    Buffer<simd::Keyed> owned_items_;
    Buffer<simd::Keyed> owned_scratch_;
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
        Buffer<simd::Keyed> owned;
        simd::Keyed* scratch = find_room(std::size_t{2} * count, memory.spare, owned, resources.allocator);
        if (scratch == nullptr) return out_of_memory();
        simd::sort_scores({memory.scores, count}, scratch, faces.data());
        return {};
    }

    BucketSort sort(faces, memory.scores, SortKeys(count, score), resources);
    if (!sort.reserve_counts()) return out_of_memory();
    if (const std::uint32_t failed = sort.score_and_count(score); failed != no_face) {
        return explain(find_bad_face(score, failed));
    }
    if (sort.is_in_order()) {
        sort.keep_order();
        return {};
    }
    if (!sort.plan(memory.spare)) return out_of_memory();
    sort.move_to_buckets();
    sort.sort_buckets();
    return {};
}

}  // namespace mordant::detail
