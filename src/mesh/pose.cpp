// One face of a skinned mesh, as it stands now.
#include <algorithm>

#include "mordant/skin.hpp"
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/mesh/influences.hpp"
#include "src/mesh/reader.hpp"

namespace mordant {

using namespace detail;

namespace {

Result<Transform> blend_matrices(const Pose& pose, std::size_t vertex, const Submesh& submesh) {
    if (vertex >= pose.joints.size() / pose.influences)
        return fail(ErrorCode::index_out_of_range, "vertex ", vertex, " is past the skin's weights");
    if (std::ranges::all_of(pose.weights.subspan(vertex * pose.influences, pose.influences),
                            [](float weight) { return weight == 0; }))
        return submesh.transform.value_or(Transform::Identity());
    Transform blend;
    const std::span sums{blend.data(), 12};
    std::ranges::fill(sums, 0.0F);
    for (std::size_t i = vertex * pose.influences; i < (vertex + 1) * pose.influences; ++i) {
        if (pose.weights[i] == 0) continue;
        if (pose.joints[i] >= pose.matrices.size()) {
            return fail(ErrorCode::index_out_of_range, "joint ", pose.joints[i], " of vertex ", vertex,
                        " is past the ", pose.matrices.size(), " matrices");
        }
        for (std::size_t j = 0; j < sums.size(); ++j)
            sums[j] += pose.weights[i] * pose.matrices[pose.joints[i]].data()[j];
    }
    return blend;
}

}  // namespace

Result<Face> pose_face(const MeshView& mesh, std::uint32_t face, const Pose& pose) noexcept {
    const DefaultFloatMode mode;
    if (auto ok = check_skin(pose.joints.size(), pose.weights.size(), pose.influences); !ok) return pass(ok);
    if (face >= mesh.indices.count / 3)
        return fail(ErrorCode::index_out_of_range, "face ", face, " is past the ", mesh.indices.count / 3,
                    " faces");
    const std::size_t owner =
        find_submesh(mesh.submeshes.size(), face, [&](std::size_t i) -> auto& { return mesh.submeshes[i]; });
    if (owner == mesh.submeshes.size() && !mesh.submeshes.empty())
        return fail(ErrorCode::bad_submeshes, "face ", face, " is in no submesh");
    static const Submesh whole;
    const Submesh& submesh = mesh.submeshes.empty() ? whole : mesh.submeshes[owner];

    // Without submeshes, opening a mesh checks its buffers and allocates nothing.
    const MeshView plain{.positions = submesh.positions.value_or(mesh.positions), .indices = mesh.indices};
    auto reader = MeshReader::open(plain, {});
    if (!reader) return pass(reader);
    const Group group{.base_vertex = submesh.base_vertex};
    if (auto ok = reader->check(group, face); !ok) return pass(ok);

    Corners corners;
    int mirrored = 0;
    for (std::size_t i = 0; const std::uint32_t index : reader->triangle(face)) {
        auto blend = blend_matrices(pose, MeshReader::vertex_of(group, index), submesh);
        if (!blend) return pass(blend);
        corners[i++] = transformed(*blend, reader->corner(group, index));
        mirrored += is_mirror(*blend) ? 1 : 0;
    }
    if (!std::ranges::all_of(corners, is_finite))
        return fail(ErrorCode::not_finite, "face ", face, " is not finite in this pose");
    const double side = (mirrored > 1) == (mesh.winding == Winding::clockwise) ? 1 : -1;
    const Vector centroid = (widen(corners[0]) + widen(corners[1]) + widen(corners[2])) * (1.0 / 3);
    return Face{face, to_eigen(narrow(centroid)), to_eigen(narrow(normalized(area_normal(corners)) * side))};
}

}  // namespace mordant
