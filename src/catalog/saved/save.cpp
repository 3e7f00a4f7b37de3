#include "src/catalog/saved/save.hpp"

#include "src/base/parallel.hpp"
#include "src/catalog/saved/format.hpp"

namespace mordant {

using namespace detail;

namespace {

SavedHead head_of(const CatalogData& data) {
    const Baked& baked = data.baked;
    const auto flag = [](bool is_set, std::uint32_t bit) { return is_set ? bit : 0; };
    return {.face_count = baked.face_count,
            .erodible_count = baked.erodible_count,
            .submesh_count = baked.submesh_count,
            .group_count = baked.group_count,
            .knot_count = baked.knot_count,
            .piece_count = static_cast<std::uint32_t>(data.falls.pieces.size()),
            .unreached_count = static_cast<std::uint32_t>(data.falls.unreached.size()),
            .flags = flag(baked.layout == Layout::banded, SavedHead::banded) |
                     flag(baked.layout == Layout::stepped, SavedHead::stepped) |
                     flag(baked.pace == Pace::area, SavedHead::area_pace) |
                     flag(baked.has_resistance, SavedHead::resistance) |
                     flag(baked.has_anchors, SavedHead::anchors) | flag(baked.is_lean, SavedHead::lean),
            .seed = baked.noise.seed,
            .noise_scale = baked.noise.scale,
            .noise_offset = baked.noise.offset,
            .through = baked.noise.through,
            .octaves = baked.noise.octaves};
}

}  // namespace

// It fits, since a file is hardly larger than the catalog that it is written from.
std::size_t detail::saved_size(const CatalogData& data) noexcept {
    return static_cast<std::size_t>(envelope_size + body_size(head_of(data)));
}

void detail::write_saved(const CatalogData& data, std::span<std::byte> file, const JobSystem& jobs) noexcept {
    const SavedHead head = head_of(data);
    std::byte* at = &file[envelope_size];
    const auto write_all = [&](const auto& values) {
        const auto bytes = std::as_bytes(std::span{values});
        parallel_copy(jobs, bytes.data(), std::span{std::exchange(at, at + bytes.size()), bytes.size()});
    };
    write_value(at, head);
    for (const Group& group : data.baked.groups) {
        write_value(at, SavedGroup{group.first_face, group.face_count, group.submesh, group.base_vertex,
                                   group.has_own_vertices ? 1U : 0U});
    }
    for_each_saved_column(head, [&](auto member, std::uint32_t /*count*/) { write_all(data.baked.*member); });
    write_all(data.falls.pieces);
    write_all(data.falls.unreached);
    seal(file, catalog_format, jobs);
}

Result<Buffer<std::byte>> Catalog::save(const Resources& resources) const noexcept {
    if (auto ok = check(resources.allocator); !ok) return pass(ok);
    Buffer<std::byte> file;
    if (!allocate(file, saved_size(*data_), resources.allocator)) return out_of_memory();
    write_saved(*data_, file, resources.jobs);
    return file;
}

}  // namespace mordant
