#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "mordant/error.hpp"

namespace mordant::procedural {

/// Lets each key act once in a window of time, with one timer for each key that is waiting. Every call is
/// logarithmic in the number of timers at most. Times are seconds on any clock. One thread at a time.
class Cooldown {
public:
    using Key = std::uint64_t;

    explicit Cooldown(double seconds) noexcept : seconds_(seconds) {}

    /// True if the key may act now, which closes its window. Otherwise its timer is armed for when the
    /// window opens. Fails if the window is negative, or it or the time is not finite.
    [[nodiscard]] Result<bool> request(Key key, double now) noexcept;

    /// The key that has been due longest, if any is. It may act now, and its window closes.
    std::optional<Key> pop_due(double now) noexcept;

    /// Drops a key's window and timer. Until then the key takes a few words of memory.
    void forget(Key key) noexcept;

    std::size_t timer_count() const noexcept { return timers_.size(); }

private:
    double seconds_;
    std::unordered_map<Key, double> opens_at_;
    std::set<std::pair<double, Key>> timers_;
};

}  // namespace mordant::procedural
