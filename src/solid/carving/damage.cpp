#include "src/solid/carving/damage.hpp"

#include "src/base/hash.hpp"

namespace mordant::detail {

bool Damage::edit(std::uint32_t tile, FunctionRef<bool(std::int16_t*)> change) noexcept {
    static constexpr Held whole = [] {
        Held held{};
        held.nodes.fill(no_damage);
        return held;
    }();
    Held& held = pool_.claim(tile, whole);
    const bool changes = change(held.nodes.data());
    if (held.nodes == whole.nodes) {
        release(tile);
    } else if (changes) {
        hash_ -= std::exchange(held.hash, hash_values(std::span{held.nodes}, tile));
        hash_ += held.hash;
    }
    return changes;
}

void Damage::copy(std::uint32_t tile, const Damage& from) noexcept {
    if (of(tile) != nullptr) release(tile);
    if (const Held* held = from.pool_.find(tile)) hash_ += pool_.claim(tile, *held).hash;
}

void Damage::release(std::uint32_t tile) noexcept {
    hash_ -= pool_.at(tile).hash;
    pool_.release(tile);
}

}  // namespace mordant::detail
