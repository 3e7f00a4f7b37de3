// The half of MeshReader that refuses bad meshes.
#include <algorithm>
#include <limits>

#include "src/base/fail.hpp"
#include "src/base/heap_sort.hpp"
#include "src/base/memory.hpp"
#include "src/base/parallel.hpp"
#include "src/mesh/reader.hpp"

namespace mordant::detail {
namespace {

template <class... Owner>
Result<void> check_positions(const Positions& positions, const Owner&... owner) {
    if (positions.count == 0) return {};
    if (positions.count > std::numeric_limits<std::uint32_t>::max()) {
        return fail(ErrorCode::too_large, owner..., " has ", positions.count,
                    " vertices; the limit is 2^32 - 1");
    }
    if (positions.data == nullptr) {
        return fail(ErrorCode::invalid_argument, "the positions of ", owner..., " are null");
    }
    const std::size_t longest = std::numeric_limits<std::size_t>::max() / 2 / positions.count;
    if (positions.stride >= sizeof(Float3) && positions.stride <= longest) return {};
    return fail(
        ErrorCode::bad_stride, "the stride of ", owner..., " is ", positions.stride, " bytes, ",
        positions.stride < sizeof(Float3) ? "less than the 12 of a position" : "more than memory holds");
}

Result<void> check_indices(const Indices& indices) {
    const bool is_unindexed = indices.width == 0 && indices.data == nullptr;
    if (auto ok = is_unindexed ? Result<void>{} : check_index_width(indices.width); !ok) return ok;
    if (indices.count % 3 != 0) {
        return fail(ErrorCode::partial_triangle, "face ", indices.count / 3, " is partial: ", indices.count,
                    " indices are not a multiple of 3");
    }
    if (indices.count / 3 > max_faces) {
        return fail(ErrorCode::too_large, "the mesh has ", indices.count / 3, " faces; the limit is ",
                    max_faces);
    }
    const auto address = reinterpret_cast<std::uintptr_t>(indices.data);
    if (!is_unindexed && indices.count != 0 && (address == 0 || (address & (indices.width - 1)) != 0)) {
        return fail(ErrorCode::invalid_argument, "the indices are null or misaligned");
    }
    return {};
}

Result<void> check_submesh(const Submesh& submesh, std::size_t number, std::size_t index_count) {
    if (submesh.first_index % 3 != 0 || submesh.index_count % 3 != 0) {
        return fail(ErrorCode::partial_triangle, "submesh ", number, " holds a partial face: it has ",
                    submesh.index_count, " indices from index ", submesh.first_index);
    }
    if (std::uint64_t{submesh.first_index} + submesh.index_count > index_count) {
        return fail(ErrorCode::bad_submeshes, "submesh ", number, " reaches past the ", index_count,
                    " indices");
    }
    if (submesh.transform && !submesh.transform->matrix().allFinite()) {
        return fail(ErrorCode::not_finite, "the transform of submesh ", number, " is not finite");
    }
    return submesh.positions ? check_positions(*submesh.positions, "submesh ", number) : Result<void>{};
}

Result<void> check_cover(std::span<const Group> groups, std::uint32_t face_count) {
    std::uint32_t covered = 0;
    for (std::size_t i = 0; i < groups.size() && groups[i].first_face <= covered; ++i) {
        if (groups[i].first_face < covered) {
            return fail(ErrorCode::bad_submeshes, "submeshes ", groups[i - 1].submesh, " and ",
                        groups[i].submesh, " overlap at face ", groups[i].first_face);
        }
        covered += groups[i].face_count;
    }
    if (covered == face_count) return {};
    return fail(ErrorCode::bad_submeshes, "face ", covered,
                " is in no submesh; pass only the indices that the submeshes cover");
}

}  // namespace

Result<void> check_index_width(std::size_t width) noexcept {
    if (width == 2 || width == 4) return {};
    return fail(ErrorCode::invalid_argument, "the index width is ", width, " bytes, not 2 or 4");
}

Result<MeshReader> MeshReader::open(const MeshView& mesh, const Allocator& allocator) noexcept {
    if (auto ok = detail::check(allocator); !ok) return pass(ok);
    if (mesh.winding > Winding::clockwise) return fail(ErrorCode::invalid_argument, "the winding is unknown");
    if (auto ok = check_indices(mesh.indices); !ok) return pass(ok);
    if (auto ok = check_positions(mesh.positions, "the mesh"); !ok) return pass(ok);
    MeshReader reader(mesh);
    reader.whole_.face_count = static_cast<std::uint32_t>(mesh.indices.count / 3);
    if (mesh.submeshes.empty()) return reader;
    if (auto ok = reader.find_groups(allocator); !ok) return pass(ok);
    return reader;
}

Result<void> MeshReader::find_groups(const Allocator& allocator) noexcept {
    const std::span<const Submesh> submeshes = mesh_->submeshes;
    if (submeshes.size() > max_faces) {
        return fail(ErrorCode::too_large, "the mesh has ", submeshes.size(), " submeshes; the limit is ",
                    max_faces);
    }
    std::size_t count = 0;
    for (std::size_t i = 0; i < submeshes.size(); ++i) {
        if (auto ok = check_submesh(submeshes[i], i, mesh_->indices.count); !ok) return ok;
        if (submeshes[i].index_count != 0) ++count;
    }
    if (!allocate(groups_, count, allocator)) return out_of_memory();

    count = 0;
    for (std::uint32_t i = 0; i < submeshes.size(); ++i) {
        const Submesh& submesh = submeshes[i];
        if (submesh.index_count == 0) continue;
        groups_[count++] = {.first_face = submesh.first_index / 3,
                            .face_count = submesh.index_count / 3,
                            .submesh = i,
                            .base_vertex = submesh.base_vertex,
                            .has_own_vertices = submesh.positions.has_value(),
                            .is_mirrored = submesh.transform && is_mirror(*submesh.transform)};
    }
    quick_sort(groups_, [](const Group& group) { return std::pair{group.first_face, group.submesh}; });
    is_uniform_ = std::ranges::all_of(groups_, [&](const Group& group) {
        return transform(group) == nullptr && group.base_vertex == std::max(groups_[0].base_vertex, 0) &&
               &positions(group) == &positions(groups_[0]);
    });
    return check_cover(groups_, face_count());
}

Result<void> MeshReader::check(const Group& group, std::uint32_t face) const noexcept {
    const Positions& vertices = positions(group);
    const Triangle indices = triangle(face);
    for (const std::uint32_t index : indices) {
        const std::int64_t vertex = std::int64_t{index} + group.base_vertex;
        if (vertex < 0 || std::cmp_greater_equal(vertex, vertices.count)) {
            if (group.base_vertex == 0) {
                return fail(ErrorCode::index_out_of_range, "index ", index, " of face ", face,
                            " is past the ", vertices.count, " vertices");
            }
            return fail(ErrorCode::index_out_of_range, "index ", index, " of face ", face,
                        ", with base vertex ", group.base_vertex, ", is outside the ", vertices.count,
                        " vertices");
        }
        if (!is_finite(position_at(vertices, static_cast<std::size_t>(vertex)))) {
            return fail(ErrorCode::not_finite, "vertex ", vertex, " of face ", face, " is not finite");
        }
    }
    if (transform(group) == nullptr || std::ranges::all_of(corners(group, indices), is_finite)) return {};
    return fail(ErrorCode::overflow, "face ", face, " overflows under the transform of submesh ",
                group.submesh);
}

Bounds MeshReader::bounds_of_area(const Extent& extent) const noexcept {
    // Nearly always, a face that has an area is found at each side.
    const auto is_reached = [&](std::size_t side) {
        constexpr std::uint32_t few = 16;
        const auto end_of = [side](const Bounds& box) {
            return side < 3 ? box.low[side] : box.high[side - 3];
        };
        const std::uint32_t first = extent.blocks[side];
        const std::uint32_t end = first + std::min<std::uint32_t>(simd::block_size, face_count() - first);
        for (std::uint32_t face = first; face < end; ++face) {
            // Inside out, so that only a face can reach a side.
            Bounds box{extent.all.high, extent.all.low};
            if ((face - first) % few == 0 && widen_bounds(face, std::min(few, end - face), box) &&
                end_of(box) != end_of(extent.all)) {
                face += few - 1;
                continue;
            }
            const Group& group = groups()[find_group(groups(), face)];
            const auto [a, b, c] = triangle(face);
            const Corners corners{corner(group, a), corner(group, b), corner(group, c)};
            box = {corners[0], corners[0]};
            for (const Float3& at : corners) include(box, at);
            if (end_of(box) == end_of(extent.all) &&
                to_array(area_normal(corners)) != std::array<double, 3>{})
                return true;
        }
        return false;
    };
    if (std::ranges::all_of(std::array<std::size_t, 6>{0, 1, 2, 3, 4, 5}, is_reached)) return extent.all;

    std::optional<Bounds> bounds;
    for (const Group& group : groups()) {
        for (std::uint32_t face = group.first_face; face < group.first_face + group.face_count; ++face) {
            const auto [a, b, c] = triangle(face);
            const Corners corners{corner(group, a), corner(group, b), corner(group, c)};
            if (to_array(area_normal(corners)) == std::array<double, 3>{}) continue;
            for (const auto& [x, y, z] : corners) {
                const Float3 at{x + 0.0F, y + 0.0F, z + 0.0F};  // Never -0.
                if (!bounds) bounds = {at, at};
                include(*bounds, at);
            }
        }
    }
    return bounds.value_or(extent.all);
}

Result<MeshReader::Extent> MeshReader::check_all(const JobSystem& jobs) const noexcept {
    if (face_count() == 0) return {};
    constexpr float most = std::numeric_limits<float>::max();
    const Chunks chunks(face_count());
    // Those sides of `to` that `more` passes become its.
    const auto widen_to = [](Extent& to, const Extent& more) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (more.all.low[axis] < to.all.low[axis])
                std::tie(to.all.low[axis], to.blocks[axis]) = std::tie(more.all.low[axis], more.blocks[axis]);
            if (more.all.high[axis] > to.all.high[axis])
                std::tie(to.all.high[axis], to.blocks[axis + 3]) =
                    std::tie(more.all.high[axis], more.blocks[axis + 3]);
        }
    };
    std::array<Extent, max_tasks> found;
    std::array<bool, max_tasks> is_good{};
    run_tasks(jobs, chunks.count(), [&](std::uint32_t chunk) {
        Extent extent{{{most, most, most}, {-most, -most, -most}}};
        bool is_good_so_far = true;
        chunks.for_each_block(chunk, [&](std::uint32_t first, std::uint32_t count) {
            Extent block{extent.all, {first, first, first, first, first, first}};
            is_good_so_far = is_good_so_far && widen_bounds(first, count, block.all);
            widen_to(extent, block);
        });
        found[chunk] = extent;
        is_good[chunk] = is_good_so_far;
    });

    Extent whole = found[0];
    for (std::uint32_t chunk = 0; chunk < chunks.count(); ++chunk) {
        for (std::uint32_t face = chunks.start(chunk); !is_good[chunk] && face < chunks.start(chunk + 1);
             ++face) {
            if (auto ok = check(groups()[find_group(groups(), face)], face); !ok) return pass(ok);
        }
        widen_to(whole, found[chunk]);
    }
    // Which of two zeros is the lower depends on the processor.
    for (Float3* end : {&whole.all.low, &whole.all.high})
        *end = {(*end)[0] + 0.0F, (*end)[1] + 0.0F, (*end)[2] + 0.0F};
    return whole;
}

}  // namespace mordant::detail
