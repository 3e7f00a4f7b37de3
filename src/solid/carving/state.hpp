// What a carving holds.
#pragma once

#include "src/solid/carving/batcher.hpp"
#include "src/solid/carving/embers.hpp"
#include "src/solid/damage/cut.hpp"
#include "src/solid/support/debris.hpp"
#include "src/solid/support/graph.hpp"

namespace mordant::detail {

/// All that is as of the last update.
struct Shown {
    explicit Shown(const Allocator& allocator) noexcept : damage(allocator) {}

    double progress = 0;
    Damage damage;
    PieceStore pieces;  ///< With anchors. A brick that is not here has those of its footing.
    TileStore tiles;
    Owned<Loads> loads;  ///< Under load, from the first update that has anything to do.
    bool draws_source = true;
};

struct Gone {
    explicit Gone(const Allocator& allocator) noexcept : debris(allocator) {}

    DebrisList debris;
    EmberList embers;
};

/// What the last update has to say.
struct Report {
    Array<std::uint32_t> tiles;
    Array<std::uint32_t> all_tiles;  ///< With those that did not change, for `lists_all`.
    Array<std::uint32_t> submeshes;
    Owned<Gone> gone;        ///< From the first update that has anything to do.
    bool lists_all = false;  ///< The caller has not yet heard that the tiles stand in for the source.
};

/// Whatever drives a carving's progress, and must hear of its end.
struct Player {
    void (*forget)(void* owner, std::uint32_t index) = nullptr;
    void* owner = nullptr;
    std::uint32_t index = 0;
};

struct CarvingState {
    CarvingState(const Solid& of, const CarvingOptions& given) noexcept
        : solid(of),
          meter(given.resources.allocator),
          job_system(given.resources.jobs),
          is_loose(given.is_loose) {}

    Solid solid;
    Buffer<std::byte> memory;  ///< Its own.
    Meter meter;               ///< What outlives the carving comes from its host.
    JobSystem job_system;

    bool through_material = false;
    bool is_loose;
    Pattern pattern;
    ScoreFrame frame;
    Buffer<Source> sources;        ///< The pattern's.
    std::uint64_t setup_hash = 0;  ///< Of all that no edit changes.
    Owned<Extent> extent;          ///< Of one that has left another.
    Owned<Survey> own_survey;      ///< Of the same, once it has any progress.
    NodeScores scores;

    Shown shown{allocator()};
    // The edits since then.
    double progress = 0;
    Damage damage{allocator(), &shown.damage};

    Array<Owned<Cut>> cuts;
    std::uint64_t cuts_hash = 0;
    bool is_drawn = true;  ///< False for a piece that has just got its extent.

    bool is_listed = false;  ///< Only while a list of carvings is being checked.
    Player player;

    Report report;
    Pool<Batcher, std::uint64_t> batchers;  ///< By the hash of their submeshes.

    const SolidData& data() const noexcept { return SolidAccess::data(solid); }
    const Allocator& allocator() const noexcept { return meter.allocator(); }
    const JobSystem& jobs() const noexcept { return job_system; }

    std::uint64_t hash() const noexcept;

    bool heeds_anchors() const noexcept { return data().has_anchors && !is_loose; }
    /// As of the last update. Null unless it is under load.
    const Loads* loads() const noexcept {
        if (is_loose) return nullptr;
        return shown.loads ? shown.loads.get() : data().loads.get();
    }
    bool is_collapsing() const noexcept { return shown.loads && shown.loads->peak.strain > 1; }
    const BrickMap& map() const noexcept { return extent ? extent->map : data().map; }

    /// With the progress of the edits.
    Subject subject(const Damage& with) const noexcept {
        return {data(), jobs(), map(), &with, extent ? &extent->bodies : nullptr, &scores, progress};
    }

    BrickField shown_field(std::uint32_t key) const noexcept {
        Subject then = subject(shown.damage);
        then.progress = shown.progress;
        BrickField field = then.field(key);
        field.hide(shown.pieces.find(key));
        return field;
    }
};

/// Makes a new carving a piece, once its `extent` is filled in.
void become_piece(CarvingState& state) noexcept;

/// Brings what is shown up to the edits, or fails and leaves it as it was. Nothing falls: all that anchors do
/// not hold is hidden.
Result<void> update_state(CarvingState& state) noexcept;

/// What `update_all` does, for carvings that are held in any way.
struct ManyUpdates {
    std::size_t count;
    FunctionRef<CarvingState&(std::size_t)> state;
    FunctionRef<UpdateOptions(std::size_t)> options;
    /// Once the list is found good, it gets an empty update for each, since the last ones are about to go.
    FunctionRef<void(std::size_t, const Update&)> report;
};
Result<void> update_many(const ManyUpdates& all) noexcept;

/// Makes the workshop's pending damage part of the edits.
Result<void> keep_edit(CarvingState& state, Workshop& shop) noexcept;

/// A brush's acts at once, and the others wait for the update.
Result<void> use_cut(CarvingState& state, Owned<Cut> cut) noexcept;

}  // namespace mordant::detail
