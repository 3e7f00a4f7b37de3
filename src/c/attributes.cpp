// Vertex attributes and skins.
#include "src/c/call.hpp"

using namespace mordant;
using namespace mordant::c;

mordant_status mordant_interpolate(const mordant_new_vertex* new_vertices, size_t new_count, void* values,
                                   size_t vertex_count, size_t stride, size_t components,
                                   mordant_error* error) {
    Call call(error);
    const auto vertices = call.array<const NewVertex>(new_vertices, new_count, "new_vertices");
    return call.run([&] { return interpolate(vertices, {values, vertex_count, stride, components}); });
}

mordant_status mordant_merge_skin_weights(const mordant_new_vertex* new_vertices, size_t new_count,
                                          uint16_t* joints, float* weights, size_t vertex_count,
                                          uint32_t influences, mordant_error* error) {
    Call call(error);
    const size_t count = influence_count(vertex_count, influences);
    const auto vertices = call.array<const NewVertex>(new_vertices, new_count, "new_vertices");
    const auto all_joints = call.array<uint16_t>(joints, count, "joints");
    const auto all_weights = call.array<float>(weights, count, "weights");
    return call.run([&] { return merge_skin_weights(vertices, all_joints, all_weights, influences); });
}

mordant_status mordant_pose_face(const mordant_mesh* mesh, uint32_t face, const mordant_pose* pose,
                                 float* centroid, float* normal, mordant_error* error) {
    static_assert(sizeof(Transform) == 12 * sizeof(float));
    Call call(error);
    call.need(centroid, "centroid");
    call.need(normal, "normal");
    const MeshView view = call.mesh_around(mesh, face);
    const mordant_pose given = call.read(pose, "pose");
    const size_t count = influence_count(given.vertex_count, given.influences);
    const Pose now{call.array<const uint16_t>(given.joints, count, "joints"),
                   call.array<const float>(given.weights, count, "weights"),
                   call.array<const Transform>(given.matrices, given.matrix_count, "matrices"),
                   given.influences};
    return call.run([&] {
        return pose_face(view, face, now).map([&](const Face& posed) {
            std::ranges::copy(posed.centroid, centroid);
            std::ranges::copy(posed.normal, normal);
        });
    });
}
