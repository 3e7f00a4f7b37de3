// What C's handles point to, and C's forms of results.
#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>

#include "mordant/mordant.h"
#include "mordant/mordant.hpp"
#include "src/base/fail.hpp"
#include "src/base/memory.hpp"
#include "src/catalog/access.hpp"

namespace mordant::c {

using namespace detail;

/// A catalog's handle is its data, so that retaining one allocates nothing.
inline CatalogData* data_of(const mordant_catalog* catalog) noexcept {
    return reinterpret_cast<CatalogData*>(const_cast<mordant_catalog*>(catalog));
}

inline const mordant_catalog* handle_of(const Catalog& catalog) noexcept {
    return reinterpret_cast<const mordant_catalog*>(&Access::data(catalog));
}

inline Catalog share(const mordant_catalog* catalog) noexcept {
    return Access::adopt(data_of(mordant_catalog_retain(catalog)));
}

inline const Surface* surface_of(const mordant_surface* surface) noexcept {
    return reinterpret_cast<const Surface*>(surface);
}

inline Surface* surface_of(mordant_surface* surface) noexcept {
    return reinterpret_cast<Surface*>(surface);
}

/// Every other handle is an object that follows the `Buffer` of its own memory.
template <class T, class Handle, class... Arguments>
Result<void> create(Handle** out, const Allocator& allocator, Arguments&&... arguments) noexcept {
    static_assert(sizeof(Buffer<std::byte>) <= block_alignment);
    Buffer<std::byte> memory;
    if (!allocate(memory, block_alignment + sizeof(T), allocator)) return out_of_memory();
    std::byte* block = memory.data();
    new (block) Buffer<std::byte>(std::move(memory));
    *out = reinterpret_cast<Handle*>(new (block + block_alignment) T{std::forward<Arguments>(arguments)...});
    return {};
}

template <class T>
void destroy(T* object) noexcept {
    if (object == nullptr) return;
    std::byte* block = reinterpret_cast<std::byte*>(object) - block_alignment;
    const Buffer<std::byte> memory = std::move(*std::launder(reinterpret_cast<Buffer<std::byte>*>(block)));
    std::destroy_at(object);
}

inline void put(const Change& change, mordant_change* out) noexcept {
    if (out != nullptr) *out = {change.first_slot(), change.size(), change.is_knit() ? 1U : 0U};
}

inline Result<void> put(Result<Change> change, mordant_change* out) noexcept {
    return std::move(change).map([&](const Change& made) { put(made, out); });
}

/// Writes a struct that the caller knows as `size` bytes long.
template <class Struct>
void put_sized(const Struct& value, void* out, std::size_t size) noexcept {
    std::memset(out, 0, size);
    std::memcpy(out, &value, std::min(size, sizeof value));
}

/// Lends an array whose elements C lays out the same way.
template <class Twin, class T>
std::size_t lend(std::span<const T> values, const Twin** out) noexcept {
    static_assert(sizeof(Twin) == sizeof(T) && alignof(Twin) == alignof(T));
    if (out != nullptr) *out = reinterpret_cast<const Twin*>(values.data());
    return values.size();
}

inline std::optional<std::uint32_t> to_submesh(std::uint32_t number) noexcept {
    return number == MORDANT_MESH_VERTICES ? std::nullopt : std::optional{number};
}

}  // namespace mordant::c
