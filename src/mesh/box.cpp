#include "mordant/box.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/memory.hpp"
#include "src/base/parallel.hpp"
#include "src/base/vector.hpp"

namespace mordant {

using namespace detail;

namespace {

/// A side's outward axis, and the axes along which its columns and rows advance, as seen from outside.
struct Frame {
    std::size_t out, across, up;
    bool out_negative, across_negative, up_negative;
};

constexpr std::array<Frame, 6> frames = {{{0, 2, 1, false, true, false},
                                          {0, 2, 1, true, false, false},
                                          {1, 0, 2, false, false, true},
                                          {1, 0, 2, true, false, false},
                                          {2, 0, 1, false, false, false},
                                          {2, 0, 1, true, true, false}}};

struct Side {
    Frame frame;
    std::uint32_t columns, rows;  // Of cells.
    std::uint64_t first_vertex, first_index;
};

/// Where a grid line stands along an axis. Every side asks here, so shared edges agree in every bit.
float grid_line(float size, std::uint32_t cells, std::uint32_t line, bool from_far_end) {
    const double step = from_far_end ? cells - line : line;
    return static_cast<float>(size * ((2 * step - cells) / (2.0 * cells)));
}

/// Writes a side's rows of vertices from `first_row` to `end_row`, and the cells above them.
void write_rows(const Side& side, const Float3& size, std::uint32_t first_row, std::uint32_t end_row,
                BoxMesh& box) {
    const Frame frame = side.frame;
    const std::uint32_t columns = side.columns;
    const std::uint32_t width = columns + 1;
    Float3 normal{};
    normal[frame.out] = frame.out_negative ? -1 : 1;
    Float3 point{};
    point[frame.out] = grid_line(size[frame.out], 1, 1, frame.out_negative);

    for (std::uint32_t row = first_row; row < end_row; ++row) {
        const auto first = static_cast<std::size_t>(side.first_vertex + std::uint64_t{row} * width);
        auto* const positions = reinterpret_cast<float*>(&box.positions[first]);
        auto* const normals = reinterpret_cast<float*>(&box.normals[first]);
        auto* const uvs = reinterpret_cast<float*>(&box.uvs[first]);
        if (row == first_row) {
            for (std::size_t i = 0; i < width; ++i) {
                point[frame.across] = grid_line(size[frame.across], columns, static_cast<std::uint32_t>(i),
                                                frame.across_negative);
                std::ranges::copy(point, positions + 3 * i);
                std::ranges::copy(normal, normals + 3 * i);
                uvs[2 * i] = static_cast<float>(static_cast<double>(i) / columns);
            }
        } else {  // A row differs from the last only in height, and copying spares the divisions.
            const auto repeat = [](float* values, std::size_t count) {
                std::copy_n(values - count, count, values);
            };
            repeat(positions, std::size_t{3} * width);
            repeat(normals, std::size_t{3} * width);
            repeat(uvs, std::size_t{2} * width);
        }
        const float up = grid_line(size[frame.up], side.rows, row, frame.up_negative);
        const auto v = static_cast<float>(static_cast<double>(row) / side.rows);
        for (std::size_t i = 0; i < width; ++i) {
            positions[3 * i + frame.up] = up;
            uvs[2 * i + 1] = v;
        }
        if (row == side.rows) break;

        std::uint32_t* out =
            &box.indices[static_cast<std::size_t>(side.first_index + 6 * std::uint64_t{row} * columns)];
        if (row == first_row) {
            for (auto a = static_cast<std::uint32_t>(first); a < first + columns; ++a)
                out = std::ranges::copy(std::array{a, a + 1, a + width + 1, a, a + width + 1, a + width}, out)
                          .out;
        } else {
            std::transform(out - std::size_t{6} * columns, out, out,
                           [width](std::uint32_t below) { return below + width; });
        }
    }
}

}  // namespace

Result<BoxMesh> make_box(const Eigen::Vector3f& size, Subdivisions subdivisions,
                         const Resources& resources) noexcept {
    const DefaultFloatMode mode;
    if (auto ok = check(resources.allocator); !ok) return pass(ok);
    const Float3 extent = to_float3(size);
    if (!is_finite(extent)) return fail(ErrorCode::not_finite, "the box's size is not finite");
    if (std::ranges::min(extent) < 0) return fail(ErrorCode::invalid_argument, "the box's size is negative");
    const std::array<std::int32_t, 3> cells{subdivisions.x, subdivisions.y, subdivisions.z};
    if (std::ranges::min(cells) < 1) {
        return fail(ErrorCode::invalid_argument, "subdivisions must be at least 1, not ",
                    std::ranges::min(cells));
    }

    std::array<Side, 6> sides{};
    std::uint64_t vertex_count = 0;
    std::uint64_t index_count = 0;
    for (std::size_t i = 0; i < 6; ++i) {
        const auto columns = static_cast<std::uint32_t>(cells[frames[i].across]);
        const auto rows = static_cast<std::uint32_t>(cells[frames[i].up]);
        sides[i] = {frames[i], columns, rows, vertex_count, index_count};
        vertex_count += std::uint64_t{columns + 1} * (rows + 1);
        if (vertex_count > std::uint64_t{1} << 32U) {
            return fail(ErrorCode::too_large, "subdivisions of ", cells[0], ", ", cells[1], ", ", cells[2],
                        " need more vertices than 32-bit indices reach");
        }
        index_count += std::uint64_t{6} * columns * rows;
    }

    BoxMesh box;
    const Allocator& allocator = resources.allocator;
    if (!allocate(box.indices, index_count, allocator) || !allocate(box.positions, vertex_count, allocator) ||
        !allocate(box.normals, vertex_count, allocator) || !allocate(box.uvs, vertex_count, allocator)) {
        return out_of_memory();
    }

    const std::uint32_t tasks = Chunks(static_cast<std::uint32_t>(vertex_count / 4)).count();
    run_tasks(resources.jobs, tasks, [&](std::uint32_t task) {
        for (const Side& side : sides) {
            const auto row = [&](std::uint64_t t) {
                return static_cast<std::uint32_t>((side.rows + 1) * t / tasks);
            };
            write_rows(side, extent, row(task), row(task + 1), box);
        }
    });
    return box;
}

}  // namespace mordant
