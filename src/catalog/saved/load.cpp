// Loading is copying, and then checking the copy.
#include <algorithm>
#include <array>
#include <atomic>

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

Result<SavedHead> read_head(std::span<const std::byte> body) {
    if (body.size() < sizeof(SavedHead)) return unsound("sizes");
    const std::byte* at = body.data();
    const auto head = read_value<SavedHead>(at);
    if (head.flags > SavedHead::known_flags || (head.has(SavedHead::banded) && head.has(SavedHead::stepped)))
        return unsound("options");
    if (const char* part = find_unsound(recipe_of(head))) return unsound(part);
    // So no file makes this allocate much more than its own size.
    if (body_size(head) != body.size()) return unsound("sizes");
    return head;
}

/// A stretch of the body that is copied as it lies.
struct Section {
    std::size_t offset = 0;
    std::span<std::byte> out;
    const char* points = nullptr;  ///< Their name, if it holds points. Those must be finite.
    std::atomic<bool> is_sound = true;

    void copy_from(std::size_t chunk_offset, std::span<const std::byte> chunk) {
        const std::size_t first = std::max(offset, chunk_offset);
        const std::size_t end = std::min(offset + out.size(), chunk_offset + chunk.size());
        if (first >= end) return;
        std::memcpy(&out[first - offset], &chunk[first - chunk_offset], end - first);
        if (points == nullptr) return;
        std::uint32_t wrong = 0;
        for (const float value :
             std::span{reinterpret_cast<const float*>(&out[first - offset]), (end - first) / sizeof(float)})
            wrong |= std::isfinite(value) ? 0U : 1U;
        if (wrong != 0) is_sound = false;
    }
};

/// One pass over the file sums, copies and checks its largest columns, since memory is what limits it.
Result<void> copy_columns(const Unsealed& file, const SavedHead& head, CatalogData& data,
                          const JobSystem& jobs) {
    std::array<Section, saved_column_count + 2> sections;
    Section* next = sections.data();
    std::size_t offset = sizeof head + head.group_count * sizeof(SavedGroup);
    const auto add = [&](auto& values) {
        const void* const column = &values;
        if (column == &data.baked.centroids) next->points = "centroids";
        if (column == &data.baked.normals) next->points = "normals";
        next->offset = offset;
        next->out = std::as_writable_bytes(std::span{values});
        offset += next++->out.size();
    };
    for_each_saved_column(head, [&](auto member, std::uint32_t /*count*/) { add(data.baked.*member); });
    add(data.falls.pieces);
    add(data.falls.unreached);
    const auto read = [&](std::size_t chunk_offset, std::span<const std::byte> chunk) {
        for (Section& section : sections) section.copy_from(chunk_offset, chunk);
    };
    if (auto ok = verify(file, catalog_format, jobs, read); !ok) return ok;
    for (const Section& section : sections) {
        if (!section.is_sound) return unsound(section.points);
    }
    return {};
}

Result<void> copy_body(const Unsealed& file, const SavedHead& head, CatalogData& data,
                       const Resources& resources) {
    if (!allocate(data.falls.pieces, head.piece_count, resources.allocator) ||
        !allocate(data.falls.unreached, head.unreached_count, resources.allocator)) {
        return out_of_memory();
    }
    if (auto ok = copy_columns(file, head, data, resources.jobs); !ok) return ok;
    data.baked.knot_count = head.knot_count;
    const std::byte* at = file.body.data() + sizeof head;
    for (Group& group : data.baked.groups) {
        const auto saved = read_value<SavedGroup>(at);
        if (saved.has_own_vertices > 1) return unsound("submeshes");
        group = {saved.first_face, saved.face_count, saved.submesh, saved.base_vertex,
                 saved.has_own_vertices == 1};
    }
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
    auto file = open_envelope(bytes, catalog_format);
    if (!file) return pass(file);
    auto head = read_head(file->body);
    if (!head) {
        auto intact = unseal(bytes, catalog_format, resources.jobs);  // Damage is the better explanation.
        return intact ? pass(head) : pass(intact);
    }

    auto catalog = CatalogData::create(recipe_of(*head), resources.allocator);
    if (!catalog) return catalog;
    CatalogData& data = Access::data(*catalog);
    if (auto ok = copy_body(*file, *head, data, resources); !ok) return pass(ok);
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
