#include "src/catalog/shader_ranks.hpp"

#include "src/catalog/data.hpp"
#include "src/catalog/group_index.hpp"
#include "src/mesh/reader.hpp"

namespace mordant {

using namespace detail;

namespace {

/// Visits the vertex and rank of each corner of a group's faces.
void for_each_corner_of(const Baked& baked, const Group& group, const auto& visit) {
    // In slot order where that is at hand, since the triangles lie in it.
    const bool is_whole = baked.group_count == 1;
    const std::uint32_t* slots = baked.group_slots.empty() ? baked.slots.data() : baked.group_slots.data();
    for (std::uint32_t i = group.first_face; i < group.first_face + group.face_count; ++i) {
        const std::uint32_t slot = is_whole ? i : slots[i];
        const float rank = shader_rank(baked, slot);
        for (const std::uint32_t index : baked.triangles[slot])
            visit(MeshReader::vertex_of(group, index), rank);
    }
}

}  // namespace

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
    const Baked& baked = data_->baked;
    if (!submesh && face_count() != 0 && std::ranges::all_of(baked.groups, &Group::has_own_vertices)) {
        return fail(ErrorCode::invalid_argument, "every submesh brings its own vertices, so name one");
    }
    const Group* named = submesh ? group_of_submesh(baked, *submesh) : nullptr;
    const bool is_shared = !submesh || (named != nullptr && !named->has_own_vertices);
    const std::span<const Group> readers =
        is_shared ? std::span<const Group>{baked.groups} : std::span{named, named != nullptr ? 1U : 0U};
    const auto for_each_corner = [&](const auto& visit) {
        for (const Group& group : readers) {
            if (!is_shared || !group.has_own_vertices) for_each_corner_of(baked, group, visit);
        }
    };
    std::uint64_t needed = 0;
    for_each_corner([&](std::uint64_t vertex, float /*rank*/) { needed = std::max(needed, vertex + 1); });
    if (auto ok = check_rank_room(out, needed); !ok) return ok;
    std::ranges::fill(out, shader_never);
    for_each_corner([&](std::size_t vertex, float rank) { out[vertex] = std::min(out[vertex], rank); });
    return {};
}

}  // namespace mordant
