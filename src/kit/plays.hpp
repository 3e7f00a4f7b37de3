#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "mordant/kit.hpp"
#include "src/base/hook_allocator.hpp"

namespace mordant::detail {

/// The running plays, as dense columns.
struct Plays {
    HookVector<std::uint32_t> entry;
    HookVector<double> time;  ///< The start on the kit's clock, or without one the time elapsed.
    HookVector<double> duration;
    HookVector<double> from;
    HookVector<double> to;
    HookVector<Easing> easing;
    HookVector<std::function<void()>> on_done;

    explicit Plays(const Allocator& hooks)
        : entry(hooks), time(hooks), duration(hooks), from(hooks), to(hooks), easing(hooks), on_done(hooks) {}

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
