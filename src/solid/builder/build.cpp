// Checks what a solid is built from, and runs the stages.
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/hash.hpp"
#include "src/solid/access.hpp"
#include "src/solid/builder/stages.hpp"
#include "src/solid/load/weigh.hpp"

namespace mordant {
namespace detail {
namespace {

Result<void> check_solid_options(const SolidOptions& options, const MeshReader& mesh) {
    if (mesh.face_count() > max_solid_faces) {
        return fail(ErrorCode::too_large, "the mesh has ", mesh.face_count(), " faces, and a solid takes ",
                    max_solid_faces, " at most");
    }
    if (!std::isfinite(options.cell)) return fail(ErrorCode::not_finite, "the cell is not finite");
    if (options.cell < 0) return fail(ErrorCode::invalid_argument, "the cell is negative: ", options.cell);
    for (const std::uint32_t submesh : options.kept_submeshes) {
        if (submesh < mesh.submesh_count()) continue;
        return fail(ErrorCode::index_out_of_range, "kept submesh ", submesh, " is not among the mesh's ",
                    mesh.submesh_count());
    }
    for (const PartChoice& choice : options.choices) {
        if (choice.face >= mesh.face_count()) {
            return fail(ErrorCode::index_out_of_range, "a choice names face ", choice.face,
                        ", but the mesh has ", mesh.face_count());
        }
        if (chosen_kind(choice) > SolidPart::Kind::sheet)
            return fail(ErrorCode::invalid_argument, "the kind chosen for face ", choice.face, " is unknown");
    }
    for (const std::uint32_t face : options.anchors) {
        if (face < mesh.face_count()) continue;
        return fail(ErrorCode::index_out_of_range, "anchor face ", face, " is not among the mesh's ",
                    mesh.face_count());
    }
    for (Eigen::Index axis = 0; options.anchor_box && axis < 3; ++axis) {
        if (!(options.anchor_box->min()[axis] <= options.anchor_box->max()[axis]))
            return fail(ErrorCode::invalid_argument, "the anchor box is empty, or not a number");
    }
    return check_matter(options, mesh.submesh_count());
}

/// Snapshots store these, so they go by what the caller gave, and never by what the solid made of it.
bool hash_inputs(const Shell& shell, const SolidOptions& options, SolidData& solid) {
    Array<std::uint8_t> marks;
    if (!marks.assign(shell.source_faces, 0, options.resources.allocator)) return false;
    for (const PartChoice& choice : options.choices) {
        if (const auto kind = chosen_kind(choice))
            marks[choice.face] = static_cast<std::uint8_t>(4 * (static_cast<unsigned>(*kind) + 1));
    }
    for (std::uint32_t number = 0; number < shell.source_faces; ++number) {
        const ShellFace& face = shell.faces[number];
        const Corners corners = shell.corners(face);
        solid.mesh_hash = hash_values(std::span{corners}, solid.mesh_hash);
        if (face.is_anchor) marks[number] |= 1U;
        if (is_kept(face.role)) marks[number] |= 2U;
    }
    solid.options_hash = hash_values(std::span{marks}, 0);
    if (shell.anchor_box)
        solid.options_hash = hash_values(std::span{&*shell.anchor_box, 1}, solid.options_hash);
    return true;
}

/// A face with no area that reaches beyond all others becomes a point, which the lattice need not reach.
void collapse_strays(const Bounds& bounds, Shell& shell) {
    const auto is_within = [&](std::uint32_t wedge) {
        return squared_distance(bounds, shell.point(shell.wedges[wedge].knot)) == 0;
    };
    for (ShellFace& face : shell.faces) {
        if (!shell.is_collapsed(face) && !std::ranges::all_of(face.wedges, is_within))
            face.wedges.fill(face.wedges[0]);
    }
}

bool has_anchor_in_box(const Shell& shell, double cell) {
    return std::ranges::any_of(shell.faces, [&](const ShellFace& face) {
        return face.is_anchor && shell.reaches_anchor_box(bounds_of(shell.corners(face)), cell);
    });
}

Result<void> build_solid(const MeshReader& mesh, const SolidOptions& options, SolidData& solid) {
    const Allocator& allocator = solid.allocator();
    const JobSystem& jobs = options.resources.jobs;
    auto bounds = mesh.check_all(jobs);
    if (!bounds) return pass(bounds);
    solid.bounds_with_strays = bounds->all;
    solid.bounds = mesh.bounds_of_area(*bounds);
    solid.winding = mesh.view().winding;

    Shell& shell = solid.shell;
    if (!read_shell(mesh, options.kept_submeshes, shell, solid.frames, allocator)) return out_of_memory();
    for (const std::uint32_t face : options.anchors) shell.faces[face].is_anchor = true;
    if (options.anchor_box && options.anchors.empty()) {
        for (ShellFace& face : shell.faces) face.is_anchor = true;
    }
    if (options.anchor_box)
        shell.anchor_box = {to_float3(options.anchor_box->min()), to_float3(options.anchor_box->max())};
    if (!hash_inputs(shell, options, solid)) return out_of_memory();
    collapse_strays(solid.bounds, shell);
    for (const SubmeshFrame& frame : solid.frames)
        solid.last_vertex = std::max(solid.last_vertex, frame.last_vertex);
    if (auto ok = mend_shell(shell, options.choices, solid, jobs); !ok) return ok;

    solid.has_fixed_faces = !std::ranges::all_of(shell.faces, erodes, &ShellFace::role);

    if (auto ok = fit_lattice(solid, options.cell, jobs); !ok) return ok;
    if (shell.anchor_box && !has_anchor_in_box(shell, solid.lattice.cell))
        return fail(ErrorCode::invalid_argument, options.anchors.empty()
                                                     ? "no face reaches the anchor box"
                                                     : "no anchor face reaches the anchor box");
    solid.has_anchors = (options.anchor_box || !options.anchors.empty()) && has_any_hold(solid);
    if (!assign_matter(options, solid)) return out_of_memory();
    if (solid.lattice.cell != 0 &&
        (!number_seams(shell, allocator, jobs) || !bundle_faces(solid, jobs) ||
         !measure_bodies(solid, jobs) ||
         (solid.has_anchors && (!solid.map.count_steps(allocator) || !tie_bodies(solid, jobs)))))
        return out_of_memory();
    const auto trim = [&](auto&... arrays) { return (arrays.trim(allocator) && ...); };
    if (!trim(shell.wedges, shell.faces, solid.parts, solid.turned, solid.bundles, solid.rest,
              solid.vertex_bodies))
        return out_of_memory();
    return weigh_solid(solid, options);
}

}  // namespace
}  // namespace detail

Result<Solid> Solid::build(const MeshView& mesh, const SolidOptions& options) noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    const Allocator& allocator = options.resources.allocator;
    if (auto ok = check(allocator); !ok) return pass(ok);
    auto reader = MeshReader::open(mesh, allocator);
    if (!reader) return pass(reader);
    if (auto ok = check_solid_options(options, *reader); !ok) return pass(ok);

    Buffer<std::byte> memory;
    if (!allocate(memory, sizeof(SolidData), allocator)) return out_of_memory();
    auto* data = new (memory.data()) SolidData(allocator);
    data->memory = std::move(memory);
    Result<Solid> solid = SolidAccess::adopt(data);
    if (auto ok = build_solid(*reader, options, *data); !ok) return pass(ok);
    return solid;
}

}  // namespace mordant
