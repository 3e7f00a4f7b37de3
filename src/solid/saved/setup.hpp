// The part of a snapshot that no edit changes, as docs/saved-data.md lays it out.
#pragma once

#include "mordant/pattern.hpp"
#include "src/base/envelope.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

inline constexpr Format carving_format{{'M', 'R', 'D', 'N', 'T', 'C', 'R', 'V'}, 2, "carving"};

struct SavedSetup {
    static constexpr std::uint32_t through_material = 1;

    std::uint64_t mesh_hash;
    std::uint64_t options_hash;
    double cell;
    double seed;
    double noise_scale;
    double spread;
    std::array<double, 3> noise_offset;
    Float3 bias;
    Float3 through;
    std::uint32_t octaves;
    std::uint32_t flags;
    std::uint64_t source_count;

    static SavedSetup of(const SolidData& solid, const Pattern& pattern, bool is_through_material) noexcept;

    /// Without its sources.
    Pattern pattern() const noexcept;
};

struct SavedSource {
    std::uint32_t shape;
    Float3 origin;
    Float3 direction;
    float delay;

    static SavedSource of(const Source& source) noexcept;
    Source source() const noexcept;
};

static_assert(sizeof(SavedSetup) == 112 && sizeof(SavedSource) == 32, "they are saved as they lie");

std::uint64_t hash_setup(const SolidData& solid, const Pattern& pattern, bool is_through_material) noexcept;

}  // namespace mordant::detail
