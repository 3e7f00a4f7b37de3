// Brushes, slices and shatters, at rest and in a pose.
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/damage/brush.hpp"
#include "src/solid/damage/posed.hpp"
#include "src/solid/posing.hpp"
#include "src/solid/saved/setup.hpp"

namespace mordant {
namespace detail {
namespace {

using EditKind = CutHead::Kind;

/// What the caller asked for: with a brush, or else with a blade.
struct Request {
    EditKind kind;
    const Brush* brush = nullptr;
    const Blade* blade = nullptr;
    std::uint32_t shards = 0;

    const Only& only() const { return brush != nullptr ? brush->only : blade->only; }
    bool is_limited() const { return !only().parts.empty() || !only().submeshes.empty(); }
    float strength() const { return kind <= EditKind::heal ? brush->strength : 1; }
    bool does_nothing() const {
        return blade != nullptr ? blade->radius == 0 : is_empty(*brush) || strength() == 0;
    }

    Form form(const Lattice& frame, const Pattern& pattern, bool is_jagged) const {
        if (blade != nullptr) return {frame, *blade};
        Brush used = *brush;
        if (kind == EditKind::shatter) used.roughness = 0;
        Form form(frame, pattern, used);
        if (kind == EditKind::shatter) form.make_brittle();
        if (kind == EditKind::shatter && is_jagged) form.make_jagged();
        return form;
    }
};

Result<void> check_room_for_cut(const CarvingState& state) {
    if (state.cuts.size() < max_cuts) return {};
    return fail(ErrorCode::too_large, "there are already ", max_cuts,
                " slices and shatters since the last update");
}

Result<void> check_request(const CarvingState& state, const Request& request) {
    if (auto ok = request.blade != nullptr ? detail::check(*request.blade) : detail::check(*request.brush);
        !ok)
        return ok;
    const SolidData& solid = state.data();
    for (const std::uint32_t part : request.only().parts) {
        if (part >= solid.parts.size())
            return fail(ErrorCode::index_out_of_range, "part ", part, " is not among the solid's ",
                        solid.parts.size());
    }
    for (const std::uint32_t submesh : request.only().submeshes) {
        if (submesh >= solid.frames.size())
            return fail(ErrorCode::index_out_of_range, "submesh ", submesh, " is not among the mesh's ",
                        solid.frames.size());
    }
    if (request.kind == EditKind::shatter && request.shards == 0)
        return fail(ErrorCode::invalid_argument, "a shatter needs at least one shard");
    if (request.shards > max_shards)
        return fail(ErrorCode::too_large, request.shards, " shards are more than the limit of ", max_shards);
    return request.kind >= EditKind::slice ? check_room_for_cut(state) : Result<void>{};
}

/// Into the workshop's `bodies`. Returns false when there is no memory.
bool list_bodies(const SolidData& solid, const Only& only, Workshop& shop) {
    const auto add = [&](std::uint32_t face) {
        const std::uint32_t body = solid.shell.faces[face].body;
        return (!shop.bodies.empty() && shop.bodies.back() == body) ||
               shop.bodies.append(body, shop.allocator);
    };
    shop.bodies.clear();
    bool ok = std::ranges::all_of(only.parts,
                                  [&](std::uint32_t part) { return add(solid.parts[part].first_face); });
    for (const std::uint32_t submesh : only.submeshes) {
        for (const Bundle& bundle : std::ranges::equal_range(solid.bundles, submesh, {}, &Bundle::submesh))
            ok = ok && std::ranges::all_of(bundle.faces.of(solid.bundled_faces), add);
    }
    make_unique(shop.bodies);
    return ok;
}

Result<void> use_stroke(CarvingState& state, const Stroke& stroke, bool heals, Workshop& shop) {
    shop.pending.start(state.damage);
    if (!heals)
        return carve_damage(state.data(), stroke, state.jobs(), shop).and_then([&] {
            return keep_edit(state, shop);
        });
    // What is damaged is listed, where that is less than the brush might reach.
    const std::size_t damaged = state.damage.keys().size() + state.shown.damage.keys().size();
    if (damaged == 0) return {};
    if (!stroke.list_bricks(shop.keys, damaged, shop.allocator)) return out_of_memory();
    if (shop.keys.size() > damaged) {
        shop.keys.clear();
        if (!state.damage.list_keys(shop.keys, shop.allocator)) return out_of_memory();
    }
    return heal_damage(state.data(), stroke, state.damage, state.jobs(), shop).and_then([&] {
        return keep_edit(state, shop);
    });
}

Result<void> edit_at_rest(CarvingState& state, const Request& request) {
    const DefaultFloatMode mode;
    const SolidData& solid = state.data();
    if (auto ok = check_request(state, request); !ok || request.does_nothing() || solid.map.count() == 0)
        return ok;
    const Loan shop(solid);
    if (!shop || !list_bodies(solid, request.only(), *shop)) return out_of_memory();
    Form form = request.form(solid.lattice, state.pattern, false);
    const Stroke stroke(solid, state.map(), form, request.strength());
    if (request.kind == EditKind::shatter && !stroke.covers_all()) form.make_jagged();
    const auto is_far = [&](std::uint32_t body) { return !stroke.may_reach_body(body); };
    if (request.kind != EditKind::heal)
        shop->bodies.resize(shop->bodies.size() - std::ranges::remove_if(shop->bodies, is_far).size());
    if (request.is_limited() && shop->bodies.empty()) return {};
    if (request.kind <= EditKind::heal)
        return use_stroke(state, stroke, request.kind == EditKind::heal, *shop);

    CutHead head{request.kind, request.shards};
    if (request.kind == EditKind::shatter)
        head.middle = narrow(solid.lattice.in_mesh(form.middle(solid.lattice.in_cells(solid.centre()))));
    auto cut = Owned<Cut>::make(state.allocator(), head, state.allocator());
    if (!cut) return out_of_memory();
    shop->pending.start(cut->stencil);
    if (auto ok = carve_damage(solid, stroke, state.jobs(), *shop); !ok) return ok;
    if (!cut->stencil.absorb(shop->pending.damage)) return out_of_memory();
    return use_cut(state, std::move(cut));
}

/// It goes by way of the bytes, so that it does just what a peer will.
Result<Buffer<std::byte>> edit_in_pose(CarvingState& state, const Request& request, const SolidPose& pose) {
    const DefaultFloatMode mode;
    const SolidData& solid = state.data();
    if (auto ok = check_request(state, request).and_then([&] { return check_matrices(pose); }); !ok)
        return pass(ok);
    Cut cut({request.kind, request.shards, request.strength()}, state.allocator());
    if (!request.does_nothing() && solid.map.count() != 0) {
        const Loan shop(solid);
        if (!shop || !list_bodies(solid, request.only(), *shop)) return out_of_memory();
        const auto make_form = [&](const Lattice& frame) { return request.form(frame, state.pattern, true); };
        if (!request.is_limited() || !shop->bodies.empty()) {
            if (auto ok = measure_in_pose(state.subject(state.damage), pose, make_form, *shop, cut); !ok)
                return pass(ok);
        }
    }
    auto bytes = save_edit(state, cut);
    if (!bytes) return bytes;
    if (auto ok = apply_edit(state, *bytes); !ok) return pass(ok);
    return bytes;
}

}  // namespace

Result<void> keep_edit(CarvingState& state, Workshop& shop) noexcept {
    Damage& edit = shop.pending.damage;
    if ((state.extent && !state.extent->limit(edit)) || !state.damage.absorb(edit)) return out_of_memory();
    return {};
}

Result<void> use_cut(CarvingState& state, Owned<Cut> cut) noexcept {
    if (cut->stencil.keys().empty()) return {};
    if (cut->head.kind >= EditKind::slice) {
        const std::uint64_t hash = cut->hash(state.cuts_hash);
        if (auto ok = check_room_for_cut(state); !ok) return ok;
        if (!state.cuts.append(std::move(cut), state.allocator())) return out_of_memory();
        state.cuts_hash = hash;
        return {};
    }
    const Loan shop(state.data());
    if (!shop) return out_of_memory();
    shop->bodies.clear();
    for (const std::uint32_t key : cut->stencil.keys()) {
        if (!cut->stencil.list_bodies(key, shop->bodies, shop->allocator)) return out_of_memory();
    }
    make_unique(shop->bodies);
    return use_stroke(state, {state.data(), state.map(), *cut}, cut->head.kind == EditKind::heal, *shop);
}

}  // namespace detail

using detail::EditKind;

Result<void> Carving::carve(const Brush& brush) noexcept {
    return detail::edit_at_rest(*state_, {EditKind::carve, &brush});
}

Result<void> Carving::heal(const Brush& brush) noexcept {
    return detail::edit_at_rest(*state_, {EditKind::heal, &brush});
}

Result<void> Carving::slice(const Blade& blade) noexcept {
    return detail::edit_at_rest(*state_, {EditKind::slice, nullptr, &blade});
}

Result<void> Carving::shatter(const Brush& brush, std::uint32_t shards) noexcept {
    return detail::edit_at_rest(*state_, {EditKind::shatter, &brush, nullptr, shards});
}

Result<Buffer<std::byte>> Carving::carve(const Brush& brush, const SolidPose& pose) noexcept {
    return detail::edit_in_pose(*state_, {EditKind::carve, &brush}, pose);
}

Result<Buffer<std::byte>> Carving::heal(const Brush& brush, const SolidPose& pose) noexcept {
    return detail::edit_in_pose(*state_, {EditKind::heal, &brush}, pose);
}

Result<Buffer<std::byte>> Carving::slice(const Blade& blade, const SolidPose& pose) noexcept {
    return detail::edit_in_pose(*state_, {EditKind::slice, nullptr, &blade}, pose);
}

Result<Buffer<std::byte>> Carving::shatter(const Brush& brush, std::uint32_t shards,
                                           const SolidPose& pose) noexcept {
    return detail::edit_in_pose(*state_, {EditKind::shatter, &brush, nullptr, shards}, pose);
}

Result<void> Carving::apply(std::span<const std::byte> edit) noexcept {
    const detail::DefaultFloatMode mode;
    return detail::apply_edit(*state_, edit);
}

}  // namespace mordant
