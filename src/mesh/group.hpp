#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace mordant::detail {

/// The faces of a submesh that has any. Groups are kept in face order, and cover the mesh.
struct Group {
    std::uint32_t first_face = 0;
    std::uint32_t face_count = 0;
    std::uint32_t submesh = 0;
    std::int32_t base_vertex = 0;
    bool has_own_vertices = false;
    bool is_mirrored = false;
};

/// The position in `groups` of the one that holds `face`. It has no branch to mispredict, since faces come
/// in erosion order.
inline std::size_t find_group(std::span<const Group> groups, std::uint32_t face) noexcept {
    std::size_t found = 0;
    for (std::size_t left = groups.size(); left > 1; left -= left / 2) {
        found += groups[found + left / 2].first_face <= face ? left / 2 : 0;
    }
    return found;
}

/// `find_group` for a pass over many faces. Most lie in a stretch that one group holds, and need no search.
class GroupFinder {
public:
    /// There is at least one group.
    explicit GroupFinder(std::span<const Group> groups) noexcept : groups_(groups) {
        const std::uint32_t last = groups.back().first_face + groups.back().face_count - 1;
        while (last >> shift_ >= holders_.size()) ++shift_;
        for (std::uint32_t stretch = 0, group = 0; stretch <= last >> shift_; ++stretch) {
            const auto end_of = [&](std::uint32_t i) { return groups[i].first_face + groups[i].face_count; };
            while (end_of(group) <= stretch << shift_) ++group;
            holders_[stretch] = end_of(group) >= (stretch + 1) << shift_ ? group : several;
        }
    }

    std::size_t operator()(std::uint32_t face) const noexcept {
        const std::uint32_t holder = holders_[face >> shift_];
        return holder != several ? holder : find_group(groups_, face);
    }

private:
    static constexpr std::uint32_t several = ~0U;

    std::span<const Group> groups_;
    std::array<std::uint32_t, 1024> holders_{};
    std::uint64_t shift_ = 0;  // Of a type that no store of a slot can alias.
};

}  // namespace mordant::detail
