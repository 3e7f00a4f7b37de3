#include "src/solid/progress/reach.hpp"

#include "src/pattern/scoring.hpp"

namespace mordant::detail {

void MaterialReach::approach(const Source& source) noexcept {
    const std::span cells = march_.material_cells();
    simd::PointBlock points;
    points.count = simd::block_size;
    for (std::size_t first = 0; first < cells.size(); first += simd::block_size) {
        for (std::size_t i = 0; i < simd::block_size; ++i) {
            const std::size_t cell = cells[std::min(first + i, cells.size() - 1)];
            const Float3 point = narrow(solid_.lattice.in_mesh(march_.middle_of(cell)));
            for (std::size_t axis = 0; axis < 3; ++axis) points.axes[axis][i] = point[axis];
        }
        approach_source(source, points, &air_[first]);
    }
}

float MaterialReach::in_cells(double distance) const noexcept {
    return static_cast<float>(std::min((distance - least_) / solid_.lattice.cell, 1e6));
}

bool MaterialReach::measure(std::span<const std::uint32_t> bricks, std::span<const Source> sources) noexcept {
    Array<double> nearest;
    if (!march_.start(bricks)) return false;
    const std::span cells = march_.material_cells();
    if (!nearest.assign(cells.size(), 0, allocator_) ||
        !air_.assign(cells.size() + simd::block_size, HUGE_VAL, allocator_))
        return false;
    if (cells.empty()) return true;
    for (const Source& source : sources) approach(source);
    std::copy_n(air_.begin(), nearest.size(), nearest.begin());
    least_ = std::ranges::min(nearest);

    for (const Source& source : sources) {
        std::ranges::fill(air_, HUGE_VAL);
        approach(source);
        const double entry = std::ranges::min(air_) + solid_.lattice.cell / 2;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            float& distance = march_.distance(cells[i]);
            if (air_[i] <= entry) distance = std::min(distance, in_cells(air_[i]));
        }
    }
    if (!march_.run(March::unreached)) return false;

    float furthest = 0;
    for (const std::size_t cell : cells) {
        if (march_.distance(cell) != March::unreached) furthest = std::max(furthest, march_.distance(cell));
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
        float& distance = march_.distance(cells[i]);
        if (distance == March::unreached) distance = furthest + in_cells(nearest[i]);
    }
    return march_.move_to_nodes();
}

std::array<double, simd::brick_nodes> MaterialReach::of(std::uint32_t key) const noexcept {
    const std::array cells = march_.read(key);
    // No triangle depends on a node out in the air. One of the brick's own distances keeps its range tight.
    const float nearest = std::ranges::min(cells);
    const float in_air = nearest == March::unreached ? 0 : nearest;
    std::array<double, simd::brick_nodes> distances;
    std::ranges::transform(cells, distances.begin(), [&](float distance) {
        return least_ + (distance == March::unreached ? in_air : distance) * solid_.lattice.cell;
    });
    return distances;
}

}  // namespace mordant::detail
