#include "src/c/call.hpp"

using namespace mordant;
using namespace mordant::c;

namespace {

template <class Number>
mordant_status noise_of_columns(const Number* x, const Number* y, const Number* z, size_t count, float* out,
                                mordant_error* error) {
    Call call(error);
    const std::array axes{call.array<const Number>(x, count, "x"), call.array<const Number>(y, count, "y"),
                          call.array<const Number>(z, count, "z")};
    const auto values = call.array<float>(out, count, "out");
    return call.run([&] { return noise(axes[0], axes[1], axes[2], values); });
}

}  // namespace

void mordant_pattern_init(mordant_pattern* pattern, size_t struct_size) {
    const Pattern defaults;
    if (pattern != nullptr)
        put_sized(mordant_pattern{struct_size,
                                  defaults.seed,
                                  defaults.noise_scale,
                                  {},
                                  defaults.octaves,
                                  {},
                                  nullptr,
                                  0,
                                  defaults.spread,
                                  {}},
                  pattern, struct_size);
}

float mordant_noise(double x, double y, double z) {
    return noise(x, y, z);
}

mordant_status mordant_noise_doubles(const double* x, const double* y, const double* z, size_t count,
                                     float* out, mordant_error* error) {
    return noise_of_columns(x, y, z, count, out, error);
}

mordant_status mordant_noise_floats(const float* x, const float* y, const float* z, size_t count, float* out,
                                    mordant_error* error) {
    return noise_of_columns(x, y, z, count, out, error);
}

mordant_status mordant_order(const float* centroids, size_t count, const mordant_pattern* pattern,
                             const mordant_resources* resources, double* ranks, mordant_error* error) {
    Call call(error, resources);
    const auto points = call.array<const Eigen::Vector3f>(centroids, count, "centroids");
    const Pattern rule = call.pattern(pattern);
    const auto out = call.array<double>(ranks, count, "ranks");
    return call.run([&] { return order(points, rule, call.resources(), out); });
}

mordant_status mordant_fit_pattern(const mordant_mesh* mesh, mordant_pattern* pattern,
                                   const mordant_resources* resources, mordant_error* error) {
    Call call(error, resources);
    call.need(pattern, "pattern");
    const MeshView view = call.mesh(mesh);
    const Pattern given = call.pattern(pattern);
    return call.run([&] {
        return fit_pattern(view, given, call.resources()).map([&](const Pattern& fitted) {
            pattern->noise_scale = fitted.noise_scale;
            std::ranges::copy(fitted.bias, pattern->bias);
        });
    });
}
