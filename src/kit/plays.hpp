#pragma once

#include <cstdint>

#include "mordant/kit.hpp"
#include "src/base/array.hpp"
#include "src/kit/callback_pool.hpp"

namespace mordant::detail {

/// The running plays, as dense columns.
struct Plays {
    Array<std::uint32_t> entry;
    Array<double> time;  ///< The start on the kit's clock, or without one the time elapsed.
    Array<double> duration;
    Array<double> from;
    Array<double> to;
    Array<Easing> easing;
    Array<OnDone*> on_done;  ///< Null for a play that has none.

    std::uint32_t size() const noexcept { return static_cast<std::uint32_t>(entry.size()); }

    template <class Visit>
    void for_each_column(const Visit& visit) {
        visit(entry);
        visit(time);
        visit(duration);
        visit(from);
        visit(to);
        visit(easing);
        visit(on_done);
    }
};

}  // namespace mordant::detail
