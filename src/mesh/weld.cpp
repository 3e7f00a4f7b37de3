#include "src/mesh/weld.hpp"

#include <algorithm>
#include <bit>

#include "src/base/number_table.hpp"
#include "src/mesh/contact.hpp"

namespace mordant::detail {
namespace {

std::uint64_t hash_of(const Float3& position) {
    // Adding zero makes -0 hash as the +0 that it equals.
    const auto bits = [&](std::size_t axis) {
        return std::uint64_t{std::bit_cast<std::uint32_t>(position[axis] + 0.0F)};
    };
    return (bits(0) << 32U | bits(1)) ^ bits(2) * 0xC2B2AE3D27D4EB4FU;
}

/// Most corners are a vertex that was seen lately, and need no hashing. The others are sightings, which are
/// numbered. A block of faces takes each step in a loop of its own, so that its waits overlap.
class Welder {
public:
    explicit Welder(const MeshReader& mesh) : mesh_(mesh) {}

    bool reserve(const Allocator& allocator) {
        std::size_t most = 0;
        for (const Group& group : mesh_.groups())
            most += std::min(mesh_.positions(group).count, std::size_t{3} * group.face_count);
        const std::size_t remembered = std::bit_ceil(std::clamp<std::size_t>(most, block_corners, 8192));
        if (!table_.reserve(most, allocator) || !allocate(positions_, most, allocator) ||
            !allocate(recent_, remembered, allocator) || !allocate(knots_seen_, remembered, allocator))
            return false;
        std::ranges::fill(recent_, Recent{});
        return true;
    }

    void weld(const Group& group, std::span<Triangle> knots) {
        const std::uint32_t group_start = sightings_;
        const std::uint32_t end = group.first_face + group.face_count;
        for (std::uint32_t first = group.first_face; first < end; first += simd::block_size) {
            const std::span block =
                knots.subspan(first, std::min<std::size_t>(simd::block_size, end - first));
            for (std::uint32_t face = first; Triangle & triangle : block) triangle = mesh_.triangle(face++);
            const std::span corners{reinterpret_cast<std::uint32_t*>(block.data()), 3 * block.size()};
            std::array<std::uint32_t, block_corners> sighted;
            tie(group, std::span{sighted}.first(sight(corners, group_start, sighted.data())));
            const std::span<const std::uint32_t> seen = knots_seen_;
            for (std::uint32_t& corner : corners) corner = seen[corner & (seen.size() - 1)];
        }
    }

    /// Of each knot.
    std::span<const Float3> positions() const { return {positions_.data(), knot_count_}; }

private:
    static constexpr std::size_t block_corners = 3 * simd::block_size;

    using Recent = std::uint64_t;  // An index, above its sighting. Those count from 1.

    /// Replaces each index with its sighting. Lists the indices of the new ones, and returns how many.
    std::size_t sight(std::span<std::uint32_t> corners, std::uint32_t group_start, std::uint32_t* sighted) {
        const std::span<Recent> recent = recent_;
        const std::uint32_t first = sightings_;
        const auto kept = static_cast<std::uint32_t>(knots_seen_.size() - block_corners);
        const std::uint32_t oldest = std::max(group_start, first - std::min(first, kept));
        std::uint32_t next = first;
        for (std::uint32_t& corner : corners) {
            const std::uint32_t index = corner;
            Recent& seen = recent[index & (recent.size() - 1)];
            const Recent wanted = Recent{index} << 32U;
            const bool is_new = seen - (wanted + oldest) > 0xFFFFFFFFU - oldest;
            seen = is_new ? wanted + next : seen;
            corner = static_cast<std::uint32_t>(seen);
            sighted[next - first] = index;
            next += is_new ? 1 : 0;
        }
        return next - first;
    }

    /// Gives each new sighting its knot.
    void tie(const Group& group, std::span<const std::uint32_t> sighted) {
        std::array<Float3, block_corners> places;
        std::array<std::size_t, block_corners> homes;
        for (std::size_t i = 0; i < sighted.size(); ++i) places[i] = mesh_.corner(group, sighted[i]);
        for (std::size_t i = 0; i < sighted.size(); ++i) homes[i] = table_.fetch_home(hash_of(places[i]));
        Float3* const positions = positions_.data();
        for (std::size_t i = 0; i < sighted.size(); ++i) {
            std::uint32_t& knot = table_.find_from(
                homes[i], [&](std::uint32_t other) { return positions[other] == places[i]; });
            if (knot == NumberTable::vacant) {
                positions[knot_count_] = places[i];
                knot = static_cast<std::uint32_t>(knot_count_++);
            }
            knots_seen_[(sightings_ + i) & (knots_seen_.size() - 1)] = knot;
        }
        sightings_ += static_cast<std::uint32_t>(sighted.size());
    }

    const MeshReader& mesh_;
    NumberTable table_;
    Buffer<Float3> positions_;
    Buffer<Recent> recent_;             // By the low bits of an index.
    Buffer<std::uint32_t> knots_seen_;  // By the low bits of a sighting.
    std::uint32_t sightings_ = 1;
    std::size_t knot_count_ = 0;
};

}  // namespace

std::optional<std::uint32_t> weld(const MeshReader& mesh, float contact_distance, std::span<Triangle> knots,
                                  const Allocator& allocator) noexcept {
    Welder welder(mesh);
    if (!welder.reserve(allocator)) return {};
    for (const Group& group : mesh.groups()) welder.weld(group, knots);
    const auto count = static_cast<std::uint32_t>(welder.positions().size());
    if (contact_distance == 0) return count;

    Buffer<std::uint32_t> joined;
    if (!allocate(joined, count, allocator) ||
        !join_close_points(welder.positions(), contact_distance, joined, allocator))
        return {};
    for (Triangle& corners : knots) {
        for (std::uint32_t& knot : corners) knot = joined[knot];
    }
    return count;
}

}  // namespace mordant::detail
