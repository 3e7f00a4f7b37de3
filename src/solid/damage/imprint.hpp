// Damage for some bodies, in the making. Bricks give it their own views of the nodes that they share, and the
// lowest counts. It is then pressed into real damage, in which bodies go on sharing as much as they can.
#pragma once

#include "src/solid/damage/blocks.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

/// For `other_bodies` it is the air: it counts only at nodes that a body does not have, and so only for
/// normals.
struct ImprintBlock {
    std::uint32_t key;
    std::uint32_t body;
    BlockDamage nodes;
};

/// Those that return a bool return false when there is no memory.
class Imprint {
public:
    explicit Imprint(const Allocator& allocator) noexcept : allocator_(allocator) {}

    void clear() noexcept { blocks_.clear(); }
    [[nodiscard]] bool lower(std::uint32_t brick, std::uint32_t body, const DamageNodes& nodes) noexcept;

    /// Appends its blocks, by key and then by body, and is then empty.
    [[nodiscard]] bool move_to(Array<ImprintBlock>& blocks, const Allocator& allocator) noexcept;

private:
    const Allocator& allocator_;
    Pool<ImprintBlock, std::uint64_t> blocks_;
    Array<std::uint64_t> order_;
};

/// A bit for each node of a block.
using BlockMask = std::array<std::uint8_t, block_nodes / brick_cells>;

struct PressLists {
    Pool<BlockMask> masks;  ///< By body.
    Array<std::uint32_t> bodies;
    Array<std::uint32_t> keys;
    Array<BlockDamage> values;
};

struct Subject;
struct Workshop;

/// Lowers the subject's damage by an imprint. The change is left in the workshop's `change`, over that
/// damage.
[[nodiscard]] bool press(const Subject& subject, std::span<const ImprintBlock> imprint,
                         Workshop& shop) noexcept;

}  // namespace mordant::detail
