// Turns one C call's arguments into C++, and its outcome into a status.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <limits>
#include <span>

#include "src/c/handles.hpp"

namespace mordant::c {

/// A struct's size when it was first released. One that grows gets a line here.
template <class Struct>
inline constexpr std::size_t first_size = sizeof(Struct);
template <>
inline constexpr std::size_t first_size<mordant_resources> = offsetof(mordant_resources, workers);
template <>
inline constexpr std::size_t first_size<mordant_pattern> = offsetof(mordant_pattern, noise_offset);
template <>
inline constexpr std::size_t first_size<mordant_catalog_options> = offsetof(mordant_catalog_options, lean);
template <>
inline constexpr std::size_t first_size<mordant_carving_options> =
    offsetof(mordant_carving_options, is_loose);
template <>
inline constexpr std::size_t first_size<mordant_solid_options> = offsetof(mordant_solid_options, reserved);
template <>
inline constexpr std::size_t first_size<mordant_channel> = offsetof(mordant_channel, rectangle);
template <>
inline constexpr std::size_t first_size<mordant_brush> = offsetof(mordant_brush, only);
template <>
inline constexpr std::size_t first_size<mordant_debris> = offsetof(mordant_debris, mass);

/// Keeps the first thing wrong with the arguments. A bad one reads as empty, and the call is then not run.
class Call {
public:
    explicit Call(mordant_error* error, const mordant_resources* resources = nullptr) noexcept;

    template <class Body>
    mordant_status run(const Body& body) noexcept {
        if (outcome_) outcome_ = body();
        return outcome_ ? MORDANT_OK : report();
    }

    void refuse(Failure failure) noexcept {
        if (outcome_) outcome_ = std::move(failure);
    }

    void need(const void* pointer, const char* name) noexcept {
        if (pointer == nullptr) refuse(fail(ErrorCode::invalid_argument, name, " is null"));
    }

    /// `count` values of `T`, which C spells as `data`'s type.
    template <class T, class Spelling>
    std::span<T> array(Spelling* data, std::size_t count, const char* name) noexcept {
        if (count != 0) need(data, name);
        if (count > std::numeric_limits<std::size_t>::max() / 2 / sizeof(T)) {
            refuse(
                fail(ErrorCode::too_large, "the count of ", name, " is ", count, ", more than memory holds"));
        }
        if (reinterpret_cast<std::uintptr_t>(data) % alignof(T) != 0)
            refuse(fail(ErrorCode::invalid_argument, name, " is misaligned"));
        return outcome_ ? std::span{reinterpret_cast<T*>(data), count} : std::span<T>{};
    }

    /// Element `i` of an array of structs that can grow. The fields that an older caller lacks read as zero,
    /// and a newer caller's extra ones must be zero.
    template <class Struct>
    Struct read(const Struct* first, const char* name, std::size_t i = 0) noexcept {
        Struct value{};
        need(first, name);
        if (outcome_)
            read_bytes(first, name, i, first_size<Struct>, std::as_writable_bytes(std::span{&value, 1}));
        return value;
    }

    /// The same, but null is zero.
    template <class Struct>
    Struct read_optional(const Struct* first, const char* name) noexcept {
        return first == nullptr ? Struct{} : read(first, name);
    }

    template <class T>
    void make_room(Buffer<T>& buffer, std::size_t count, const char* name) noexcept {
        if (count > max_faces)
            refuse(fail(ErrorCode::too_large, "there are ", count, " ", name, "; the limit is ", max_faces));
        if (outcome_ && !allocate(buffer, count, resources_.allocator)) refuse(out_of_memory());
    }

    bool is_good() const noexcept { return outcome_.has_value(); }
    const Resources& resources() const noexcept { return resources_; }

    /// What these return borrows from the call.
    std::span<const Source> sources(const mordant_source* first, std::size_t count) noexcept;
    Pattern pattern(const mordant_pattern* pattern) noexcept;
    MeshView mesh(const mordant_mesh* mesh) noexcept;

    /// With only the submesh that holds `face`, which takes no allocation.
    MeshView mesh_around(const mordant_mesh* mesh, std::uint32_t face) noexcept;

private:
    void read_bytes(const void* first, const char* name, std::size_t i, std::size_t smallest,
                    std::span<std::byte> out) noexcept;
    Submesh submesh(const mordant_submesh* first, std::size_t i) noexcept;
    mordant_status report() const noexcept;

    mordant_error* error_;
    Result<void> outcome_;
    Resources resources_;
    Buffer<Source> sources_;
    Buffer<Submesh> submeshes_;
    std::optional<Submesh> one_submesh_;
};

inline Eigen::Vector3f point_at(const float* xyz) noexcept {
    return {xyz[0], xyz[1], xyz[2]};
}

/// Saturates, so that the array is refused.
inline std::size_t influence_count(std::size_t vertex_count, std::uint32_t influences) noexcept {
    return influences != 0 && vertex_count > SIZE_MAX / influences ? SIZE_MAX : vertex_count * influences;
}

/// A number past the enumeration's range stays past it, for the core to refuse.
template <class Enum>
Enum to_enum(std::uint32_t number) noexcept {
    return static_cast<Enum>(std::min(number, 255U));
}

}  // namespace mordant::c
