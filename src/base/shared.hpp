// Shared ownership on one thread, on the host's hooks.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include "src/base/memory.hpp"

namespace mordant::detail {

/// The base of whatever a `Shared` points to.
struct Counted {
    std::size_t owners = 0;
    Buffer<std::byte> memory;  ///< Its own.
};

template <class T>
class Shared {
public:
    Shared() = default;
    explicit Shared(T* object) noexcept : object_(object) {
        if (object_ != nullptr) ++object_->owners;
    }
    Shared(const Shared& other) noexcept : Shared(other.object_) {}
    Shared(Shared&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
    Shared& operator=(Shared other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }
    ~Shared() {
        if (object_ == nullptr || --object_->owners != 0) return;
        const Buffer<std::byte> memory = std::move(object_->memory);
        std::destroy_at(object_);
    }

    /// Null when there is no memory.
    template <class... Arguments>
    static Shared make(const Allocator& allocator, Arguments&&... arguments) noexcept {
        Buffer<std::byte> memory;
        if (!allocate(memory, sizeof(T), allocator)) return {};
        T* object = new (memory.data()) T(std::forward<Arguments>(arguments)...);
        object->memory = std::move(memory);
        return Shared{object};
    }

    explicit operator bool() const noexcept { return object_ != nullptr; }
    T& operator*() const noexcept { return *object_; }
    T* operator->() const noexcept { return object_; }

private:
    T* object_ = nullptr;
};

}  // namespace mordant::detail
