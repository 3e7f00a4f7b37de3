// All the memory that an edit or an update needs only while it runs. A solid lends one to each call, so there
// are as many as calls have run at once, however many carvings there are.
#pragma once

#include "src/solid/carving/pending.hpp"
#include "src/solid/damage/regrowth.hpp"
#include "src/solid/load/weigh.hpp"
#include "src/solid/support/falls.hpp"
#include "src/solid/support/search.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {

struct Workshop {
    explicit Workshop(const Allocator& from) noexcept : allocator(from) {}

    const Allocator& allocator;
    Crew crew{allocator};
    Pending pending{allocator};
    Regrowth regrowth;
    SearchLists search;
    FallLists falls;
    PressLists press;
    WeighLists weigh{allocator};
    Cut fracture{{}, allocator};
    Imprint imprint{allocator};
    Damage change{allocator};  ///< One stage's, before other damage takes it in.
    Extent leaver{allocator};  ///< These two are of the piece that is on its way out.
    PieceStore leaver_pieces;
    ConvexHull hull;
    Array<std::uint32_t> keys;    ///< Of the bricks in hand.
    Array<std::uint32_t> bodies;  ///< Likewise.
    Array<std::uint64_t> order;   ///< Of the pending bricks, as they are drawn.

    Owned<Workshop> next_idle;
};

/// A workshop, for as long as this lives.
class Loan {
public:
    explicit Loan(const SolidData& solid) noexcept : solid_(solid) {
        {
            const SpinLock::Hold hold(solid.lock);
            std::swap(shop_, solid.idle_workshop);
            if (shop_) std::swap(shop_->next_idle, solid.idle_workshop);
        }
        if (!shop_) shop_ = Owned<Workshop>::make(solid.allocator(), solid.allocator());
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() {
        if (!shop_) return;
        const SpinLock::Hold hold(solid_.lock);
        std::swap(shop_->next_idle, solid_.idle_workshop);
        std::swap(shop_, solid_.idle_workshop);
    }

    /// False when there was no memory.
    explicit operator bool() const noexcept { return static_cast<bool>(shop_); }
    Workshop& operator*() const noexcept { return *shop_; }
    Workshop* operator->() const noexcept { return shop_.get(); }

private:
    const SolidData& solid_;
    Owned<Workshop> shop_;
};

}  // namespace mordant::detail
