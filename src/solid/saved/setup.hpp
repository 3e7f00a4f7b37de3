// The fixed records of snapshots and edits, as docs/saved-data.md lays them out.
#pragma once

#include "mordant/carving.hpp"
#include "src/base/envelope.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

inline constexpr Format carving_format{{'M', 'R', 'D', 'N', 'T', 'C', 'R', 'V'}, 3, "carving"};
inline constexpr Format edit_format{{'M', 'R', 'D', 'N', 'T', 'E', 'D', 'T'}, 1, "edit"};

struct Cut;

/// Which solid it is of.
struct SavedSolid {
    std::uint64_t mesh_hash;
    std::uint64_t options_hash;
    double cell;

    static SavedSolid of(const SolidData& solid) noexcept {
        return {solid.mesh_hash, solid.options_hash, solid.lattice.cell};
    }
};

/// The face means the same whatever a later release makes of the parts, and the bounds outlast a new export.
struct SavedBody {
    std::uint32_t face;
    Bounds bounds;
};

struct SavedSetup {
    static constexpr std::uint32_t through_material = 1;
    static constexpr std::uint32_t loose = 2;
    static constexpr std::uint32_t piece = 4;

    SavedSolid solid;
    double seed;
    double noise_scale;
    double spread;
    std::array<double, 3> noise_offset;
    Float3 bias;
    Float3 through;
    std::uint32_t octaves;
    std::uint32_t flags;
    std::uint64_t source_count;

    static SavedSetup of(const CarvingState& state) noexcept;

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

static_assert(sizeof(SavedSetup) == 112 && sizeof(SavedSource) == 32 && sizeof(SavedBody) == 28,
              "they are saved as they lie");

std::uint64_t hash_setup(const CarvingState& state) noexcept;

// These are in save.cpp and load.cpp.
Result<Buffer<std::byte>> save_edit(const CarvingState& state, const Cut& cut) noexcept;
Result<void> apply_edit(CarvingState& state, std::span<const std::byte> bytes) noexcept;

}  // namespace mordant::detail
