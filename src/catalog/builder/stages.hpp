// The stages between sorting and freezing. Each leaves the inherited slots alone.
#pragma once

#include "src/catalog/builder/pipeline.hpp"

namespace mordant::detail {

/// The columns that these stages rewrite, by slot.
struct Timeline {
    std::span<std::uint32_t> faces;
    std::span<double> ranks;  ///< Of the slots that erode.
};

// ---- pace.cpp

/// Moves the anchors behind the other faces that erode, and returns the slot of the first.
std::uint32_t move_anchors_last(const Timeline& timeline, const Topology& topology, std::uint32_t first,
                                std::span<std::uint32_t> scratch) noexcept;

void space_ranks(const Timeline& timeline, const Topology& topology, Pace pace, const Past& past,
                 const JobSystem& jobs) noexcept;

// ---- pieces.cpp

/// Moves each piece up behind the face that cuts it. The slots from `first_held` on are the anchors and the
/// faces that never erode.
Result<Falls> cut_pieces(const Timeline& timeline, const Topology& topology, const Past& past,
                         std::uint32_t first_held, const PieceScratch& scratch,
                         const Resources& resources) noexcept;

/// Gives the pieces from slot `first` on their centres and areas.
void measure_pieces(std::span<Piece> pieces, std::uint32_t first, std::span<const std::uint32_t> faces,
                    std::span<const double> areas, std::span<const Eigen::Vector3f> centroids) noexcept;

}  // namespace mordant::detail
