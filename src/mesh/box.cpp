#include "mordant/box.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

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
    std::size_t first_vertex, first_index;
};

/// Where a grid line stands along an axis. Every side asks here, so shared edges agree in every bit.
float grid_line(float size, std::uint32_t cells, std::uint32_t line, bool from_far_end) {
    const double step = from_far_end ? cells - line : line;
    return static_cast<float>(size * ((2 * step - cells) / (2.0 * cells)));
}

/// Up to a block of one row's vertices, and the cells above them. Most of it is the same for the next row.
struct Strip {
    std::array<Float3, simd::block_size> positions;
    std::array<Float3, simd::block_size> normals;
    std::array<std::array<float, 2>, simd::block_size> uvs;
    std::array<std::uint32_t, 6 * simd::block_size> indices;
};

using Copy = void (*)(void* out, const void* in, std::size_t size);

void copy_through_cache(void* out, const void* in, std::size_t size) {
    std::memcpy(out, in, size);
}

/// Writes a side's columns `first` to `end` of vertices, at most a block of them, for rows `row` to
/// `end_row`.
void write_patch(const Side& side, const Float3& size, std::uint32_t first, std::uint32_t end,
                 std::uint32_t row, std::uint32_t end_row, Copy copy, BoxMesh& box) {
    const Frame& frame = side.frame;
    const std::uint32_t width = side.columns + 1;
    const std::size_t count = end - first;
    const std::size_t index_count = std::size_t{6} * (std::min(end, side.columns) - first);
    std::size_t vertex = side.first_vertex + std::size_t{row} * width + first;

    Strip strip;
    Float3 normal{};
    normal[frame.out] = frame.out_negative ? -1 : 1;
    const float out = grid_line(size[frame.out], 1, 1, frame.out_negative);
    for (std::uint32_t i = 0; i < count; ++i) {
        strip.positions[i][frame.out] = out;
        strip.positions[i][frame.across] =
            grid_line(size[frame.across], side.columns, first + i, frame.across_negative);
        strip.normals[i] = normal;
        strip.uvs[i][0] = static_cast<float>(static_cast<double>(first + i) / side.columns);
        const auto a = static_cast<std::uint32_t>(vertex + i);
        std::ranges::copy(std::array{a, a + 1, a + width + 1, a, a + width + 1, a + width},
                          &strip.indices[std::size_t{6} * i]);
    }

    for (; row < end_row; ++row, vertex += width) {
        const float up = grid_line(size[frame.up], side.rows, row, frame.up_negative);
        const auto v = static_cast<float>(static_cast<double>(row) / side.rows);
        for (std::size_t i = 0; i < count; ++i) {
            strip.positions[i][frame.up] = up;
            strip.uvs[i][1] = v;
        }
        copy(&box.positions[vertex], strip.positions.data(), count * sizeof(Float3));
        copy(&box.normals[vertex], strip.normals.data(), count * sizeof(Float3));
        copy(&box.uvs[vertex], strip.uvs.data(), count * sizeof strip.uvs[0]);
        if (row == side.rows) break;
        copy(box.indices.data() + side.first_index + 6 * (std::size_t{row} * side.columns + first),
             strip.indices.data(), index_count * sizeof(std::uint32_t));
        for (std::size_t i = 0; i < index_count; ++i) strip.indices[i] += width;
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

    const bool streams = std::span{box.indices}.size_bytes() > simd::worth_streaming;
    const std::uint32_t tasks = Chunks(static_cast<std::uint32_t>(vertex_count / 4)).count();
    run_tasks(resources.jobs, tasks, [&](std::uint32_t task) {
        for (const Side& side : sides) {
            const auto row = [&](std::uint64_t t) {
                return static_cast<std::uint32_t>((side.rows + 1) * t / tasks);
            };
            if (row(task) == row(task + 1)) continue;
            for (std::uint32_t first = 0; first <= side.columns; first += simd::block_size) {
                const auto end = std::min<std::uint32_t>(first + simd::block_size, side.columns + 1);
                write_patch(side, extent, first, end, row(task), row(task + 1),
                            streams ? simd::stream : copy_through_cache, box);
            }
        }
        if (streams) simd::finish_streams();
    });
    return box;
}

}  // namespace mordant
