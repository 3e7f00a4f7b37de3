#pragma once

#include <span>

#include "src/base/array.hpp"
#include "src/base/key_map.hpp"

namespace mordant::detail {

/// Values by key, side by side in the order of their claims, until one is released. Each operation costs what
/// the pool holds, however large the keys. Claiming and releasing move the values.
template <class T, class Key = std::uint32_t>
class Pool {
public:
    /// Null for a key that has none.
    const T* find(Key key) const noexcept {
        const std::uint32_t* slot = slots_.find(key);
        return slot == nullptr ? nullptr : &values_[*slot];
    }
    T* find(Key key) noexcept { return const_cast<T*>(std::as_const(*this).find(key)); }

    T& at(Key key) noexcept {
        assert(find(key) != nullptr);
        return *find(key);
    }

    /// Adds a key that it does not have. The value is a new one, or one that was released and still has its
    /// memory. Null when there is no memory.
    [[nodiscard]] T* add(Key key, const Allocator& allocator) noexcept {
        assert(find(key) == nullptr);
        const std::uint32_t slot = keys_.count();
        if (!slots_.reserve(1, allocator) || !values_.reserve(slot + std::size_t{1}, allocator) ||
            !keys_.append(key, allocator))
            return nullptr;
        if (slot == values_.size()) values_.resize(slot + std::size_t{1});
        slots_[key] = slot;
        return &values_[slot];
    }

    /// The key's value, which is `first` if it had none. Null when there is no memory.
    [[nodiscard]] T* claim(Key key, const T& first, const Allocator& allocator) noexcept {
        if (T* value = find(key)) return value;
        T* value = add(key, allocator);
        if (value != nullptr) *value = first;
        return value;
    }

    void release(Key key) noexcept {
        const std::uint32_t slot = slots_[key];
        if (key != keys_.back()) std::swap(values_[slot], values_[keys_.size() - 1]);
        slots_[keys_[slot] = keys_.back()] = slot;
        slots_.erase(key);
        keys_.pop_back();
    }

    void clear() noexcept {
        while (!keys_.empty()) release(keys_.back());
    }

    bool empty() const noexcept { return keys_.empty(); }
    std::span<const Key> keys() const noexcept { return keys_; }
    std::span<T> values() noexcept { return {values_.data(), keys_.size()}; }
    std::span<const T> values() const noexcept { return {values_.data(), keys_.size()}; }

private:
    KeyMap slots_;
    Array<Key> keys_;
    Array<T> values_;
};

}  // namespace mordant::detail
