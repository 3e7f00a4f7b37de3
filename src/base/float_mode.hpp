#pragma once

#include <cfloat>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

static_assert(FLT_EVAL_METHOD == 0, "each operation must round to its own type: use SSE2, not the x87");
#if defined(_MSC_VER) && !defined(__clang__) && (_MSC_VER < 1930 || defined(_M_FP_CONTRACT))
#error "this would fuse multiplies and adds: use Visual Studio 2022 or later, without /fp:contract"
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
