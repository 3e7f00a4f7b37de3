// The steps between sorting a catalog's faces and freezing it. Each leaves alone the slots below `first`,
// which a hit inherits.
#pragma once

#include "src/catalog/data.hpp"
#include "src/catalog/traits.hpp"

namespace mordant::detail {

/// Applies `data.traits` to the sorted `data.faces`: sets the ranks, moves the anchors to the end, and moves
/// each piece up behind the face that cuts it. `before` is the catalog that was hit, if one was.
Result<void> apply_traits(CatalogData& data, const CatalogData* before, std::uint32_t first,
                          const Allocator& allocator) noexcept;

/// The last step of that. The slots from `first_held` on are the anchors and the faces that never erode.
/// Returns false when there is no memory.
bool cut_pieces(CatalogData& data, std::span<const Piece> inherited, std::uint32_t first,
                std::uint32_t first_held, const Allocator& allocator) noexcept;

/// Gives pieces their centres and areas, once the centroids are in place.
void measure_pieces(CatalogData& data, std::uint32_t first) noexcept;

}  // namespace mordant::detail
