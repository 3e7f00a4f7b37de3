// What a carving holds.
#pragma once

#include "src/solid/blocks.hpp"
#include "src/solid/carving/batcher.hpp"
#include "src/solid/carving/damage.hpp"
#include "src/solid/carving/debris.hpp"
#include "src/solid/carving/embers.hpp"
#include "src/solid/carving/regrowth.hpp"
#include "src/solid/carving/scores.hpp"
#include "src/solid/carving/support.hpp"

namespace mordant::detail {

/// What only a carving with anchors needs.
struct Shedding {
    SupportGraph support;
    DebrisList debris;
    Damage damage;  ///< Within an update. Where it has a tile, that is the carving's with the falls added.

    std::size_t memory() const noexcept { return support.memory() + debris.memory() + damage.memory(); }
};

struct CarvingState {
    Solid solid;
    CarvingOptions options;
    Pattern pattern;
    ScoreFrame frame;
    Buffer<Source> sources{};      ///< The pattern's.
    Buffer<std::byte> memory{};    ///< Its own.
    std::uint64_t setup_hash = 0;  ///< Of all that no edit changes.

    double progress = 0;
    Damage damage{};
    TileSet edited{};
    Array<Regrowth> regrowth{};  ///< It gets one at its first weak heal.

    // As of the last update.
    double shown_progress = 0;
    Damage shown_damage{};
    bool draws_source = true;
    bool owes_all_tiles = false;  ///< The caller has not yet heard that the tiles stand in for the source.
    NodeScores scores{};
    TileStore store{};
    Array<std::uint32_t> changed{};
    Array<Shedding> shedding{};  ///< With anchors it gets one, at the first update that has work.
    EmberList embers{};
    Batcher batcher{};
    Array<Lane> lanes{};

    const SolidData& data() const noexcept { return SolidAccess::data(solid); }
    const Allocator& allocator() const noexcept { return options.resources.allocator; }
    bool has_anchors() const noexcept { return !data().supports.empty(); }
    bool is_source() const noexcept { return store.is_all_at_rest() && shown_progress < 1; }

    std::uint64_t hash() const noexcept;

    /// As the edits have left it, whatever is loose.
    TileField edited_field(std::uint32_t tile) const noexcept {
        TileField field = scores.field(tile, progress);
        field.damage = damage.of(tile);
        return field;
    }

    TileField shown_field(std::uint32_t tile) const noexcept {
        TileField field = scores.field(tile, shown_progress);
        field.damage = shown_damage.of(tile);
        if (!shedding.empty()) field.hide(shedding[0].support.shown(data(), tile));
        return field;
    }
};

/// Brings all that is "as of the last update" up to the edits, or fails and leaves it as it was. Unless
/// `may_fall`, all that is loose is hidden.
Result<void> update_state(CarvingState& state, const UpdateOptions& options, bool may_fall) noexcept;

/// Makes debris of the falls that the support has listed, and adds them to their damage and to `edited`.
Result<void> drop_falls(CarvingState& state, double crumb_volume) noexcept;

}  // namespace mordant::detail
