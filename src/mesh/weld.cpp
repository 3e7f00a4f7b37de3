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

/// A vertex seen lately. Most corners are one, and need no hashing.
struct Recent {
    const Group* group = nullptr;
    std::uint32_t index = 0;
    std::uint32_t knot = 0;
};

}  // namespace

std::optional<std::uint32_t> weld(const MeshReader& mesh, float contact_distance, std::span<Triangle> knots,
                                  const Allocator& allocator) noexcept {
    std::size_t most = 0;
    for (const Group& group : mesh.groups())
        most += std::min(mesh.positions(group).count, std::size_t{3} * group.face_count);
    NumberTable table;
    Buffer<Float3> positions;
    Buffer<Recent> recent;
    if (!table.reserve(most, allocator) || !allocate(positions, most, allocator) ||
        !allocate(recent, std::min<std::size_t>(std::bit_ceil(most), 8192), allocator)) {
        return {};
    }
    std::ranges::fill(recent, Recent{});

    std::uint32_t count = 0;
    mesh.for_each_face([&](const Group& group, std::uint32_t face) {
        const Triangle triangle = mesh.triangle(face);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            Recent& seen = recent[triangle[corner] & (recent.size() - 1)];
            if (seen.index != triangle[corner] || seen.group != &group) {
                const Float3 position = mesh.corner(group, triangle[corner]);
                std::uint32_t& knot = table.find(
                    hash_of(position), [&](std::uint32_t other) { return positions[other] == position; });
                if (knot == NumberTable::vacant) positions[knot = count++] = position;
                seen = {&group, triangle[corner], knot};
            }
            knots[face][corner] = seen.knot;
        }
    });
    if (contact_distance == 0) return count;

    Buffer<std::uint32_t> joined;
    if (!allocate(joined, count, allocator) ||
        !join_close_points(std::span{positions}.first(count), contact_distance, joined, allocator))
        return {};
    for (Triangle& corners : knots) {
        for (std::uint32_t& knot : corners) knot = joined[knot];
    }
    return count;
}

}  // namespace mordant::detail
