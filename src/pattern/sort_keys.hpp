// Chooses how scores map to the sort's keys, from a sample. The choice affects only speed.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "simd/kernels.hpp"
#include "src/pattern/face_sort.hpp"

namespace mordant::detail {

/// A key's bits above `simd::sorted_key_bits` name its bucket.
class SortKeys {
public:
    SortKeys(std::uint32_t face_count, ScoreFaces score) noexcept;

    std::uint32_t bucket_count() const noexcept { return bucket_count_; }
    std::span<const simd::Ramp> ramps() const noexcept { return std::span{ramps_}.first(ramp_count_); }

private:
    void add_ramp(std::span<const double> cluster, std::uint32_t height) noexcept;

    std::uint32_t bucket_count_;
    std::array<simd::Ramp, 8> ramps_{};  // One for each cluster of scores.
    std::size_t ramp_count_ = 0;
};

}  // namespace mordant::detail
