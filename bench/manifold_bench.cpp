// The wall's edits as mesh booleans, each up to a mesh that is ready for upload.
#include <manifold/manifold.h>
#include <stb_perlin.h>

#include <algorithm>

#include "bench/wall.hpp"

namespace {

using namespace bench;
using manifold::Manifold;
using manifold::vec3;

vec3 vec3_of(const Eigen::Vector3f& v) {
    return {v.x(), v.y(), v.z()};
}

double field(const vec3& place) {
    const manifold::la::vec<float, 3> at{place * wall::pattern.noise_scale};
    return stb_perlin_noise3(at.x, at.y, at.z, 0, 0, 0) +
           stb_perlin_noise3(2 * at.x, 2 * at.y, 2 * at.z, 0, 0, 0) / 2;
}

/// The field all through the wall, ascending, so that progress is a share of the volume here too.
std::vector<double> sorted_field() {
    std::vector<double> values(32'768);
    for (double& value : values)
        value = field(vec3_of(Eigen::Vector3f::Random().cwiseProduct(wall::size) / 2));
    std::ranges::sort(values);
    return values;
}

/// Returns its triangles.
double write_mesh(benchmark::State& state, const Manifold& shape) {
    if (shape.Status() != Manifold::Error::NoError) state.SkipWithError("Manifold failed");
    return shape.GetMeshGL().NumTri();
}

void manifold_frame(benchmark::State& state) {
    const Manifold whole = Manifold::Cube(vec3_of(wall::size), true);
    const vec3 reach = vec3_of(wall::size) / 2 + wall::cell;
    const std::vector<double> levels = sorted_field();
    double triangles = 0;
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        const double level =
            levels[static_cast<std::size_t>(wall::progress_in(frame) * static_cast<double>(levels.size()))];
        triangles += write_mesh(state, whole ^ Manifold::LevelSet(field, {-reach, reach}, wall::cell, level));
    }
    state.counters["mean_triangles"] = {triangles, benchmark::Counter::kAvgIterations};
}

/// Sixteen segments are the fewest that keep within a twentieth of a cell of the true circle.
void manifold_spray(benchmark::State& state) {
    const Manifold ball = Manifold::Sphere(wall::splash(0).radius, 16);
    while (state.KeepRunning()) {
        Manifold left = Manifold::Cube(vec3_of(wall::size), true);
        wall::time_spray(state, [&](std::uint32_t number) {
            left -= ball.Translate(vec3_of(wall::splash(number).from));
            return write_mesh(state, left);
        });
    }
}

BENCHMARK(manifold_frame)->Name("solid/frame/manifold")->Iterations(wall::frames)->UseRealTime();
BENCHMARK(manifold_spray)->Name("solid/spray/manifold")->Iterations(1)->UseRealTime();

}  // namespace
