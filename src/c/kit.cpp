#include "src/c/solids.hpp"

using namespace mordant;
using namespace mordant::c;

namespace {

Kit* kit_of(mordant_kit* kit) {
    return reinterpret_cast<Kit*>(kit);
}

const Kit* kit_of(const mordant_kit* kit) {
    return reinterpret_cast<const Kit*>(kit);
}

mordant_surface_id pack(SurfaceId id) {
    return std::uint64_t{id.generation} << 32U | id.index;
}

SurfaceId unpack(mordant_surface_id id) {
    return {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32U)};
}

}  // namespace

mordant_status mordant_kit_create(const mordant_resources* resources, mordant_kit** out,
                                  mordant_error* error) {
    Call call(error, resources);
    call.need(static_cast<void*>(out), "out");
    return call.run([&] {
        return create<Kit>(out, call.resources().allocator, KitOptions{.resources = call.resources()});
    });
}

void mordant_kit_destroy(mordant_kit* kit) {
    destroy(kit_of(kit));
}

mordant_status mordant_kit_add(mordant_kit* kit, const mordant_catalog* catalog, mordant_surface_id* out,
                               mordant_error* error) {
    Call call(error);
    call.need(kit, "kit");
    call.need(catalog, "catalog");
    call.need(out, "out");
    return call.run(
        [&] { return kit_of(kit)->add(share(catalog)).map([&](SurfaceId id) { *out = pack(id); }); });
}

mordant_status mordant_kit_add_carving(mordant_kit* kit, mordant_carving* carving, mordant_surface_id* out,
                                       mordant_error* error) {
    Call call(error);
    call.need(kit, "kit");
    call.need(carving, "carving");
    call.need(out, "out");
    return call.run(
        [&] { return kit_of(kit)->add(held(carving).carving).map([&](SurfaceId id) { *out = pack(id); }); });
}

mordant_status mordant_kit_add_flipbook(mordant_kit* kit, const mordant_flipbook* book,
                                        mordant_surface_id* out, mordant_error* error) {
    Call call(error);
    call.need(kit, "kit");
    call.need(book, "book");
    call.need(out, "out");
    return call.run(
        [&] { return kit_of(kit)->add(share(book)).map([&](SurfaceId id) { *out = pack(id); }); });
}

void mordant_kit_destroy_surface(mordant_kit* kit, mordant_surface_id surface) {
    if (kit != nullptr) kit_of(kit)->destroy(unpack(surface));
}

mordant_status mordant_kit_play(mordant_kit* kit, mordant_surface_id surface, double duration,
                                const mordant_play_options* options, mordant_error* error) {
    Call call(error);
    call.need(kit, "kit");
    const auto given = options == nullptr ? mordant_play_options{} : call.read(options, "options");
    return call.run([&] {
        return kit_of(kit)->play(
            unpack(surface), duration,
            {given.reverse != 0, given.from_current != 0, to_enum<Easing>(given.easing)});
    });
}

mordant_status mordant_kit_set_progress(mordant_kit* kit, mordant_surface_id surface, double progress,
                                        mordant_change* change, mordant_error* error) {
    Call call(error);
    call.need(kit, "kit");
    return call.run([&] { return put(kit_of(kit)->set_progress(unpack(surface), progress), change); });
}

mordant_status mordant_kit_set_gone_count(mordant_kit* kit, mordant_surface_id surface, uint32_t count,
                                          mordant_change* change, mordant_error* error) {
    Call call(error);
    call.need(kit, "kit");
    return call.run([&] { return put(kit_of(kit)->set_gone_count(unpack(surface), count), change); });
}

mordant_status mordant_kit_set_catalog(mordant_kit* kit, mordant_surface_id surface,
                                       const mordant_catalog* catalog, mordant_error* error) {
    Call call(error);
    call.need(kit, "kit");
    call.need(catalog, "catalog");
    return call.run([&] { return kit_of(kit)->set_catalog(unpack(surface), share(catalog)); });
}

mordant_status mordant_kit_restore(mordant_kit* kit, mordant_surface_id surface, mordant_change* change,
                                   mordant_error* error) {
    Call call(error);
    call.need(kit, "kit");
    return call.run([&] { return put(kit_of(kit)->restore(unpack(surface)), change); });
}

mordant_status mordant_kit_step(mordant_kit* kit, double dt, mordant_error* error) {
    Call call(error);
    call.need(kit, "kit");
    return call.run([&] { return kit_of(kit)->step(dt); });
}

uint32_t mordant_kit_events(const mordant_kit* kit, mordant_step_event* out, uint32_t room,
                            size_t event_size) {
    if (kit == nullptr) return 0;
    const std::span<const StepEvent> events = kit_of(kit)->events();
    for (std::size_t i = 0; out != nullptr && i < std::min<std::size_t>(room, events.size()); ++i) {
        mordant_step_event event{pack(events[i].surface), {}, events[i].is_done ? 1U : 0U};
        put(events[i].change, &event.change);
        put_sized(event, reinterpret_cast<std::byte*>(out) + i * event_size, event_size);
    }
    return static_cast<uint32_t>(events.size());
}

double mordant_kit_progress(const mordant_kit* kit, mordant_surface_id surface) {
    return kit == nullptr ? -1 : kit_of(kit)->progress(unpack(surface)).value_or(-1);
}

const mordant_surface* mordant_kit_find(const mordant_kit* kit, mordant_surface_id surface) {
    return kit == nullptr ? nullptr
                          : reinterpret_cast<const mordant_surface*>(kit_of(kit)->find(unpack(surface)));
}

uint32_t mordant_kit_is_playing(const mordant_kit* kit, mordant_surface_id surface) {
    return kit != nullptr && kit_of(kit)->is_playing(unpack(surface)) ? 1 : 0;
}
