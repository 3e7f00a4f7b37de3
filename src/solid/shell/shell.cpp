#include "src/solid/shell/shell.hpp"

#include "src/base/key_map.hpp"
#include "src/mesh/weld.hpp"

namespace mordant::detail {

bool read_shell(const MeshReader& mesh, std::span<const std::uint32_t> kept_submeshes, Shell& shell,
                Array<SubmeshFrame>& frames, const Allocator& allocator) noexcept {
    Buffer<Triangle> knots;
    Array<Role> roles;
    if (!allocate(knots, mesh.face_count(), allocator) ||
        !roles.assign(mesh.submesh_count(), Role::outer, allocator) ||
        !frames.assign(mesh.submesh_count(), {}, allocator) ||
        !shell.faces.assign(mesh.face_count(), {}, allocator))
        return false;
    const auto knot_count = mesh.face_count() == 0 ? 0 : weld(mesh, 0, knots, allocator);
    if (!knot_count || !shell.points.assign(*knot_count, {}, allocator)) return false;
    for (const std::uint32_t submesh : kept_submeshes) roles[submesh] = Role::skin;
    shell.source_faces = mesh.face_count();

    for (std::size_t i = 0; i < mesh.view().submeshes.size(); ++i)
        frames[i].transform = mesh.view().submeshes[i].transform;

    KeyMap wedge_numbers;  // Counted from 1. No two submeshes share any.
    for (const Group& group : mesh.groups()) {
        SubmeshFrame& frame = frames[group.submesh];
        wedge_numbers.clear();
        for (std::uint32_t number = group.first_face; number < group.first_face + group.face_count;
             ++number) {
            if (!wedge_numbers.reserve(3, allocator) || !shell.wedges.reserve_more(3, allocator))
                return false;
            const Triangle triangle = mesh.triangle(number);
            ShellFace& face = shell.faces[number];
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::uint32_t vertex = MeshReader::vertex_of(group, triangle[corner]);
                std::uint32_t& wedge = wedge_numbers[vertex_key(group.submesh, vertex)];
                if (wedge == 0) {
                    const auto [x, y, z] = mesh.corner(group, triangle[corner]);
                    shell.points[knots[number][corner]] = {x + 0.0F, y + 0.0F, z + 0.0F};  // Never -0.
                    shell.wedges.push_back({group.submesh, vertex, knots[number][corner]});
                    wedge = shell.wedges.count();
                    frame.last_vertex = std::max(frame.last_vertex.value_or(0), vertex);
                }
                face.wedges[corner] = wedge - 1;
            }
            face.role = roles[group.submesh];
            if ((mesh.view().winding == Winding::clockwise) != group.is_mirrored)
                std::swap(face.wedges[1], face.wedges[2]);
        }
    }
    shell.source_wedges = shell.wedges.count();
    return true;
}

}  // namespace mordant::detail
