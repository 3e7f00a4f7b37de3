// What all saved data starts with, as docs/saved-data.md lays it out. It is the same in every version.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "mordant/resources.hpp"
#include "src/base/fail.hpp"
#include "src/base/function_ref.hpp"

namespace mordant::detail {

/// A kind of saved data.
struct Format {
    std::array<char, 8> magic;
    std::uint32_t version;  ///< The one that is written. Each from 1 up to it is read.
    const char* name;
};

inline constexpr std::size_t envelope_size = 28;

/// Fills in the envelope at the start of `file`, whose body is already written.
void seal(std::span<std::byte> file, const Format& format, const JobSystem& jobs) noexcept;

struct Unsealed {
    std::uint32_t version = 0;
    std::uint64_t checksum = 0;
    std::span<const std::byte> body;
};

/// Refuses a file that is of another kind, newer, cut or damaged. Anyone can forge a checksum, so the body
/// still needs checking.
Result<Unsealed> unseal(std::span<const std::byte> file, const Format& format,
                        const JobSystem& jobs) noexcept;

// Its two halves, for a large file. The second checks the sum, and its tasks hand `read` each stretch of the
// body, with its offset, while it is in the cache.
using ReadChunk = FunctionRef<void(std::size_t offset, std::span<const std::byte> chunk)>;
Result<Unsealed> open_envelope(std::span<const std::byte> file, const Format& format) noexcept;
Result<void> verify(const Unsealed& file, const Format& format, const JobSystem& jobs,
                    ReadChunk read) noexcept;

template <class... Parts>
Failure damaged(const Format& format, const Parts&... how) noexcept {
    return fail(ErrorCode::bad_data, "the saved ", format.name, " is damaged: ", how...);
}

// Saved data may lie at any alignment. These move `at` on.

template <class T>
void write_value(std::byte*& at, const T& value) noexcept {
    std::memcpy(std::exchange(at, at + sizeof value), &value, sizeof value);
}

template <class T>
T read_value(const std::byte*& at) noexcept {
    T value;
    std::memcpy(&value, std::exchange(at, at + sizeof value), sizeof value);
    return value;
}

}  // namespace mordant::detail
