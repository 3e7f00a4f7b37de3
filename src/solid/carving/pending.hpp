// An update in the making. Each stage reads it and adds to it, and changes nothing that the caller can see.
// So an update that fails is simply dropped, and one that succeeds is taken in all at once.
#pragma once

#include "src/solid/support/graph.hpp"

namespace mordant::detail {

class Shelf;

struct PendingTile {
    const Brick* brick = nullptr;  ///< Once it is cut. A bundle has none.
    /// On the pending shelf, once it is drawn. Nothing for one that is at rest.
    std::optional<std::size_t> block{};
};

struct Pending {
    explicit Pending(const Allocator& allocator) noexcept : damage(allocator) {}

    Damage damage;              ///< What falls leave, over the carving's edits. A brush works here too.
    Pool<PendingTile> bricks;   ///< By key: those to draw again.
    PieceStore pieces;          ///< Of the bricks in which they may have changed.
    Pool<PendingTile> bundles;  ///< By number: those that the bricks' new marks change.
    /// By key, in cubic cells: what each brick that a fall changes added to the volume before that.
    Pool<double> volumes;
    Loads loads;  ///< Under load, in an update.

    Shelf* shelf = nullptr;  ///< Of the crew that draws the tiles.

    void start(const Damage& edits) noexcept {
        damage.start(&edits);
        bricks.clear();
        pieces.clear();
        bundles.clear();
        volumes.clear();
    }
};

}  // namespace mordant::detail
