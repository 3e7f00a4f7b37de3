// What a catalog is: a head of plain values, and the columns that follow it in one block. It knows nothing of
// how it was made or who holds it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

#include "mordant/catalog_options.hpp"
#include "mordant/pattern.hpp"
#include "src/base/block.hpp"
#include "src/base/vector.hpp"
#include "src/mesh/group.hpp"
#include "src/pattern/rank.hpp"

namespace mordant::detail {

/// The part of a pattern that a hit goes on using.
struct KeptNoise {
    double seed = 0;
    double scale = 0;
    std::array<double, 3> offset{};
    Float3 through{};
    std::uint32_t octaves = 0;

    static KeptNoise of(const Pattern& pattern) noexcept {
        const Eigen::Vector3d& cells = pattern.noise_offset;
        return {pattern.seed,
                pattern.noise_scale,
                {cells.x(), cells.y(), cells.z()},
                to_float3(pattern.through),
                pattern.octaves};
    }
    Pattern pattern() const noexcept {
        return {.seed = seed,
                .noise_scale = scale,
                .octaves = octaves,
                .through = to_eigen(through),
                .noise_offset = {offset[0], offset[1], offset[2]}};
    }
};

/// Counting from tallies takes time in the square of the groups, so beyond this a frame is not worth 4 bytes.
inline constexpr std::uint32_t max_tallied_groups = 64;

/// So that 16 copies of the indices can be counted in 32 bits.
inline constexpr std::uint32_t max_stepped_faces = 1U << 26U;

/// What is settled before a catalog is made. It fixes which columns there are, and how long.
struct Recipe {
    std::uint32_t face_count = 0;
    std::uint32_t erodible_count = 0;  ///< The slots from here on never erode.
    std::uint32_t submesh_count = 0;
    std::uint32_t group_count = 0;
    Layout layout = Layout::sorted;
    Pace pace = Pace::faces;
    bool has_resistance = false;
    bool has_anchors = false;
    bool is_lean = false;
    KeptNoise noise;

    /// Whether faces are weighed, and so ranks are stored and not evenly spaced.
    bool is_paced() const noexcept { return pace == Pace::area || has_anchors; }

    /// Whether `tallies` stands in for `group_slots`.
    bool is_tallied() const noexcept {
        return is_lean && group_count > 1 && group_count <= max_tallied_groups;
    }

    /// So far apart that the tallies take a 64th of a byte for each face.
    std::uint32_t slots_per_tally() const noexcept { return 256 * group_count; }
};

/// A column that the recipe does not call for is empty.
struct alignas(block_alignment) Baked : Recipe {
    Column<double> ranks;  ///< Of the erodible slots, never falling.
    Column<Group> groups;
    Column<std::uint32_t> groups_by_submesh;  ///< Their positions in `groups`.
    Column<std::uint32_t> faces;

    // By face number, for a hit to rank by.
    Column<float> resistance;
    Column<double> areas;
    Column<std::uint8_t> is_anchor;
    Column<Triangle> knots;  ///< See weld.hpp.
    std::uint32_t knot_count = 0;

    Column<Triangle> triangles;
    Column<Eigen::Vector3f> centroids;
    Column<Eigen::Vector3f> normals;
    /// From each group's first face on, its slots in ascending order. One group needs none.
    Column<std::uint32_t> group_slots;
    /// After every `slots_per_tally` slots, a row with how many faces each group has had so far.
    Column<std::uint32_t> tallies;
    Column<std::uint32_t> slots;

    /// The bytes of the head and its columns.
    static std::uint64_t size_for(const Recipe& recipe) noexcept;

    /// Must start a block of that size. It leaves the columns unfilled.
    explicit Baked(const Recipe& recipe) noexcept;

    double rank_of_slot(std::uint32_t slot) const noexcept {
        if (slot >= erodible_count) return std::numeric_limits<double>::infinity();
        return ranks.empty() ? even_rank(slot, erodible_count) : ranks[slot];
    }

    double rank_of_face(std::uint32_t face) const noexcept {
        return face < face_count ? rank_of_slot(slots[face]) : std::numeric_limits<double>::quiet_NaN();
    }

    std::uint32_t submesh_of(std::uint32_t face) const noexcept {
        return face < face_count ? groups[find_group(groups, face)].submesh : submesh_count;
    }

    /// How many faces are gone at a progress in 0..1.
    std::uint32_t gone_at(double progress) const noexcept {
        if (ranks.empty()) return even_ranks_below(progress, erodible_count);
        return static_cast<std::uint32_t>(std::ranges::lower_bound(ranks, progress) - ranks.begin());
    }

    /// A progress at which that many faces are gone, if there is one.
    Result<double> progress_at(std::uint32_t count) const noexcept;
};

}  // namespace mordant::detail
