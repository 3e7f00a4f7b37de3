// What a carving holds.
#pragma once

#include "src/solid/carving/batcher.hpp"
#include "src/solid/carving/embers.hpp"
#include "src/solid/progress/scores.hpp"
#include "src/solid/support/debris.hpp"

namespace mordant::detail {

/// All that is as of the last update.
struct Shown {
    explicit Shown(const Allocator& allocator) noexcept : damage(allocator) {}

    double progress = 0;
    Damage damage;
    Pool<BrickPieces> pieces;  ///< By key, with anchors. A brick that is not here has those of its footing.
    TileStore tiles;
    bool draws_source = true;
};

/// What the last update has to say.
struct Report {
    Array<std::uint32_t> tiles;
    Array<std::uint32_t> submeshes;
    DebrisList debris;
    EmberList embers;
    bool lists_all = false;  ///< The caller has not yet heard that the tiles stand in for the source.
};

struct CarvingState {
    CarvingState(const Solid& of, const CarvingOptions& given) noexcept
        : solid(of),
          meter(given.resources.allocator),
          job_system(given.resources.jobs),
          through_material(given.through_material) {}

    Solid solid;
    Buffer<std::byte> memory;  ///< Its own.
    Meter meter;               ///< What outlives the carving comes from its host.
    JobSystem job_system;

    bool through_material;
    Pattern pattern;
    ScoreFrame frame;
    Buffer<Source> sources;        ///< The pattern's.
    std::uint64_t setup_hash = 0;  ///< Of all that no edit changes.
    NodeScores scores;

    Shown shown{allocator()};
    // The edits since then.
    double progress = 0;
    Damage damage{allocator(), &shown.damage};

    Report report;
    Pool<Batcher, std::uint64_t> batchers;  ///< By the hash of their submeshes.

    const SolidData& data() const noexcept { return SolidAccess::data(solid); }
    const Allocator& allocator() const noexcept { return meter.allocator(); }
    const JobSystem& jobs() const noexcept { return job_system; }

    std::uint64_t hash() const noexcept;

    /// As the edits have left it, whatever is loose.
    BrickField edited_field(std::uint32_t key) const noexcept {
        BrickField field = scores.field(key, progress);
        field.damage = damage.of(key);
        return field;
    }

    BrickField shown_field(std::uint32_t key) const noexcept {
        BrickField field = scores.field(key, shown.progress);
        field.damage = shown.damage.of(key);
        field.hide(shown.pieces.find(key));
        return field;
    }
};

/// Brings what is shown up to the edits, or fails and leaves it as it was. Unless `may_fall`, all that is
/// loose is hidden.
Result<void> update_state(CarvingState& state, const UpdateOptions& options, bool may_fall) noexcept;

/// Settles the workshop's pending damage, and makes it part of the edits.
Result<void> keep_edit(CarvingState& state, Workshop& shop) noexcept;

}  // namespace mordant::detail
