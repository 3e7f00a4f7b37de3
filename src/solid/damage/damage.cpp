#include "src/solid/damage/damage.hpp"

#include "mordant/tile.hpp"
#include "src/base/hash.hpp"

namespace mordant::detail {
namespace {

bool is_faint(const DamageNodes& nodes) {
    static constexpr DamageNodes least = [] {
        DamageNodes each{};
        for (std::int32_t node = 0; node < brick_span * node_steps[2]; ++node) {
            const Int3 at = node_in_brick(node);
            if (std::ranges::min(at) >= 0 && std::ranges::max(at) <= brick_cells)
                each[static_cast<std::size_t>(node)] =
                    static_cast<std::int16_t>(rim_band * simd::damage_steps);
        }
        return each;
    }();
    unsigned below = 0;
    for (std::size_t node = 0; node < nodes.size(); ++node) below |= nodes[node] < least[node] ? 1U : 0U;
    return below == 0;
}

bool is_same(const BrickDamage& damage, const BrickDamage* other) {
    if (other == nullptr) return damage.is_none;
    return damage.shared == other->shared &&
           std::ranges::equal(damage.own, other->own,
                              [](const BrickDamage::Own& a, const BrickDamage::Own& b) {
                                  return a.body == b.body && a.nodes == b.nodes;
                              });
}

[[nodiscard]] bool copy_damage(const BrickDamage* from, BrickDamage& to, const Allocator& allocator) {
    to.shared = from != nullptr ? from->shared : whole_nodes;
    to.hash = from != nullptr ? from->hash : 0;
    to.is_none = from == nullptr || from->is_none;
    to.is_faint = from == nullptr || from->is_faint;
    return to.own.assign(from != nullptr ? std::span{from->own} : std::span<const BrickDamage::Own>{},
                         allocator);
}

}  // namespace

void Damage::start(const Damage* under) noexcept {
    bricks_.clear();
    under_ = under;
    hash_ = 0;
}

const BrickDamage* Damage::of(std::uint32_t key) const noexcept {
    for (const Damage* damage = this; damage != nullptr; damage = damage->under_) {
        if (const BrickDamage* brick = damage->bricks_.find(key)) return brick->is_none ? nullptr : brick;
    }
    return nullptr;
}

BrickDamage* Damage::claim(std::uint32_t key) noexcept {
    if (BrickDamage* brick = bricks_.find(key)) return brick;
    const BrickDamage* before = of(key);
    BrickDamage* brick = bricks_.add(key, allocator_);
    if (brick == nullptr || copy_damage(before, *brick, allocator_)) return brick;
    bricks_.release(key);
    return nullptr;
}

BrickDamage* Damage::open(std::uint32_t key) noexcept {
    BrickDamage* brick = claim(key);
    if (brick != nullptr) brick->is_none = false;
    return brick;
}

DamageNodes* Damage::open(std::uint32_t key, std::uint32_t body) noexcept {
    BrickDamage* brick = open(key);
    if (brick == nullptr) return nullptr;
    if (body == other_bodies) return &brick->shared;
    const auto place =
        std::ranges::lower_bound(brick->own, body, {}, &BrickDamage::Own::body) - brick->own.begin();
    if (&brick->of(body) == &brick->shared) {
        if (!brick->own.append({body, brick->shared}, allocator_)) return nullptr;
        std::rotate(brick->own.begin() + place, brick->own.end() - 1, brick->own.end());
    }
    return &brick->own.begin()[place].nodes;
}

bool Damage::copy_brick(std::uint32_t key, const Damage& from) noexcept {
    BrickDamage* brick = claim(key);
    return brick != nullptr && copy_damage(from.of(key), *brick, allocator_);
}

void Damage::settle() noexcept {
    hash_ = 0;
    for (std::size_t i = keys().size(); i-- != 0;) {
        const std::uint32_t key = keys()[i];
        BrickDamage& brick = bricks_.values()[i];
        brick.drop_what_is_shared();
        brick.is_none = brick.own.empty() && brick.shared == whole_nodes;
        const BrickDamage* before = under_->of(key);
        if (is_same(brick, before)) {
            bricks_.release(key);
            continue;
        }
        brick.is_faint = is_faint(brick.shared);
        brick.hash = brick.is_none ? 0 : hash_values(std::span{brick.shared}, key);
        for (const auto& [body, nodes] : brick.own) {
            brick.is_faint = brick.is_faint && is_faint(nodes);
            brick.hash = hash_values(std::span{nodes}, brick.hash + body);
        }
        hash_ += brick.hash - (before != nullptr ? before->hash : 0);
    }
}

bool Damage::make_room_for(const Damage& above) noexcept {
    return std::ranges::all_of(above.keys(), [&](std::uint32_t key) {
        BrickDamage* brick = claim(key);
        return brick != nullptr && brick->own.reserve(above.bricks_.find(key)->own.size(), allocator_);
    });
}

void Damage::take(Damage& above) noexcept {
    assert(above.under_ == this);
    for (const std::uint32_t key : above.keys()) {
        BrickDamage& brick = bricks_.at(key);
        [[maybe_unused]] const bool has_room = copy_damage(above.bricks_.find(key), brick, allocator_);
        assert(has_room);
        if (brick.is_none && under_ == nullptr) bricks_.release(key);
    }
    hash_ += above.hash_;
    above.start(this);
}

bool Damage::absorb(Damage& above) noexcept {
    above.settle();
    if (!make_room_for(above)) return false;
    take(above);
    return true;
}

std::uint64_t Damage::hash() const noexcept {
    std::uint64_t sum = 0;
    for (const Damage* damage = this; damage != nullptr; damage = damage->under_) sum += damage->hash_;
    return sum;
}

bool Damage::list_keys(Array<std::uint32_t>& keys, const Allocator& allocator) const noexcept {
    for (const Damage* damage = this; damage != nullptr; damage = damage->under_) {
        if (!keys.extend(damage->keys(), allocator)) return false;
    }
    make_unique(keys);
    return true;
}

bool Damage::list_bodies(std::uint32_t key, Array<std::uint32_t>& bodies,
                         const Allocator& allocator) const noexcept {
    const BrickDamage* brick = of(key);
    return brick == nullptr || std::ranges::all_of(brick->own, [&](const BrickDamage::Own& own) {
               return bodies.append(own.body, allocator);
           });
}

}  // namespace mordant::detail
