// Standard containers on the host's hooks. They throw std::bad_alloc, which their owners catch.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <new>
#include <unordered_map>
#include <vector>

#include "src/base/memory.hpp"

namespace mordant::detail {

template <class T>
struct HookAllocator {
    using value_type = T;

    Allocator hooks;

    HookAllocator(const Allocator& allocator) noexcept : hooks(or_default(allocator)) {}
    template <class U>
    HookAllocator(const HookAllocator<U>& other) noexcept : hooks(other.hooks) {}

    // NOLINTBEGIN(bugprone-sizeof-expression): a hash table's buckets are pointers.
    T* allocate(std::size_t count) const {
        void* memory = hooks.allocate(hooks.user, count * sizeof(T), alignof(std::max_align_t));
        if (memory == nullptr) throw std::bad_alloc();
        return static_cast<T*>(memory);
    }
    void deallocate(T* memory, std::size_t count) const noexcept {
        hooks.deallocate(hooks.user, static_cast<void*>(memory), count * sizeof(T));
    }
    // NOLINTEND(bugprone-sizeof-expression)

    bool operator==(const HookAllocator& other) const noexcept {
        return hooks.deallocate == other.hooks.deallocate && hooks.user == other.hooks.user;
    }
};

template <class T>
using HookVector = std::vector<T, HookAllocator<T>>;

template <class Key, class Value>
using HookMap = std::unordered_map<Key, Value, std::hash<Key>, std::equal_to<>,
                                   HookAllocator<std::pair<const Key, Value>>>;

/// Reserves in doubling steps, which `reserve` alone does not.
template <class T>
void make_room(HookVector<T>& values, std::size_t count) {
    if (count > values.capacity()) values.reserve(std::max(count, 2 * values.capacity()));
}

}  // namespace mordant::detail
