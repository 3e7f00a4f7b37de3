// An update in the making. Each stage reads it and adds to it, and changes nothing that the caller can see.
// So an update that fails is simply dropped, and one that succeeds is taken in all at once.
#pragma once

#include "src/solid/brick/brick.hpp"
#include "src/solid/damage/damage.hpp"

namespace mordant::detail {

struct PendingTile {
    const Brick* brick = nullptr;  ///< Once it is cut. A bundle has none.
    /// On the crew's shelf, once it is drawn. Nothing for one that is at rest.
    std::optional<std::size_t> block{};
};

struct Pending {
    explicit Pending(const Allocator& allocator) noexcept : damage(allocator) {}

    Damage damage;              ///< What falls leave, over the carving's edits. A brush works here too.
    Pool<PendingTile> bricks;   ///< By key: those to draw again.
    Pool<BrickPieces> pieces;   ///< By key, of those in which they change.
    Pool<PendingTile> bundles;  ///< By number: those that the bricks' new marks change.

    void start(const Damage& edits) noexcept {
        damage.start(&edits);
        bricks.clear();
        pieces.clear();
        bundles.clear();
    }
};

}  // namespace mordant::detail
