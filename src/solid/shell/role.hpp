// What the field does to a face.
#pragma once

#include <array>
#include <cstdint>

namespace mordant::detail {

enum class Role : std::uint8_t {
    outer,   ///< Erodes, and bounds a volume.
    lining,  ///< Erodes with the volume that it lines or is set in, and bounds nothing.
    sheet,   ///< Erodes at the pace of the sheets, and bounds nothing.
    fill,    ///< Closes an opening: it bounds a volume, and is drawn only in a piece that has fallen.
    skin,    ///< Kept, on a volume that erodes. Where that is gone it gets a back.
    fixed,   ///< Kept, with nothing behind it that erodes.
    plug,    ///< Closes an opening in a fixed part, and is never drawn.
};

/// Progress takes its share of each: of the volumes by volume, and of the sheets by area. So each has a field
/// of its own, from the same scores and damage. Only their thresholds differ.
enum class Stuff : std::uint8_t { volumes, sheets };

inline constexpr std::array all_stuff{Stuff::volumes, Stuff::sheets};

template <class T>
struct ByStuff : std::array<T, 2> {
    T& operator[](Stuff stuff) noexcept { return this->data()[static_cast<std::size_t>(stuff)]; }
    const T& operator[](Stuff stuff) const noexcept { return this->data()[static_cast<std::size_t>(stuff)]; }
};

constexpr Stuff stuff_of(Role role) noexcept {
    return role == Role::sheet ? Stuff::sheets : Stuff::volumes;
}

/// Whether it is the artist's surface, and goes where the field takes it.
constexpr bool erodes_in_view(Role role) noexcept {
    return role < Role::fill;
}

constexpr bool is_kept(Role role) noexcept {
    return role >= Role::skin;
}

/// Whether the field matters to it, or to what lies behind it.
constexpr bool erodes(Role role) noexcept {
    return role < Role::fixed;
}

}  // namespace mordant::detail
