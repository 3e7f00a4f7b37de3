#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace mordant::detail {

/// Holds this thread in the default floating-point mode. Engines flush denormals, change the rounding or
/// trap on NaN, and none of that may reach the order.
class DefaultFloatMode {
public:
    DefaultFloatMode(const DefaultFloatMode&) = delete;
    DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

#if defined(__x86_64__) || defined(_M_X64)
    // <cfenv> would also save and load the x87 state, which costs as much as ranking dozens of faces.
    DefaultFloatMode() noexcept : saved_(_mm_getcsr()) {
        if (differs()) _mm_setcsr(standard);
    }
    ~DefaultFloatMode() {
        if (differs()) _mm_setcsr(saved_);
    }

private:
    static constexpr unsigned standard = 0x1F80;
    static constexpr unsigned status_flags = 0x3F;
    bool differs() const noexcept { return (saved_ & ~status_flags) != standard; }

    unsigned saved_;
#else
    DefaultFloatMode() noexcept {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~DefaultFloatMode() { std::fesetenv(&saved_); }

private:
    std::fenv_t saved_{};
#endif
};

}  // namespace mordant::detail
