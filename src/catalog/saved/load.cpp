// Loading is copying, and then checking the copy.
#include <algorithm>

#include "src/base/float_mode.hpp"
#include "src/base/parallel.hpp"
#include "src/catalog/access.hpp"
#include "src/catalog/group_index.hpp"
#include "src/catalog/saved/format.hpp"
#include "src/catalog/saved/soundness.hpp"
#include "src/mesh/reader.hpp"

namespace mordant {

using namespace detail;

namespace {

Failure unsound(const char* part) {
    return damaged(catalog_format, "its ", part, " are impossible");
}

Layout layout_of(const SavedHead& head) {
    if (head.has(SavedHead::stepped)) return Layout::stepped;
    return head.has(SavedHead::banded) ? Layout::banded : Layout::sorted;
}

Recipe recipe_of(const SavedHead& head) {
    return {.face_count = head.face_count,
            .erodible_count = head.erodible_count,
            .submesh_count = head.submesh_count,
            .group_count = head.group_count,
            .layout = layout_of(head),
            .pace = head.has(SavedHead::area_pace) ? Pace::area : Pace::faces,
            .has_resistance = head.has(SavedHead::resistance),
            .has_anchors = head.has(SavedHead::anchors),
            .is_lean = head.has(SavedHead::lean),
            .noise = {head.seed, head.noise_scale, head.noise_offset, head.through, head.octaves}};
}

/// `at` follows the head, whose sizes are known to fit the file.
Result<void> copy_body(const SavedHead& head, const std::byte* at, CatalogData& data,
                       const Resources& resources) {
    if (!allocate(data.falls.pieces, head.piece_count, resources.allocator) ||
        !allocate(data.falls.unreached, head.unreached_count, resources.allocator)) {
        return out_of_memory();
    }
    const auto read_all = [&](auto& values) {
        const auto bytes = std::as_writable_bytes(std::span{values});
        parallel_copy(resources.jobs, std::exchange(at, at + bytes.size()), bytes);
    };
    data.baked.knot_count = head.knot_count;
    for (Group& group : data.baked.groups) {
        const auto saved = read_value<SavedGroup>(at);
        if (saved.has_own_vertices > 1) return unsound("submeshes");
        group = {saved.first_face, saved.face_count, saved.submesh, saved.base_vertex,
                 saved.has_own_vertices == 1};
    }
    for_each_saved_column(head, [&](auto member, std::uint32_t /*count*/) { read_all(data.baked.*member); });
    read_all(data.falls.pieces);
    read_all(data.falls.unreached);
    return {};
}

/// Index by index, since a fingerprint could be forged.
bool is_of_mesh(const Baked& baked, const MeshReader& mesh, const JobSystem& jobs) {
    const auto run_of = [](const Group& group) {
        return std::tuple{group.face_count, group.submesh, group.base_vertex};
    };
    return baked.submesh_count == mesh.submesh_count() &&
           std::ranges::equal(baked.groups, mesh.groups(), {}, run_of, run_of) &&
           parallel_all_of(jobs, baked.face_count, [&](std::uint32_t slot) {
               return baked.triangles[slot] == mesh.triangle(baked.faces[slot]);
           });
}

}  // namespace

Result<Catalog> Catalog::load(std::span<const std::byte> bytes, const Resources& resources) noexcept {
    const DefaultFloatMode mode;
    if (auto ok = check(resources.allocator); !ok) return pass(ok);
    auto file = unseal(bytes, catalog_format, resources.jobs);
    if (!file) return pass(file);
    if (file->body.size() < sizeof(SavedHead)) return unsound("sizes");
    const std::byte* at = file->body.data();
    const auto head = read_value<SavedHead>(at);
    if (head.flags > SavedHead::known_flags || (head.has(SavedHead::banded) && head.has(SavedHead::stepped)))
        return unsound("options");
    const Recipe recipe = recipe_of(head);
    if (const char* part = find_unsound(recipe)) return unsound(part);
    // So no file makes this allocate much more than its own size.
    if (body_size(head) != file->body.size()) return unsound("sizes");

    auto catalog = CatalogData::create(recipe, resources.allocator);
    if (!catalog) return catalog;
    CatalogData& data = Access::data(*catalog);
    if (auto ok = copy_body(head, at, data, resources); !ok) return pass(ok);
    if (const char* part = find_unsound(data, resources.jobs)) return unsound(part);
    if (auto ok = index_groups(data.baked, resources); !ok) return pass(ok);
    if (!has_distinct_submeshes(data.baked)) return unsound("submeshes");
    return catalog;
}

Result<Catalog> Catalog::load_for(const MeshView& mesh, std::span<const std::byte> bytes,
                                  const Resources& resources) noexcept {
    auto reader = MeshReader::open(mesh, resources.allocator);
    if (!reader) return pass(reader);
    auto catalog = load(bytes, resources);
    if (!catalog || is_of_mesh(Access::baked(*catalog), *reader, resources.jobs)) return catalog;
    return fail(ErrorCode::invalid_argument,
                "the saved catalog is of another mesh: its indices or submeshes differ");
}

}  // namespace mordant
