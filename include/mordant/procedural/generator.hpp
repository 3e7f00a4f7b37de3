#pragma once

#include <Eigen/Core>
#include <coroutine>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "mordant/error.hpp"
#include "mordant/procedural/geometry.hpp"
#include "mordant/procedural/value.hpp"

namespace mordant::procedural {

/// `co_await Pause{}` lets the service put the rest of a run off to the next frame, if this one's time is
/// spent.
struct Pause {};

/// `co_await Fail{"why"}` ends a run as a failure.
struct Fail {
    // Not an aggregate: GCC 12 copies the bytes of an aggregate that is awaited, and frees its string twice.
    explicit Fail(std::string why) noexcept : reason(std::move(why)) {}

    std::string reason;
};

/// One run of a generator: the return type of its coroutine.
class Build {
public:
    struct promise_type {  // NOLINT(readability-identifier-naming): the language names it.
        std::optional<std::string> failure{};
        std::exception_ptr thrown{};

        // NOLINTBEGIN(readability-convert-member-functions-to-static): the compiler calls them on an object.
        Build get_return_object() noexcept { return Build{Handle::from_promise(*this)}; }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always await_transform(Pause /*pause*/) noexcept { return {}; }
        std::suspend_always await_transform(const Fail& fail) {
            failure = fail.reason;
            return {};
        }
        void return_void() noexcept {}
        void unhandled_exception() noexcept { thrown = std::current_exception(); }
        // NOLINTEND(readability-convert-member-functions-to-static)
    };

    Build(Build&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Build& operator=(Build&&) = delete;
    ~Build() {
        if (handle_) handle_.destroy();
    }

    /// Runs to the next pause point, and says whether the run is complete. A service calls this for you.
    [[nodiscard]] Result<bool> resume() noexcept;

private:
    using Handle = std::coroutine_handle<promise_type>;
    explicit Build(Handle handle) noexcept : handle_(handle) {}

    Handle handle_;
};

struct Generator {
    /// What it reads, with the values that it gets wherever the archetype is silent.
    Parameters defaults{};

    /// Adds blocks to `out`, which starts empty, nominally within ±size/2. The arguments outlive the run.
    std::function<Build(const Parameters& parameters, const Eigen::Vector3f& size, Geometry& out)> run{};
};

/// Random numbers that are the same on every platform. Any seed is legal.
class Random {
public:
    explicit Random(double seed) noexcept;

    /// At least 0 and below 1.
    double next() noexcept;

private:
    std::uint64_t state_;
};

/// Equal slabs that fill the height, each shifted sideways. Reads Blocks (1 to 64), BlockColor, Jitter and
/// Seed.
Generator block_stack();

/// Posts and planks along x. Reads Posts (1 to 256), PlankColor, Style ("Solid" or "Gapped") and Seed.
Generator fence();

}  // namespace mordant::procedural
