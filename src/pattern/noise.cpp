#include "mordant/noise.hpp"

#include "simd/kernels.hpp"
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"

namespace mordant {
namespace {

template <class T>
Result<void> noise_batch(std::span<const T> x, std::span<const T> y, std::span<const T> z,
                         std::span<float> out) {
    if (x.size() != out.size() || y.size() != out.size() || z.size() != out.size()) {
        return detail::fail(ErrorCode::invalid_argument, "x, y, z and out differ in length: ", x.size(), ", ",
                            y.size(), ", ", z.size(), " and ", out.size());
    }
    const detail::DefaultFloatMode mode;
    simd::noise_columns(x.data(), y.data(), z.data(), out.size(), out.data());
    return {};
}

}  // namespace

float noise(double x, double y, double z) noexcept {
    const detail::DefaultFloatMode mode;
    return simd::noise_at(x, y, z);
}

Result<void> noise(std::span<const double> x, std::span<const double> y, std::span<const double> z,
                   std::span<float> out) noexcept {
    return noise_batch(x, y, z, out);
}

Result<void> noise(std::span<const float> x, std::span<const float> y, std::span<const float> z,
                   std::span<float> out) noexcept {
    return noise_batch(x, y, z, out);
}

}  // namespace mordant
