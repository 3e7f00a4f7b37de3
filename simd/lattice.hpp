// The noise lattice: which gradient stands at each corner of a cell.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace mordant::simd {

/// Ken Perlin's reference permutation.
inline constexpr std::array<std::uint8_t, 256> permutation = {
    151, 160, 137, 91,  90,  15,  131, 13,  201, 95,  96,  53,  194, 233, 7,   225, 140, 36,  103, 30,
    69,  142, 8,   99,  37,  240, 21,  10,  23,  190, 6,   148, 247, 120, 234, 75,  0,   26,  197, 62,
    94,  252, 219, 203, 117, 35,  11,  32,  57,  177, 33,  88,  237, 149, 56,  87,  174, 20,  125, 136,
    171, 168, 68,  175, 74,  165, 71,  134, 139, 48,  27,  166, 77,  146, 158, 231, 83,  111, 229, 122,
    60,  211, 133, 230, 220, 105, 92,  41,  55,  46,  245, 40,  244, 102, 143, 54,  65,  25,  63,  161,
    1,   216, 80,  73,  209, 76,  132, 187, 208, 89,  18,  169, 200, 196, 135, 130, 116, 188, 159, 86,
    164, 100, 109, 198, 173, 186, 3,   64,  52,  217, 226, 250, 124, 123, 5,   202, 38,  147, 118, 126,
    255, 82,  85,  212, 207, 206, 59,  227, 47,  16,  58,  17,  182, 189, 28,  42,  223, 183, 170, 213,
    119, 248, 152, 2,   44,  154, 163, 70,  221, 153, 101, 155, 167, 43,  172, 9,   129, 22,  39,  253,
    19,  98,  108, 110, 79,  113, 224, 232, 178, 185, 112, 104, 218, 246, 97,  228, 251, 34,  242, 193,
    238, 210, 144, 12,  191, 179, 162, 241, 81,  51,  145, 235, 249, 14,  239, 107, 49,  192, 214, 31,
    181, 199, 106, 157, 184, 84,  204, 176, 115, 121, 50,  45,  127, 4,   150, 254, 138, 236, 205, 93,
    222, 114, 67,  29,  24,  72,  243, 141, 128, 195, 78,  66,  215, 61,  156, 180};

/// The x, y and z of the 16 gradients.
inline constexpr std::array<std::array<std::int8_t, 16>, 3> gradients = {{
    {1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0, 1, 0, -1, 0},
    {1, 1, -1, -1, 0, 0, 0, 0, 1, -1, 1, -1, 1, -1, 1, -1},
    {0, 0, 0, 0, 1, 1, -1, -1, 1, 1, -1, -1, 0, 1, 0, -1},
}};

/// Both tables are doubled, so that the sum of two bytes indexes them without a mask.
struct HashTables {
    std::array<std::uint8_t, 512> next{};
    std::array<std::uint8_t, 512> gradient_pair{};  // For k in the low nibble, and k + 1 in the high.
};

inline constexpr HashTables hash_tables = [] {
    HashTables tables;
    for (std::size_t i = 0; i < 512; ++i) {
        tables.next[i] = permutation[i % 256];
        tables.gradient_pair[i] =
            static_cast<std::uint8_t>(permutation[i % 256] % 16 + permutation[(i + 1) % 256] % 16 * 16);
    }
    return tables;
}();

/// The gradients of a cell's corners. Corner (x, y, z) is nibble 4y + 2x + z. Coordinates are below 256.
inline std::uint32_t hash_cell(std::size_t i, std::size_t j, std::size_t k) {
    const std::uint8_t* along_y = hash_tables.next.data() + j;
    const std::uint8_t* along_z = hash_tables.gradient_pair.data() + k;
    const std::size_t left = hash_tables.next[i];
    const std::size_t right = hash_tables.next[i + 1];
    return std::uint32_t{along_z[along_y[left]]} | std::uint32_t{along_z[along_y[right]]} << 8U |
           std::uint32_t{along_z[along_y[left + 1]]} << 16U |
           std::uint32_t{along_z[along_y[right + 1]]} << 24U;
}

}  // namespace mordant::simd
