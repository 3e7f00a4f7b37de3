#include "src/catalog/shader_ranks.hpp"

#include "src/catalog/data.hpp"
#include "src/mesh/reader.hpp"

namespace mordant {

using namespace detail;

Result<void> Catalog::write_face_ranks(std::span<float> out) const noexcept {
    if (auto ok = check_rank_room(out, face_count()); !ok) return ok;
    for (std::uint32_t face = 0; face < data_->baked.face_count; ++face)
        out[face] = shader_rank(data_->baked, data_->baked.slots[face]);
    return {};
}

Result<void> Catalog::write_vertex_ranks(std::span<float> out,
                                         std::optional<std::uint32_t> submesh) const noexcept {
    if (submesh && *submesh >= submesh_count()) {
        return fail(ErrorCode::invalid_argument, "submesh ", *submesh, " is past the ", submesh_count(),
                    " submeshes");
    }
    const auto named =
        std::ranges::find(data_->baked.groups, submesh.value_or(submesh_count()), &Group::submesh);
    if (!submesh && face_count() != 0 && std::ranges::all_of(data_->baked.groups, &Group::has_own_vertices)) {
        return fail(ErrorCode::invalid_argument, "every submesh brings its own vertices, so name one");
    }
    const auto reads_buffer = [&](const Group& group) {
        if (!submesh) return !group.has_own_vertices;
        return named != data_->baked.groups.end() &&
               (named->has_own_vertices ? &group == &*named : !group.has_own_vertices);
    };
    const auto for_each_corner = [&](const auto& visit) {
        for (const Group& group : data_->baked.groups) {
            if (!reads_buffer(group)) continue;
            for (std::uint32_t i = 0; i < group.face_count; ++i) {
                const std::uint32_t slot = data_->baked.slots[group.first_face + i];
                const float rank = shader_rank(data_->baked, slot);
                for (const std::uint32_t index : data_->baked.triangles[slot])
                    visit(MeshReader::vertex_of(group, index), rank);
            }
        }
    };
    std::size_t needed = 0;
    for_each_corner([&](std::size_t vertex, float /*rank*/) { needed = std::max(needed, vertex + 1); });
    if (auto ok = check_rank_room(out, needed); !ok) return ok;
    std::ranges::fill(out, shader_never);
    for_each_corner([&](std::size_t vertex, float rank) { out[vertex] = std::min(out[vertex], rank); });
    return {};
}

}  // namespace mordant
