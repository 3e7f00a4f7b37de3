#include "src/solid/damage/brush.hpp"

#include "src/base/fail.hpp"
#include "src/solid/damage/holes.hpp"

namespace mordant::detail {
namespace {

/// Heals one body in the workshop's bricks, from what it had `before`.
bool heal_body(const SolidData& solid, const Stroke& stroke, bool covers_all, std::uint32_t body,
               const Damage& before, Workshop& shop) {
    Damage& damage = shop.pending.damage;
    const bool is_weak = stroke.strength() < 1;
    for (const std::uint32_t key : shop.keys) {
        DamageNodes* nodes = damage.open(key, body);
        if (nodes == nullptr) return false;
        *nodes = before.of(key)->of(body);
        if (covers_all) nodes->fill(no_damage);
        if (!covers_all && !is_weak) stroke.heal_fully(key, body, nodes->data());
    }
    if (is_weak && !shop.regrowth.heal(solid, stroke, shop.keys, body, damage)) return false;
    // This changes no node's sign, so the order of the bricks does not matter.
    for (const std::uint32_t key : shop.keys) {
        if (!covers_all) {
            stroke.fade_scars(key, body, near_holes(stroke.map(), damage, body, key),
                              is_weak ? Regrowth::scar : no_damage, damage.open(key, body)->data());
        }
    }
    for (const std::uint32_t key : shop.keys) damage.open(key)->drop_what_is_shared();
    return true;
}

/// A body has its own hardness only near itself, so elsewhere it goes on sharing its damage.
void carve_body(const SolidData& solid, const Stroke& stroke, std::uint32_t key, std::uint32_t body,
                DamageNodes& nodes) {
    const DamageNodes before = nodes;
    stroke.carve(key, body, solid.usual_matter.hardness, nodes.data());
    if (!std::ranges::binary_search(solid.unusually_hard, body)) return;
    const auto [low, size] = nodes_near(solid, key, body);
    const NodeSubstances substances(solid, key, body);
    for (const std::uint32_t kind : substances.kinds()) {
        DamageNodes own = before;
        stroke.carve(key, body, solid.substances[kind].hardness, own.data());
        for_each_in_box(low, size, [&](const Int3& at) {
            if (substances.at(node_number(at)) == kind) nodes[node_number(at)] = own[node_number(at)];
        });
    }
    pad_nodes(nodes.data());
}

bool carve_all_bodies(const SolidData& solid, const Stroke& stroke, std::uint32_t key,
                      std::span<const std::uint32_t> unusual, Damage& damage) {
    for (const std::uint32_t body : unusual) {
        if (std::ranges::min(nodes_near(solid, key, body).second) > 0 && damage.open(key, body) == nullptr)
            return false;
    }
    BrickDamage* brick = damage.open(key);
    if (brick == nullptr) return false;
    stroke.carve(key, other_bodies, solid.usual_matter.hardness, brick->shared.data());
    for (BrickDamage::Own& own : brick->own) carve_body(solid, stroke, key, own.body, own.nodes);
    return true;
}

}  // namespace

Result<void> carve_damage(const SolidData& solid, const Stroke& stroke, const JobSystem& jobs,
                          Workshop& shop) noexcept {
    if (solid.map.count() == 0 || stroke.misses(shop.bodies)) return {};
    const std::size_t most = solid.limit_on_whole ? max_brush_bricks : SIZE_MAX;
    if (!stroke.list_bricks(shop.keys, most, shop.allocator)) return out_of_memory();
    if (shop.keys.size() > most) {
        return fail(ErrorCode::too_large, "the brush reaches more than ", max_brush_bricks,
                    " bricks of a solid that is too large to cut whole");
    }
    if (!solid.unusually_hard.empty() && !mix_bricks(solid, shop.keys, shop.crew, jobs))
        return out_of_memory();
    Damage& damage = shop.pending.damage;
    if (shop.bodies.empty()) {
        for (const std::uint32_t body : solid.unusually_hard) {
            if (stroke.may_reach_body(body) && !shop.bodies.append(body, shop.allocator))
                return out_of_memory();
        }
        for (const std::uint32_t key : shop.keys) {
            if (!carve_all_bodies(solid, stroke, key, shop.bodies, damage)) return out_of_memory();
        }
        return {};
    }
    for (const std::uint32_t key : shop.keys) {
        for (const std::uint32_t body : shop.bodies) {
            if (!stroke.may_reach(key, body)) continue;
            DamageNodes* nodes = damage.open(key, body);
            if (nodes == nullptr) return out_of_memory();
            carve_body(solid, stroke, key, body, *nodes);
        }
    }
    return {};
}

Result<void> heal_damage(const SolidData& solid, const Stroke& stroke, const Damage& before,
                         const JobSystem& jobs, Workshop& shop) noexcept {
    Array<std::uint32_t>& keys = shop.keys;
    if (keys.empty()) return {};
    const bool covers_all = stroke.strength() == 1 && stroke.covers_all();
    const auto is_spared = [&](std::uint32_t key) {
        return before.of(key) == nullptr || !(covers_all || stroke.may_reach(key));
    };
    keys.resize(keys.size() - std::ranges::remove_if(keys, is_spared).size());
    make_unique(keys);
    if (stroke.strength() < 1 && !solid.bricks.make(solid, keys, shop.crew, jobs)) return out_of_memory();
    if (shop.bodies.empty()) {
        // The shared damage goes first. A body that then has none of its own gets the same.
        const auto list = [&](std::uint32_t key) {
            return before.list_bodies(key, shop.bodies, shop.allocator);
        };
        if (!std::ranges::all_of(keys, list) ||
            !heal_body(solid, stroke, covers_all, other_bodies, before, shop))
            return out_of_memory();
        make_unique(shop.bodies);
    }
    for (const std::uint32_t body : shop.bodies) {
        if (!heal_body(solid, stroke, covers_all, body, before, shop)) return out_of_memory();
    }
    return {};
}

}  // namespace mordant::detail
