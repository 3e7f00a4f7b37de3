#include "src/pattern/sort_keys.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "src/base/heap_sort.hpp"

namespace mordant::detail {
namespace {

constexpr std::uint32_t faces_per_bucket = 1280;
constexpr std::uint32_t max_buckets = 1U << (31 - simd::sorted_key_bits);

/// Sorted and finite, and without the few outliers that would stretch its span.
std::span<const double> take_sample(std::uint32_t face_count, ScoreFaces score, std::span<double> room) {
    std::size_t size = 0;
    for (std::uint32_t i = 1; i <= room.size(); ++i) {
        const std::uint32_t fraction = i * 0x9E3779B9U;  // Golden-ratio steps fall in with no grid.
        const auto face = static_cast<std::uint32_t>((std::uint64_t{fraction} * face_count) >> 32U);
        if (score(face, 1, &room[size]) && std::isfinite(room[size])) ++size;
    }
    if (size == 0) room[size++] = 0;
    quick_sort(room.first(size));
    return room.subspan(size / 64, size - size / 64 * 2);
}

/// How many scores come before the first gap that is far wider than the few on either side of it.
std::size_t first_cluster_size(std::span<const double> sample) {
    for (std::size_t i = 4; i + 4 <= sample.size(); ++i) {
        const double beside = std::max(sample[i - 1] - sample[i - 4], sample[i + 3] - sample[i]);
        if (sample[i] - sample[i - 1] > 16 * beside) return i;
    }
    return sample.size();
}

}  // namespace

SortKeys::SortKeys(std::uint32_t face_count, ScoreFaces score) noexcept
    : bucket_count_(std::min(face_count / faces_per_bucket, max_buckets)) {
    std::array<double, 128> room{};
    std::span sample =
        take_sample(face_count, score, std::span{room}.first(std::clamp(bucket_count_, 16U, 128U)));
    const auto keys_each =
        static_cast<std::uint32_t>(((bucket_count_ << simd::sorted_key_bits) - 1) / sample.size());
    while (!sample.empty()) {
        const std::size_t size = ramp_count_ + 1 < ramps_.size() ? first_cluster_size(sample) : sample.size();
        add_ramp(sample.first(size), keys_each * static_cast<std::uint32_t>(size));
        sample = sample.subspan(size);
    }
}

void SortKeys::add_ramp(std::span<const double> cluster, std::uint32_t height) noexcept {
    const double span = cluster.back() - cluster.front();
    simd::Ramp ramp{cluster.front() - span / 4, height / (span * 1.5), static_cast<double>(height)};
    if (!std::isfinite(ramp.low) || !std::isnormal(ramp.per_score)) {
        // A step, just above the cluster.
        ramp.low = cluster.front();
        ramp.per_score = std::numeric_limits<double>::max();
    }
    ramps_[ramp_count_++] = ramp;
}

}  // namespace mordant::detail
