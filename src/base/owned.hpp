#pragma once

#include <memory>

#include "src/base/memory.hpp"

namespace mordant::detail {

/// One object on the host's hooks, or none. It stays where it is when its owner moves.
template <class T>
class Owned {
public:
    Owned() = default;
    Owned(Owned&&) noexcept = default;
    Owned& operator=(Owned&&) noexcept = default;
    ~Owned() { std::destroy(room_.begin(), room_.end()); }

    /// None when there is no memory.
    template <class... Arguments>
    static Owned make(const Allocator& allocator, Arguments&&... arguments) noexcept {
        Owned owned;
        if (allocate(owned.room_, 1, allocator))
            new (owned.room_.data()) T(std::forward<Arguments>(arguments)...);
        return owned;
    }

    void reset() noexcept { const Owned last = std::move(*this); }

    explicit operator bool() const noexcept { return !room_.empty(); }
    T* get() const noexcept { return const_cast<T*>(room_.data()); }
    T& operator*() const noexcept { return *get(); }
    T* operator->() const noexcept { return get(); }

private:
    Buffer<T> room_;
};

}  // namespace mordant::detail
