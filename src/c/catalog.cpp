#include <functional>

#include "src/c/call.hpp"
#include "src/catalog/saved/save.hpp"
#include "src/mesh/reader.hpp"

using namespace mordant;
using namespace mordant::c;

namespace {

Result<void> hand_over(Result<Catalog> catalog, mordant_catalog** out) {
    return std::move(catalog).map(
        [&](const Catalog& made) { *out = mordant_catalog_retain(handle_of(made)); });
}

Result<Change> change_in(const CatalogData& data, const mordant_change& change) {
    if (std::uint64_t{change.first_slot} + change.count > data.baked.face_count)
        return fail(ErrorCode::invalid_argument, "the change reaches past the ", data.baked.face_count,
                    " faces");
    return Access::change_of_slots(data, change.first_slot, change.count, change.is_knit != 0);
}

/// Runs `body` on a span of indices of the caller's width.
template <class Body>
mordant_status with_indices(Call& call, void* data, size_t count, uint32_t width, const Body& body) {
    const auto run = [&](auto indices) { return call.run([&] { return body(indices); }); };
    if (auto ok = check_index_width(width); !ok) call.refuse(pass(ok));
    return width == 2 ? run(call.array<std::uint16_t>(data, count, "indices"))
                      : run(call.array<std::uint32_t>(data, count, "indices"));
}

template <class Body>
mordant_status with_ranks(const mordant_catalog* catalog, float* out, size_t count, mordant_error* error,
                          const Body& body) {
    Call call(error);
    call.need(catalog, "catalog");
    const auto ranks = call.array<float>(out, count, "out");
    return call.run([&] { return std::invoke(body, share(catalog), ranks); });
}

template <class Twin, class T>
const Twin* column(const mordant_catalog* catalog, Column<T> Baked::* member) {
    if (catalog == nullptr) return nullptr;
    const Baked& baked = data_of(catalog)->baked;
    const Column<T>& values = baked.*member;
    return baked.is_lean && values.empty() ? nullptr : reinterpret_cast<const Twin*>(values.data());
}

}  // namespace

mordant_status mordant_catalog_build(const mordant_mesh* mesh, const mordant_pattern* pattern,
                                     const mordant_catalog_options* options,
                                     const mordant_resources* resources, mordant_catalog** out,
                                     mordant_error* error) {
    Call call(error, resources);
    call.need(static_cast<void*>(out), "out");
    const MeshView view = call.mesh(mesh);
    const Pattern rule = call.pattern(pattern);
    const auto given = options == nullptr ? mordant_catalog_options{} : call.read(options, "options");
    const CatalogOptions chosen{
        .scores = call.array<const double>(given.scores, given.score_count, "scores"),
        .resistance = call.array<const float>(given.resistance, given.resistance_count, "resistance"),
        .anchors = call.array<const std::uint32_t>(given.anchors, given.anchor_count, "anchors"),
        .pace = to_enum<Pace>(given.pace),
        .layout = to_enum<Layout>(given.layout),
        .resources = call.resources(),
        .lean = given.lean != 0,
        .contact_distance = given.contact_distance};
    return call.run([&] { return hand_over(Catalog::build(view, rule, chosen), out); });
}

mordant_status mordant_catalog_hit(const mordant_catalog* catalog, uint32_t gone_count,
                                   const mordant_source* impacts, size_t impact_count,
                                   const mordant_hit_options* options, const mordant_resources* resources,
                                   mordant_catalog** out, mordant_error* error) {
    Call call(error, resources);
    call.need(catalog, "catalog");
    call.need(static_cast<void*>(out), "out");
    const std::span<const Source> sources = call.sources(impacts, impact_count);
    HitOptions chosen{.resources = call.resources()};
    if (const double spread = options == nullptr ? 0 : call.read(options, "options").spread; spread != 0)
        chosen.spread = spread;
    return call.run([&] { return hand_over(share(catalog).hit(gone_count, sources, chosen), out); });
}

mordant_catalog* mordant_catalog_retain(const mordant_catalog* catalog) {
    if (catalog != nullptr) data_of(catalog)->owners.fetch_add(1, std::memory_order_relaxed);
    return const_cast<mordant_catalog*>(catalog);
}

void mordant_catalog_release(mordant_catalog* catalog) {
    if (catalog != nullptr) Access::adopt(data_of(catalog));
}

size_t mordant_catalog_saved_size(const mordant_catalog* catalog) {
    return catalog == nullptr ? 0 : saved_size(*data_of(catalog));
}

mordant_status mordant_catalog_save(const mordant_catalog* catalog, void* out, size_t room,
                                    const mordant_resources* resources, mordant_error* error) {
    Call call(error, resources);
    call.need(catalog, "catalog");
    const auto bytes = call.array<std::byte>(out, room, "out");
    return call.run([&]() -> Result<void> {
        const std::size_t size = saved_size(*data_of(catalog));
        if (room < size)
            return fail(ErrorCode::invalid_argument, "the buffer holds ", room, " bytes, and needs ", size);
        write_saved(*data_of(catalog), bytes.first(size), call.resources().jobs);
        return {};
    });
}

mordant_status mordant_catalog_load(const void* bytes, size_t size, const mordant_mesh* mesh,
                                    const mordant_resources* resources, mordant_catalog** out,
                                    mordant_error* error) {
    Call call(error, resources);
    call.need(static_cast<void*>(out), "out");
    const auto file = call.array<const std::byte>(bytes, size, "bytes");
    const MeshView view = mesh == nullptr ? MeshView{} : call.mesh(mesh);
    return call.run([&] {
        return hand_over(mesh == nullptr ? Catalog::load(file, call.resources())
                                         : Catalog::load_for(view, file, call.resources()),
                         out);
    });
}

mordant_status mordant_mesh_fingerprint(const mordant_mesh* mesh, const mordant_resources* resources,
                                        uint64_t* out, mordant_error* error) {
    Call call(error, resources);
    call.need(out, "out");
    const MeshView view = call.mesh(mesh);
    return call.run(
        [&] { return fingerprint(view, call.resources()).map([&](std::uint64_t hash) { *out = hash; }); });
}

uint64_t mordant_catalog_fingerprint(const mordant_catalog* catalog) {
    return catalog == nullptr ? 0 : share(catalog).fingerprint();
}

uint32_t mordant_catalog_face_count(const mordant_catalog* catalog) {
    return catalog == nullptr ? 0 : data_of(catalog)->baked.face_count;
}

uint32_t mordant_catalog_submesh_count(const mordant_catalog* catalog) {
    return catalog == nullptr ? 0 : data_of(catalog)->baked.submesh_count;
}

uint32_t mordant_catalog_index_count(const mordant_catalog* catalog) {
    return catalog == nullptr ? 0 : share(catalog).index_count();
}

uint32_t mordant_catalog_submesh_of(const mordant_catalog* catalog, uint32_t face) {
    return catalog == nullptr ? 0 : data_of(catalog)->baked.submesh_of(face);
}

double mordant_catalog_rank(const mordant_catalog* catalog, uint32_t face) {
    return catalog == nullptr ? std::numeric_limits<double>::quiet_NaN()
                              : data_of(catalog)->baked.rank_of_face(face);
}

const uint32_t* mordant_catalog_faces(const mordant_catalog* catalog) {
    return column<uint32_t>(catalog, &Baked::faces);
}

const uint32_t* mordant_catalog_triangles(const mordant_catalog* catalog) {
    return column<uint32_t>(catalog, &Baked::triangles);
}

const float* mordant_catalog_centroids(const mordant_catalog* catalog) {
    return column<float>(catalog, &Baked::centroids);
}

const float* mordant_catalog_normals(const mordant_catalog* catalog) {
    return column<float>(catalog, &Baked::normals);
}

const uint32_t* mordant_catalog_slots(const mordant_catalog* catalog) {
    return column<uint32_t>(catalog, &Baked::slots);
}

uint32_t mordant_catalog_pieces(const mordant_catalog* catalog, const mordant_change* change,
                                const mordant_piece** out) {
    std::span<const Piece> pieces;
    if (catalog != nullptr) pieces = data_of(catalog)->falls.pieces;
    if (catalog != nullptr && change != nullptr)
        pieces = change_in(*data_of(catalog), *change).value_or(Change{}).pieces();
    return static_cast<uint32_t>(lend(pieces, out));
}

uint32_t mordant_catalog_unreached_faces(const mordant_catalog* catalog, const uint32_t** out) {
    return static_cast<uint32_t>(
        lend(catalog == nullptr ? std::span<const uint32_t>{} : share(catalog).unreached_faces(), out));
}

mordant_status mordant_catalog_write_indices(const mordant_catalog* catalog, void* out, size_t count,
                                             uint32_t index_width, mordant_error* error) {
    Call call(error);
    call.need(catalog, "catalog");
    return with_indices(call, out, count, index_width,
                        [&](auto indices) { return share(catalog).write_indices(indices); });
}

mordant_status mordant_catalog_write_face_ranks(const mordant_catalog* catalog, float* out, size_t count,
                                                mordant_error* error) {
    return with_ranks(catalog, out, count, error, &Catalog::write_face_ranks);
}

mordant_status mordant_catalog_write_primitive_ranks(const mordant_catalog* catalog, float* out, size_t count,
                                                     mordant_error* error) {
    return with_ranks(catalog, out, count, error, &Catalog::write_primitive_ranks);
}

mordant_status mordant_catalog_write_vertex_ranks(const mordant_catalog* catalog, uint32_t submesh,
                                                  float* out, size_t count, mordant_error* error) {
    return with_ranks(catalog, out, count, error, [&](const Catalog& shared, std::span<float> ranks) {
        return shared.write_vertex_ranks(ranks, to_submesh(submesh));
    });
}

mordant_status mordant_patch_indices(const mordant_catalog* catalog, const mordant_change* change,
                                     void* indices, size_t count, uint32_t index_width,
                                     mordant_index_range* dirty, size_t room, size_t* dirty_count,
                                     mordant_error* error) {
    Call call(error);
    call.need(catalog, "catalog");
    call.need(change, "change");
    if (room != 0) call.need(dirty_count, "dirty_count");
    const auto ranges = call.array<IndexRange>(dirty, room, "dirty");
    return with_indices(call, indices, count, index_width, [&](auto buffer) {
        return change_in(*data_of(catalog), *change)
            .and_then([&](const Change& faces) { return patch_indices(faces, buffer, ranges); })
            .map([&](std::span<IndexRange> filled) {
                if (dirty_count != nullptr) *dirty_count = filled.size();
            });
    });
}
