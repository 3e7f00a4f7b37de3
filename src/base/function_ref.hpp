#pragma once

#include <type_traits>

namespace mordant::detail {

template <class Signature>
class FunctionRef;

/// A borrowed callable, for parameters only. Unlike `std::function` it never allocates.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef>)
    FunctionRef(const Callable& callable) noexcept
        : callable_(&callable), call_([](const void* target, Arguments... arguments) -> Return {
              return (*static_cast<const Callable*>(target))(arguments...);
          }) {}

    Return operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

private:
    const void* callable_;
    Return (*call_)(const void*, Arguments...);
};

}  // namespace mordant::detail
