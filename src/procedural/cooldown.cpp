#include "mordant/procedural/cooldown.hpp"

#include <cmath>

#include "src/procedural/validation.hpp"

namespace mordant::procedural {

using namespace detail;

Result<bool> Cooldown::request(Key key, double now) noexcept {
    if (!std::isfinite(now)) return fail(ErrorCode::not_finite, "the time is ", now);
    if (!std::isfinite(seconds_) || seconds_ < 0)
        return fail(ErrorCode::invalid_argument, "the cooldown is ", seconds_, " seconds");
    return or_out_of_memory([&]() -> Result<bool> {
        double& opens_at = opens_at_.try_emplace(key, now).first->second;
        if (now < opens_at) {
            timers_.insert({opens_at, key});
            return false;
        }
        timers_.erase({opens_at, key});
        opens_at = now + seconds_;
        return true;
    });
}

std::optional<Cooldown::Key> Cooldown::pop_due(double now) noexcept {
    if (timers_.empty() || !std::isfinite(now) || now < timers_.begin()->first) return {};
    const Key key = timers_.begin()->second;
    timers_.erase(timers_.begin());
    opens_at_.find(key)->second = now + seconds_;
    return key;
}

void Cooldown::forget(Key key) noexcept {
    if (const auto window = opens_at_.extract(key)) timers_.erase({window.mapped(), key});
}

}  // namespace mordant::procedural
