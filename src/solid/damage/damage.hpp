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
    /// Its own bricks, in no useful order.
    std::span<const std::uint32_t> keys() const noexcept { return bricks_.keys(); }

    /// To change, until the next is opened. A body gets damage of its own, from what it has now.
    [[nodiscard]] BrickDamage* open(std::uint32_t key) noexcept;
    [[nodiscard]] DamageNodes* open(std::uint32_t key, std::uint32_t body) noexcept;

    /// Call it after changes, and before `take` or `hash`. It drops the bricks that have not changed.
    void settle() noexcept;

    /// Once `above` is settled. The first changes nothing that can be seen, and the second empties `above`.
    [[nodiscard]] bool make_room_for(const Damage& above) noexcept;
    void take(Damage& above) noexcept;

    /// It does not depend on how the damage came about.
    std::uint64_t hash() const noexcept;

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
