// What brushes and falls have done to a carving. Each brick has its own copy of the nodes that it shares with
// others, and whatever changes one copy does the same to the rest.
#pragma once

#include "src/base/pool.hpp"
#include "src/solid/lattice.hpp"
#include "src/solid/stretch.hpp"

namespace mordant::detail {

using DamageNodes = std::array<std::int16_t, simd::brick_nodes>;

inline constexpr std::int16_t no_damage = simd::undamaged;
inline constexpr std::int16_t most_damage = -1 - simd::undamaged;

constexpr DamageNodes nodes_of(std::int16_t damage) noexcept {
    DamageNodes nodes{};
    nodes.fill(damage);
    return nodes;
}
inline constexpr DamageNodes whole_nodes = nodes_of(no_damage);
inline constexpr DamageNodes gone_nodes = nodes_of(most_damage);

/// The same distance from a cut, on its other side.
constexpr std::int16_t turned_over(std::int16_t damage) noexcept {
    return static_cast<std::int16_t>(-1 - damage);
}

inline void lower_to(DamageNodes& nodes, const DamageNodes& other) noexcept {
    for (std::size_t node = 0; node < nodes.size(); ++node) nodes[node] = std::min(nodes[node], other[node]);
}

/// In cells.
constexpr double distance_of(std::int16_t damage) noexcept {
    return (damage + 0.5) / simd::damage_steps;
}

/// Of a distance in cells.
inline std::int16_t damage_at(double distance) noexcept {
    return static_cast<std::int16_t>(
        std::clamp<double>(std::floor(distance * simd::damage_steps), most_damage, no_damage));
}

/// In place of a body: all those that have no damage of their own.
inline constexpr std::uint32_t other_bodies = no_number;

/// Each body has its damage. They share it for as long as it is the same.
struct BrickDamage {
    struct Own {
        std::uint32_t body;
        DamageNodes nodes;
    };

    DamageNodes shared;
    Array<Own> own;  ///< By body.

    // As `Damage::settle` left them.
    std::uint64_t hash = 0;
    bool is_none = true;
    bool is_faint = true;  ///< It takes no node, and no rim is near any of the brick's cells.

    const DamageNodes& of(std::uint32_t body) const noexcept {
        const Own* found = std::ranges::lower_bound(own, body, {}, &Own::body);
        return found != own.end() && found->body == body ? found->nodes : shared;
    }

    void drop_what_is_shared() noexcept {
        own.resize(own.size() - std::ranges::remove(own, shared, &Own::nodes).size());
    }
};

/// Damage by brick, laid over other damage that shows through wherever this has no brick. So a change is made
/// apart, and then taken in by what lies under it. Those that return a bool or a pointer return false or null
/// when there is no memory.
class Damage {
public:
    explicit Damage(const Allocator& allocator, const Damage* under = nullptr) noexcept
        : allocator_(allocator), under_(under) {}

    /// Drops all that it has, and lies over another.
    void start(const Damage* under) noexcept;

    /// Null for a brick that has none.
    const BrickDamage* of(std::uint32_t key) const noexcept;
    const DamageNodes& of(std::uint32_t key, std::uint32_t body) const noexcept {
        const BrickDamage* brick = of(key);
        return brick != nullptr ? brick->of(body) : whole_nodes;
    }

    /// Its own bricks, in no useful order.
    std::span<const std::uint32_t> keys() const noexcept { return bricks_.keys(); }

    /// To change, until the next is opened. A body gets damage of its own, from what it has now.
    [[nodiscard]] BrickDamage* open(std::uint32_t key) noexcept;
    [[nodiscard]] DamageNodes* open(std::uint32_t key, std::uint32_t body) noexcept;

    /// Makes a brick what it is in another.
    [[nodiscard]] bool copy_brick(std::uint32_t key, const Damage& from) noexcept;

    /// Changes each body's nodes in a brick by `change(its nodes, those that it has in by)`.
    template <class Change>
    [[nodiscard]] bool combine(std::uint32_t key, const Damage& by, const Change& change) noexcept {
        const BrickDamage* other = by.of(key);
        if (other == nullptr) return true;
        const auto open_own = [&](const BrickDamage::Own& own) { return open(key, own.body) != nullptr; };
        BrickDamage* brick = std::ranges::all_of(other->own, open_own) ? open(key) : nullptr;
        if (brick == nullptr) return false;
        change(brick->shared, other->shared);
        // NOLINTNEXTLINE(misc-const-correctness): it is changed.
        for (BrickDamage::Own& own : brick->own) change(own.nodes, other->of(own.body));
        return true;
    }
    /// Takes what another takes there too.
    [[nodiscard]] bool lower(std::uint32_t key, const Damage& by) noexcept {
        return combine(key, by, lower_to);
    }

    /// Call it after changes, and before `take` or `hash`. It drops the bricks that have not changed.
    void settle() noexcept;

    /// Once `above` is settled. The first changes nothing that can be seen, and the second empties `above`.
    [[nodiscard]] bool make_room_for(const Damage& above) noexcept;
    void take(Damage& above) noexcept;

    /// Settles `above` and does both.
    [[nodiscard]] bool absorb(Damage& above) noexcept;

    /// It does not depend on how the damage came about.
    std::uint64_t hash() const noexcept;

    /// Adds its bricks and those under it to the keys, and leaves each once, in ascending order.
    [[nodiscard]] bool list_keys(Array<std::uint32_t>& keys, const Allocator& allocator) const noexcept;

    /// Appends the bodies that have damage of their own in a brick.
    [[nodiscard]] bool list_bodies(std::uint32_t key, Array<std::uint32_t>& bodies,
                                   const Allocator& allocator) const noexcept;

private:
    BrickDamage* claim(std::uint32_t key) noexcept;

    const Allocator& allocator_;
    const Damage* under_;
    Pool<BrickDamage> bricks_;
    std::uint64_t hash_ = 0;  // What it adds to the sum over the bricks.
};

}  // namespace mordant::detail
