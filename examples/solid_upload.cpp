// Keeps a carving on a GPU, in the game's own vertex layout. Two vectors stand in for the GPU's buffers.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <mordant/mordant.hpp>
#include <vector>

namespace {

struct Vertex {
    Eigen::Vector3f position;
    Eigen::Vector3f normal;
    Eigen::Vector2f uv;
    float rim_distance;
};

struct Gpu {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<mordant::DrawRange> draws;
};

mordant::Result<void> upload(mordant::Carving& wall, std::span<const mordant::Channel> channels, Gpu& gpu) {
    auto batch = wall.batch();
    if (!batch) return tl::unexpected{batch.error()};
    gpu.vertices.resize(batch->vertex_count);  // When either length changes, the batch lists everything.
    gpu.indices.resize(batch->indices.size());

    for (const auto [tile, first_vertex] : batch->placed) {
        const auto bytes = std::as_writable_bytes(std::span{gpu.vertices}.subspan(first_vertex));
        if (auto ok = wall.tile(tile).vertices.write(channels, bytes, sizeof(Vertex)); !ok) return ok;
    }
    for (const auto [first, count] : batch->dirty)
        std::ranges::copy(batch->indices.subspan(first, count), &gpu.indices[first]);
    gpu.draws.assign(batch->draws.begin(), batch->draws.end());
    return {};
}

}  // namespace

int main() {
    auto mesh = mordant::make_box({12, 8, 1.2F}, 1);
    if (!mesh) return 1;
    auto solid = mordant::Solid::build(mesh->view());
    if (!solid) return 1;
    auto wall = mordant::Carving::create(*solid);
    if (!wall) return 1;

    const std::array channels{
        mordant::Channel::position(offsetof(Vertex, position)),
        mordant::Channel::normal(offsetof(Vertex, normal), mesh->normals),
        mordant::Channel::blend(offsetof(Vertex, uv), 2, mesh->uvs),
        mordant::Channel::rim_distance(offsetof(Vertex, rim_distance)),
    };

    Gpu gpu;
    for (int frame = 0; frame < 60; ++frame) {
        const Eigen::Vector3f hit{static_cast<float>(frame) / 20, 0, 0.6F};
        if (!wall->carve({.from = hit, .radius = 0.8F, .strength = 0.3F, .roughness = 0.3F})) return 1;
        if (!wall->update()) return 1;
        if (!wall->draws_source() && !upload(*wall, channels, gpu)) return 1;
    }
    for (const mordant::DrawRange& draw : gpu.draws) {
        std::cout << "draw " << draw.index_count << " indices with the "
                  << (draw.submesh == solid->inside_submesh() ? "inside" : "wall") << "'s material\n";
    }
}
