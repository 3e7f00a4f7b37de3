#include "bench/workload.hpp"

#include <cmath>
#include <map>
#include <memory>
#include <numbers>

namespace bench {

const Shape& torus(std::int64_t faces) {
    static std::map<std::int64_t, Shape> made;
    const auto [place, is_new] = made.try_emplace(faces);
    Shape& mesh = place->second;
    if (!is_new) return mesh;

    const auto cells = static_cast<std::uint32_t>(faces / 2);
    auto rows = static_cast<std::uint32_t>(std::sqrt(cells / 2));
    while (cells % rows != 0) --rows;
    const std::uint32_t columns = cells / rows;
    for (std::uint32_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const double around = 2 * std::numbers::pi * column / columns;
            const double tube = 2 * std::numbers::pi * row / rows;
            const double radius = 5.7 + 2.6 * std::cos(tube);
            mesh.positions.emplace_back(
                Eigen::Vector3d(radius * std::cos(around), 2.6 * std::sin(tube), radius * std::sin(around))
                    .cast<float>());
            const auto at = [&](std::uint32_t up, std::uint32_t right) {
                return (row + up) % rows * columns + (column + right) % columns;
            };
            mesh.indices.insert(mesh.indices.end(),
                                {at(0, 0), at(1, 1), at(0, 1), at(0, 0), at(1, 0), at(1, 1)});
        }
    }
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t n) { return mesh.positions[mesh.indices[i + n]]; };
        mesh.centroids.emplace_back((corner(0) + corner(1) + corner(2)) / 3);
    }
    return mesh;
}

double edge_for(const mordant::MeshView& mesh, std::size_t faces) {
    using namespace mordant;
    double max_edge = reference_size * Pattern{}.noise_scale / must(fit_pattern(mesh)).noise_scale;
    for (const auto& [step, enough] : {std::pair{0.7, faces / 3}, {0.97, faces}}) {
        while (must(refine(mesh, max_edge)).source_faces().size() < enough) max_edge *= step;
    }
    return max_edge;
}

mordant::Resources one_thread() {
    const auto run = [](void* /*user*/, std::uint32_t count, mordant::JobSystem::Task task, void* context) {
        for (std::uint32_t index = 0; index < count; ++index) task(context, index);
    };
    // A baseline may have no count of workers.
    return {.jobs = [](auto jobs) {
        if constexpr (requires { jobs.workers; }) jobs.workers = 1;
        return jobs;
    }(mordant::JobSystem{.run = run})};
}

mordant::Resources CountingHeap::resources() {
    static constexpr std::align_val_t alignment{64};
    const auto allocate = [](void* user, std::size_t size, std::size_t /*alignment*/) {
        auto& heap = *static_cast<CountingHeap*>(user);
        ++heap.calls;
        heap.peak = std::max(heap.peak, heap.bytes += size);
        return ::operator new(size, alignment, std::nothrow);
    };
    const auto free = [](void* user, void* memory, std::size_t size) {
        static_cast<CountingHeap*>(user)->bytes -= size;
        ::operator delete(memory, alignment);
    };
    return {.allocator = {allocate, free, this}};
}

mordant::Resources Arena::emptied() {
    next = bytes.data();
    left = bytes.size();
    const auto allocate = [](void* user, std::size_t size, std::size_t alignment) -> void* {
        auto& arena = *static_cast<Arena*>(user);
        if (std::align(alignment, size, arena.next, arena.left) == nullptr) return nullptr;
        arena.left -= size;
        return std::exchange(arena.next, static_cast<std::byte*>(arena.next) + size);
    };
    return {.allocator = {allocate, [](void*, void*, std::size_t) {}, this}};
}

}  // namespace bench
