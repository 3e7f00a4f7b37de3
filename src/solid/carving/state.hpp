// What a carving holds.
#pragma once

#include "src/solid/carving/batcher.hpp"
#include "src/solid/carving/damage.hpp"
#include "src/solid/carving/scores.hpp"

namespace mordant::detail {

struct CarvingState {
    Solid solid;
    Resources resources;
    Pattern pattern;
    ScoreFrame frame;
    Buffer<Source> sources{};    ///< The pattern's.
    Buffer<std::byte> memory{};  ///< Its own.

    double progress = 0;
    Damage damage{};
    TileSet edited{};

    // As of the last update.
    double shown_progress = 0;
    bool draws_source = true;
    NodeScores scores{};
    TileStore store{};
    Array<std::uint32_t> changed{};
    Array<Lane> lanes{};
    Batcher batcher{};

    const SolidData& data() const noexcept { return SolidAccess::data(solid); }
};

/// Rebuilds the tiles that edits have touched, and lists in `changed` those that differ. Returns false, with
/// the tiles as they were, when there is no memory.
bool update_tiles(CarvingState& state) noexcept;

Result<CarvedMesh> join_tiles(const CarvingState& state) noexcept;

}  // namespace mordant::detail
