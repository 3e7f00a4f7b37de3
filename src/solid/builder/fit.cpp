// Chooses the lattice, and holds it to the limits.
#include "src/base/fail.hpp"
#include "src/solid/builder/stages.hpp"

namespace mordant::detail {
namespace {

constexpr double fitted_cells = 64;

/// What a lattice must hold, in mesh units.
struct Load {
    Vector extent;
    double area = 0;
    double edges = 0;  ///< The longest of each face: a sliver crosses cells with no area.
    double volume = 0;
};

Load load_of(const SolidData& solid) {
    const Shell& shell = solid.shell;
    Load load{widen(solid.bounds.high) - widen(solid.bounds.low)};
    for (const ShellFace& face : shell.faces) {
        const Corners corners = shell.corners(face);
        load.area += length(area_normal(corners)) / 2;
        load.edges += longest_edge(corners);
    }
    load.volume = solid.volume - solid.fixed_volume;
    return load;
}

/// Names the first limit that cutting all of it would pass, if any.
std::optional<std::pair<const char*, std::uint32_t>> limit_passed(const Load& load, double cell) {
    if ((load.area / cell + load.edges) / cell > max_surface_cells)
        return {{" cells on the surface", max_surface_cells}};
    if (load.volume / cell / cell / cell > max_volume_cells) return {{" cells inside", max_volume_cells}};
    return {};
}

/// The map lists regions of `1 << shift` bricks along a side: the smallest of which there are few for each
/// face.
std::int32_t region_shift(const Load& load, double cell, std::size_t faces) {
    const auto estimate = [&](double side) {
        return ((load.volume / side + 2 * load.area) / side + 2 * load.edges) / side;
    };
    std::int32_t shift = 0;
    while (shift < 7 && estimate(cell * (brick_cells << shift)) > 32768 + 8 * static_cast<double>(faces))
        ++shift;
    return shift;
}

double cell_for(const Load& load, const Bounds& bounds, double given) {
    const double diagonal = length(widen(bounds.high) - widen(bounds.low));
    double cell = given != 0 ? given : diagonal / fitted_cells;
    while (given == 0 && cell < diagonal && limit_passed(load, cell)) cell *= 1.25;
    return std::min(cell, diagonal);
}

}  // namespace

Result<void> fit_lattice(SolidData& solid, double cell, const JobSystem& jobs) noexcept {
    const Load load = load_of(solid);
    if (length(load.extent) == 0) return {};
    solid.cell_with_strays = cell_for(load, solid.bounds_with_strays, cell);
    cell = cell_for(load, solid.bounds, cell);
    if (std::ranges::max(to_array(load.extent)) / cell + 1 > max_cells_across) {
        return fail(ErrorCode::too_large, "a cell of ", static_cast<float>(cell),
                    " gives the lattice more than ", max_cells_across, " cells along an axis");
    }
    solid.limit_on_whole = limit_passed(load, cell);
    // Nodes are scored in float32, and lie up to a brick beyond the mesh.
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (std::max(-solid.bounds.low[axis], solid.bounds.high[axis]) + brick_span * cell > 1e38)
            return fail(ErrorCode::overflow, "the mesh is so large that its lattice overflows float32");
    }
    Lattice& lattice = solid.lattice = Lattice::from_corner(solid.bounds.low, cell);
    const auto last = to_array(lattice.in_cells(widen(solid.bounds.high)));
    for (std::size_t axis = 0; axis < 3; ++axis)
        lattice.cells[axis] = static_cast<std::int32_t>(last[axis]) + 1;
    return solid.map.build(solid.shell, lattice, region_shift(load, cell, solid.shell.source_faces),
                           max_bricks, solid.allocator(), jobs);
}

}  // namespace mordant::detail
