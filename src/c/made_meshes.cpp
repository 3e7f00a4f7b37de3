// Boxes and refined meshes.
#include "src/c/call.hpp"

using namespace mordant;
using namespace mordant::c;

namespace {

struct Refined {
    RefinedMesh mesh;
    Buffer<std::byte> submeshes;  ///< As C has them, at the caller's own stride.
};

const BoxMesh* box_of(const mordant_box* box) {
    return reinterpret_cast<const BoxMesh*>(box);
}

const RefinedMesh& mesh_of(const mordant_refined* refined) {
    return reinterpret_cast<const Refined*>(refined)->mesh;
}

mordant_positions to_c(const Positions& positions) {
    return {positions.data, positions.count, positions.stride};
}

void put(const MeshView& mesh, const void* submeshes, mordant_mesh& out) {
    const mordant_mesh whole{out.struct_size,
                             to_c(mesh.positions),
                             mesh.indices.data,
                             mesh.indices.count,
                             static_cast<uint32_t>(mesh.indices.width),
                             static_cast<uint32_t>(mesh.winding),
                             static_cast<const mordant_submesh*>(submeshes),
                             mesh.submeshes.size()};
    put_sized(whole, &out, whole.struct_size);
}

bool convert_submeshes(Refined& refined, std::size_t stride, const Allocator& allocator) {
    const std::span<const Submesh> submeshes = refined.mesh.view().submeshes;
    if (!allocate(refined.submeshes, std::uint64_t{submeshes.size()} * stride, allocator)) return false;
    for (std::size_t i = 0; const Submesh& submesh : submeshes) {
        const mordant_submesh whole{stride,
                                    submesh.first_index,
                                    submesh.index_count,
                                    submesh.base_vertex,
                                    to_c(submesh.positions.value_or(Positions{})),
                                    submesh.transform ? submesh.transform->data() : nullptr};
        put_sized(whole, &refined.submeshes[stride * i++], stride);
    }
    return true;
}

}  // namespace

mordant_status mordant_make_box(const float* size, const int32_t* subdivisions,
                                const mordant_resources* resources, mordant_box** out, mordant_mesh* view,
                                mordant_error* error) {
    Call call(error, resources);
    call.need(size, "size");
    call.need(subdivisions, "subdivisions");
    call.need(static_cast<void*>(out), "out");
    call.read(view, "view");
    return call.run([&]() -> Result<void> {
        auto box = make_box({size[0], size[1], size[2]}, {subdivisions[0], subdivisions[1], subdivisions[2]},
                            call.resources());
        if (!box) return pass(box);
        return create<BoxMesh>(out, call.resources().allocator, std::move(*box)).map([&] {
            put(box_of(*out)->view(), nullptr, *view);
        });
    });
}

void mordant_box_destroy(mordant_box* box) {
    destroy(reinterpret_cast<BoxMesh*>(box));
}

const float* mordant_box_normals(const mordant_box* box) {
    return box == nullptr ? nullptr : box_of(box)->normals.data()->data();
}

const float* mordant_box_uvs(const mordant_box* box) {
    return box == nullptr ? nullptr : box_of(box)->uvs.data()->data();
}

mordant_status mordant_refine(const mordant_mesh* mesh, double max_edge, const mordant_resources* resources,
                              mordant_refined** out, mordant_mesh* view, mordant_error* error) {
    Call call(error, resources);
    call.need(static_cast<void*>(out), "out");
    const MeshView source = call.mesh(mesh);
    call.read(view, "view");
    return call.run([&]() -> Result<void> {
        auto finer = refine(source, max_edge, call.resources());
        if (!finer) return pass(finer);
        const Allocator& allocator = call.resources().allocator;
        Refined refined{std::move(*finer), {}};
        if (!convert_submeshes(refined, source.submeshes.empty() ? 0 : mesh->submeshes->struct_size,
                               allocator))
            return out_of_memory();
        const void* submeshes = refined.submeshes.data();
        return create<Refined>(out, allocator, std::move(refined)).map([&] {
            put(mesh_of(*out).view(), submeshes, *view);
        });
    });
}

void mordant_refined_destroy(mordant_refined* refined) {
    destroy(reinterpret_cast<Refined*>(refined));
}

const uint32_t* mordant_refined_source_faces(const mordant_refined* refined) {
    return refined == nullptr ? nullptr : mesh_of(refined).source_faces().data();
}

size_t mordant_refined_new_vertices(const mordant_refined* refined, uint32_t submesh,
                                    const mordant_new_vertex** out) {
    return lend(refined == nullptr ? std::span<const NewVertex>{}
                                   : mesh_of(refined).new_vertices(to_submesh(submesh)),
                out);
}
