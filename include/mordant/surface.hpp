#pragma once

#include <cstdint>
#include <span>

#include "mordant/catalog.hpp"
#include "mordant/change.hpp"
#include "mordant/draw_range.hpp"
#include "mordant/error.hpp"
#include "mordant/export.h"

namespace mordant {

/// One eroding instance of a catalog, which it keeps alive. No method allocates. One thread at a time may
/// change a surface; different surfaces are independent, even when they share a catalog.
class MORDANT_API Surface {
public:
    /// Starts whole, at progress 0.
    explicit Surface(const Catalog& catalog) noexcept : catalog_(catalog) {}

    /// Afterwards exactly the faces with `rank < progress` are gone. Clamps to 0..1, and fails on NaN.
    /// Constant time, or a binary search with anchors or `Pace::area`.
    [[nodiscard]] Result<Change> set_progress(double progress) noexcept;

    /// Sets a progress at which exactly `count` faces are gone: 0 for none, 1 for all that erode, and
    /// otherwise halfway between two ranks. Fails for a count that no progress gives, as one inside a piece.
    /// It costs what `set_progress` does.
    [[nodiscard]] Result<Change> set_gone_count(std::uint32_t count) noexcept;

    /// Moves to another catalog of the same mesh, such as a `hit`, and keeps the progress. Fails with
    /// `invalid_argument` if their fingerprints differ, and with `wrong_state` unless the same faces are gone
    /// there, which takes a pass over them, and one over all faces for a catalog's first fingerprint. It lets
    /// go of the old catalog, so first finish with any `Change` or `DrawRanges` from it.
    [[nodiscard]] Result<void> set_catalog(const Catalog& catalog) noexcept;

    const Catalog& catalog() const noexcept { return catalog_; }
    double progress() const noexcept { return progress_; }

    /// The faces in the slots below this count are the gone ones.
    std::uint32_t gone_count() const noexcept { return gone_count_; }

    /// Whether no face is gone. Until one is, draw the mesh's own index buffer, which suits the vertex cache.
    bool is_whole() const noexcept { return gone_count_ == 0; }

    /// By the face's number in the source mesh. False for a face that the mesh does not have.
    bool is_present(std::uint32_t face) const noexcept;

    /// What to draw: every present face, once.
    DrawRanges draw_ranges() const noexcept;

    /// The present faces that the next `width` of progress takes, to draw again with a glow. The width is
    /// held to the progress so far, so the edge grows from nothing. Empty at 0 and 1, or if `width` is NaN.
    DrawRanges edge_ranges(double width) const noexcept;

private:
    friend struct detail::Access;

    Catalog catalog_;
    double progress_ = 0;
    std::uint32_t gone_count_ = 0;
};

/// Sets `surfaces[i]` to `progress[i]` in one pass, and fills `changes` unless it is empty. A NaN, or a
/// length that differs, changes no surface.
[[nodiscard]] MORDANT_API Result<void> set_progress(std::span<Surface> surfaces,
                                                    std::span<const double> progress,
                                                    std::span<Change> changes = {}) noexcept;

}  // namespace mordant
