// The reference wall: 12 faces, 12 × 8 × 1.2, with 64 cells along its diagonal.
#include <cmath>

#include "bench/workload.hpp"

namespace {

using namespace bench;
using namespace mordant;

const BoxMesh& reference_wall() {
    static const BoxMesh wall = must(make_box({12, 8, 1.2F}, 1));
    return wall;
}

/// Six noise cells along the diagonal.
const Pattern wall_pattern{.noise_scale = 6 / 14.472, .octaves = 2};

/// Writes what an engine would upload: a position, a normal and texture coordinates for each vertex.
class Uploader {
public:
    void upload(Carving& carving) {
        const BoxMesh& wall = reference_wall();
        const std::array channels{Channel::position(0), Channel::normal(12, wall.normals),
                                  Channel::blend(24, 2, wall.uvs)};
        const Batch batch = must(carving.batch());
        vertices_.resize(batch.vertex_count * stride);
        for (const Placement& placed : batch.placed) {
            const Tile tile = carving.tile(placed.tile);
            must(tile.vertices.write(channels, std::span{vertices_}.subspan(placed.first_vertex * stride),
                                     stride));
            bytes_ += static_cast<double>(tile.vertices.size() * stride);
        }
        for (const IndexRange& range : batch.dirty) bytes_ += 4.0 * range.index_count;
    }

    double bytes() const { return bytes_; }

private:
    static constexpr std::size_t stride = 32;

    std::vector<std::byte> vertices_;
    double bytes_ = 0;
};

/// Times `edit(carving, frame)` and the update, and with an argument of 1 the batch and its vertices too.
template <class Edit>
void time_edits(benchmark::State& state, const Edit& edit) {
    Carving carving = must(Carving::create(must(Solid::build(reference_wall().view())), wall_pattern));
    Uploader uploader;
    double triangles = 0;
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        edit(carving, frame);
        for (const std::uint32_t tile : must(carving.update()).tiles())
            triangles += static_cast<double>(carving.tile(tile).indices.size()) / 3;
        if (state.range(0) == 1) uploader.upload(carving);
    }
    state.counters["triangles"] = {triangles, benchmark::Counter::kAvgIterations};
    state.counters["uploaded"] = {uploader.bytes(), benchmark::Counter::kAvgIterations};
    state.counters["held"] = static_cast<double>(carving.memory());
}

void solid_frame(benchmark::State& state) {
    time_edits(state, [](Carving& carving, std::uint32_t frame) {
        must(carving.set_progress((frame % 60 + 0.5) / 60));
    });
}

/// A spray of 600 that wanders over the front and digs in. The wall is then whole again.
void solid_splash(benchmark::State& state) {
    time_edits(state, [](Carving& carving, std::uint32_t frame) {
        if (frame % 600 == 0) must(carving.heal({.radius = 8}));
        const auto t = static_cast<float>(frame % 600);
        const Eigen::Vector3f at{5 * std::sin(0.031F * t), 3.2F * std::sin(0.047F * t), 0.6F - 0.002F * t};
        must(carving.carve({.from = at, .to = at, .radius = 0.45F}));
    });
}

void solid_build(benchmark::State& state) {
    const MeshView mesh = state.range(0) == 12 ? reference_wall().view() : torus(state.range(0)).view();
    while (state.KeepRunning())
        state.counters["held"] = static_cast<double>(must(Solid::build(mesh)).memory());
}

BENCHMARK(solid_frame)->Name("solid/frame")->Arg(0)->Arg(1)->Iterations(120)->UseRealTime();
BENCHMARK(solid_splash)->Name("solid/splash")->Arg(0)->Arg(1)->Iterations(1200)->UseRealTime();
BENCHMARK(solid_build)->Name("solid/build")->Arg(12)->Arg(20'000)->Arg(100'000)->UseRealTime();

}  // namespace
