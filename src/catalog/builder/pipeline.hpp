// The one way to make a catalog: score, sort, topology, pace, pieces, freeze. `build` and `hit` differ only
// in the feed that they give it.
#pragma once

#include <cstdint>
#include <span>

#include "src/catalog/builder/workspace.hpp"
#include "src/catalog/data.hpp"

namespace mordant::detail {

/// What a hit inherits, and no stage may move. A build inherits nothing.
struct Past {
    const CatalogData* catalog = nullptr;
    std::uint32_t gone = 0;  ///< Its slots below this.
};

/// Where the faces come from. Those that are not inherited are its candidates, numbered from 0 in the order
/// that equal scores keep.
class Feed {
public:
    /// As `ScoreFaces`, and the reason for a candidate that it refuses.
    virtual bool score(std::uint32_t first, std::uint32_t count, double* scores) const noexcept = 0;
    virtual Failure explain(std::uint32_t candidate) const noexcept = 0;

    /// Turns sorted candidates, which follow the inherited slots, into a face number for every slot.
    virtual void name_faces(std::span<std::uint32_t> faces,
                            std::span<std::uint32_t> notes) const noexcept = 0;

    virtual Result<void> describe(Topology& topology) const noexcept = 0;

    /// Fills the rows, and the slots, which hold the notes until then. Only anchors can have moved a face
    /// since `name_faces`.
    virtual void fill(std::span<const std::uint32_t> faces, std::span<std::uint32_t> slots,
                      const Rows& rows) const noexcept = 0;

protected:
    ~Feed() = default;
};

/// Makes `slots` the inverse of `faces`.
void find_slots(std::span<const std::uint32_t> faces, std::span<std::uint32_t> slots,
                const JobSystem& jobs) noexcept;

/// The caller holds the default floating-point mode.
Result<Catalog> bake(const Recipe& recipe, std::span<const Group> groups, const Feed& feed, const Past& past,
                     const Resources& resources) noexcept;

}  // namespace mordant::detail
