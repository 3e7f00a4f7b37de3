#include "src/c/solids.hpp"
#include "src/solid/carving/state.hpp"

using namespace mordant;
using namespace mordant::c;

namespace {

/// Takes the bytes from `file`, if it has any, and leaves them there unless it writes them.
Result<void> save_through(Buffer<std::byte>& file, const Carving& carving, void* out, size_t room,
                          size_t& size) {
    if (file.empty()) {
        auto saved = carving.save();
        if (!saved) return pass(saved);
        file = std::move(*saved);
    }
    if (out != nullptr && room < file.size())
        return fail(ErrorCode::invalid_argument, "the buffer has room for ", room, " bytes, not ",
                    file.size());
    size = file.size();
    if (out != nullptr) std::ranges::copy(std::exchange(file, {}), static_cast<std::byte*>(out));
    return {};
}

Result<void> put_hit(Result<std::optional<SolidHit>> found, mordant_solid_hit* out) {
    return std::move(found).map([&](const std::optional<SolidHit>& hit) {
        const SolidHit at = hit.value_or(SolidHit{});
        mordant_solid_hit value{0, hit ? 1U : 0U, {}, {}, at.distance, at.submesh, 0};
        std::ranges::copy(at.position, value.position);
        std::ranges::copy(at.normal, value.normal);
        fill(out, value);
    });
}

void put_update(mordant_carving* carving, const Update& update, bool is_posed, mordant_update* out) {
    to_change(carving);
    held(carving).update = update;
    held(carving).placed = {};
    held(carving).is_posed = is_posed;
    const Embers embers = update.embers();
    fill(out, {0, update.tiles().data(), static_cast<uint32_t>(update.tiles().size()),
               static_cast<uint32_t>(update.debris().size()), to_c(embers.points), embers.faces.data(),
               embers.area});
}

/// `out` is null, or has one for each, all of the first one's size.
Result<void> update_these(std::span<mordant_carving* const> all, const UpdateOptions& options,
                          mordant_update* out) {
    const auto report = [&](std::size_t i, const Update& update) {
        mordant_update* own = out;
        if (out != nullptr) {
            own = reinterpret_cast<mordant_update*>(reinterpret_cast<std::byte*>(out) + i * out->struct_size);
            own->struct_size = out->struct_size;
        }
        put_update(all[i], update, !options.pose.skins.empty(), own);
    };
    return update_many(
        {all.size(), [&](std::size_t i) -> CarvingState& { return SolidAccess::state(held(all[i]).carving); },
         [&](std::size_t /*i*/) { return options; }, report});
}

mordant_status restore_with(decltype(Carving::load) restore, const mordant_solid* solid, const void* bytes,
                            size_t size, const mordant_resources* resources, mordant_carving** out,
                            mordant_error* error) {
    Call call(error, resources);
    call.need(solid, "solid");
    call.need(static_cast<void*>(out), "out");
    const auto file = call.array<const std::byte>(bytes, size, "bytes");
    return call.run([&] {
        return hand_over(restore(share(solid), file, call.resources()), call.resources().allocator, out);
    });
}

}  // namespace

mordant_status mordant_carving_create(const mordant_solid* solid, const mordant_pattern* pattern,
                                      const mordant_carving_options* options,
                                      const mordant_resources* resources, mordant_carving** out,
                                      mordant_error* error) {
    Call call(error, resources);
    call.need(solid, "solid");
    call.need(static_cast<void*>(out), "out");
    const Pattern rule = call.pattern(pattern);
    const mordant_carving_options given = call.read_optional(options, "options");
    return call.run([&] {
        return hand_over(
            Carving::create(share(solid), rule,
                            {given.through_material != 0, call.resources(), given.is_loose != 0}),
            call.resources().allocator, out);
    });
}

void mordant_carving_destroy(mordant_carving* carving) {
    destroy(reinterpret_cast<CarvingHandle*>(carving));
}

mordant_status mordant_carving_set_pattern(mordant_carving* carving, const mordant_pattern* pattern,
                                           uint32_t through_material, mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    const Pattern rule = call.pattern(pattern);
    return call.run([&] { return to_change(carving).set_pattern(rule, through_material != 0); });
}

mordant_status mordant_carving_set_progress(mordant_carving* carving, double progress, mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    return call.run([&] { return to_change(carving).set_progress(progress); });
}

mordant_status mordant_carving_update(mordant_carving* carving, const mordant_update_options* options,
                                      mordant_update* out, mordant_error* error) {
    return mordant_carving_update_posed(carving, options, nullptr, out, error);
}

mordant_status mordant_carving_update_posed(mordant_carving* carving, const mordant_update_options* options,
                                            const mordant_solid_pose* pose, mordant_update* out,
                                            mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    const mordant_update_options given = call.read_optional(options, "options");
    call.read_optional(out, "out");
    SkinReader skins;
    const SolidPose now = skins.pose(call, pose);
    return call.run(
        [&] { return update_these({&carving, 1}, {given.crumb_volume, given.max_embers, now}, out); });
}

mordant_status mordant_carving_update_all(mordant_carving* const* carvings, size_t count,
                                          const mordant_update_options* options, mordant_update* out,
                                          mordant_error* error) {
    Call call(error);
    if (count != 0) call.need(static_cast<const void*>(carvings), "carvings");
    const std::span all{carvings, call.is_good() ? count : 0};
    const mordant_update_options given = call.read_optional(options, "options");
    for (std::size_t i = 0; i < all.size(); ++i) {
        call.need(all[i], "a carving");
        if (out != nullptr) call.read(out, "out", i);
    }
    return call.run([&] { return update_these(all, {given.crumb_volume, given.max_embers}, out); });
}

size_t mordant_carving_changed_tiles(const mordant_carving* carving, const uint32_t** out) {
    return lend(carving == nullptr ? std::span<const uint32_t>{} : held(carving).update.changed_tiles(), out);
}

size_t mordant_carving_changed_submeshes(const mordant_carving* carving, const uint32_t** out) {
    return lend(carving == nullptr ? std::span<const uint32_t>{} : held(carving).update.submeshes(), out);
}

const mordant_solid* mordant_carving_solid(const mordant_carving* carving) {
    return carving == nullptr ? nullptr : handle_of(&SolidAccess::data(held(carving).carving.solid()));
}

double mordant_carving_progress(const mordant_carving* carving) {
    return carving == nullptr ? 0 : held(carving).carving.progress();
}

uint32_t mordant_carving_draws_source(const mordant_carving* carving) {
    return carving != nullptr && held(carving).carving.draws_source() ? 1 : 0;
}

uint32_t mordant_carving_draws_source_submesh(const mordant_carving* carving, uint32_t submesh) {
    return carving != nullptr && held(carving).carving.draws_source(submesh) ? 1 : 0;
}

uint32_t mordant_carving_is_collapsing(const mordant_carving* carving) {
    return carving != nullptr && held(carving).carving.is_collapsing() ? 1 : 0;
}

double mordant_carving_strain_at(const mordant_carving* carving, const float* point) {
    return carving == nullptr || point == nullptr ? 0 : held(carving).carving.strain_at(point_at(point));
}

double mordant_carving_greatest_strain(const mordant_carving* carving, float* position) {
    const Strain strain = carving == nullptr ? Strain{} : held(carving).carving.greatest_strain();
    if (position != nullptr) std::ranges::copy(strain.position, position);
    return strain.value;
}

double mordant_carving_volume(const mordant_carving* carving) {
    return carving == nullptr ? 0 : held(carving).carving.volume();
}

uint64_t mordant_carving_hash(const mordant_carving* carving) {
    return carving == nullptr ? 0 : held(carving).carving.hash();
}

size_t mordant_carving_memory(const mordant_carving* carving) {
    return carving == nullptr ? 0 : held(carving).carving.memory();
}

uint32_t mordant_carving_contains(const mordant_carving* carving, const float* point) {
    return carving != nullptr && point != nullptr && held(carving).carving.contains(point_at(point)) ? 1 : 0;
}

mordant_status mordant_carving_raycast(const mordant_carving* carving, const float* from,
                                       const float* direction, float reach, const mordant_solid_pose* pose,
                                       mordant_solid_hit* out, mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    call.need(from, "from");
    call.need(direction, "direction");
    call.read(out, "out");
    SkinReader skins;
    const SolidPose now = skins.pose(call, pose);
    return call.run([&] {
        return put_hit(held(carving).carving.raycast({point_at(from), point_at(direction), reach}, now), out);
    });
}

mordant_status mordant_carving_nearest(const mordant_carving* carving, const float* point,
                                       const mordant_solid_pose* pose, mordant_solid_hit* out,
                                       mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    call.need(point, "point");
    call.read(out, "out");
    SkinReader skins;
    const SolidPose now = skins.pose(call, pose);
    return call.run([&] { return put_hit(held(carving).carving.nearest(point_at(point), now), out); });
}

mordant_status mordant_carving_save(const mordant_carving* carving, void* out, size_t room, size_t* size,
                                    mordant_error* error) {
    Call call(error);
    call.need(carving, "carving");
    call.need(size, "size");
    return call.run([&] {
        CarvingHandle& handle = held(carving);
        Buffer<std::byte> own;
        if (handle.is_saving.test_and_set(std::memory_order_acquire))
            return save_through(own, handle.carving, out, room, *size);
        if (std::exchange(handle.snapshot_progress, handle.carving.progress()) != handle.carving.progress())
            handle.snapshot = {};
        Result<void> saved = save_through(handle.snapshot, handle.carving, out, room, *size);
        handle.is_saving.clear(std::memory_order_release);
        return saved;
    });
}

mordant_status mordant_carving_load(const mordant_solid* solid, const void* bytes, size_t size,
                                    const mordant_resources* resources, mordant_carving** out,
                                    mordant_error* error) {
    return restore_with(Carving::load, solid, bytes, size, resources, out, error);
}

mordant_status mordant_carving_adapt(const mordant_solid* solid, const void* bytes, size_t size,
                                     const mordant_resources* resources, mordant_carving** out,
                                     mordant_error* error) {
    return restore_with(Carving::adapt, solid, bytes, size, resources, out, error);
}
