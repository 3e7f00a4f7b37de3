#include "src/c/call.hpp"

using namespace mordant;
using namespace mordant::c;

namespace {

uint32_t copy_ranges(const DrawRanges& ranges, mordant_draw_range* out, uint32_t room) {
    uint32_t count = 0;
    for (const DrawRange range : ranges) {
        if (out != nullptr && count < room)
            out[count] = {range.first_index, range.index_count, range.submesh, range.base_vertex};
        ++count;
    }
    return count;
}

}  // namespace

mordant_status mordant_surface_create(const mordant_catalog* catalog, const mordant_resources* resources,
                                      mordant_surface** out, mordant_error* error) {
    Call call(error, resources);
    call.need(catalog, "catalog");
    call.need(static_cast<void*>(out), "out");
    return call.run([&] { return create<Surface>(out, call.resources().allocator, share(catalog)); });
}

void mordant_surface_destroy(mordant_surface* surface) {
    destroy(surface_of(surface));
}

mordant_status mordant_surface_set_progress(mordant_surface* surface, double progress, mordant_change* change,
                                            mordant_error* error) {
    Call call(error);
    call.need(surface, "surface");
    return call.run([&] { return put(surface_of(surface)->set_progress(progress), change); });
}

mordant_status mordant_surface_set_gone_count(mordant_surface* surface, uint32_t count,
                                              mordant_change* change, mordant_error* error) {
    Call call(error);
    call.need(surface, "surface");
    return call.run([&] { return put(surface_of(surface)->set_gone_count(count), change); });
}

mordant_status mordant_set_progress(mordant_surface* const* surfaces, const double* progress, size_t count,
                                    mordant_change* changes, mordant_error* error) {
    Call call(error);
    const auto values = call.array<const double>(progress, count, "progress");
    for (size_t i = 0; i < values.size(); ++i)
        call.need(surfaces == nullptr ? nullptr : surfaces[i], "one of the surfaces");
    return call.run([&] {
        return check_progress(values).map([&] {
            for (size_t i = 0; i < count; ++i)
                put(Access::move_to(*surface_of(surfaces[i]), std::clamp(values[i], 0.0, 1.0)),
                    changes == nullptr ? nullptr : changes + i);
        });
    });
}

mordant_status mordant_surface_set_catalog(mordant_surface* surface, const mordant_catalog* catalog,
                                           mordant_error* error) {
    Call call(error);
    call.need(surface, "surface");
    call.need(catalog, "catalog");
    return call.run([&] { return surface_of(surface)->set_catalog(share(catalog)); });
}

const mordant_catalog* mordant_surface_catalog(const mordant_surface* surface) {
    return surface == nullptr ? nullptr : handle_of(surface_of(surface)->catalog());
}

double mordant_surface_progress(const mordant_surface* surface) {
    return surface == nullptr ? 0 : surface_of(surface)->progress();
}

uint32_t mordant_surface_gone_count(const mordant_surface* surface) {
    return surface == nullptr ? 0 : surface_of(surface)->gone_count();
}

uint32_t mordant_surface_is_whole(const mordant_surface* surface) {
    return surface == nullptr || surface_of(surface)->is_whole() ? 1 : 0;
}

uint32_t mordant_surface_is_present(const mordant_surface* surface, uint32_t face) {
    return surface != nullptr && surface_of(surface)->is_present(face) ? 1 : 0;
}

uint32_t mordant_surface_draw_ranges(const mordant_surface* surface, mordant_draw_range* out, uint32_t room) {
    return surface == nullptr ? 0 : copy_ranges(surface_of(surface)->draw_ranges(), out, room);
}

uint32_t mordant_surface_edge_ranges(const mordant_surface* surface, double width, mordant_draw_range* out,
                                     uint32_t room) {
    return surface == nullptr ? 0 : copy_ranges(surface_of(surface)->edge_ranges(width), out, room);
}

uint32_t mordant_catalog_draw_ranges(const mordant_catalog* catalog, uint32_t first_slot, uint32_t count,
                                     mordant_draw_range* out, uint32_t room) {
    return catalog == nullptr ? 0 : copy_ranges(share(catalog).draw_ranges(first_slot, count), out, room);
}
