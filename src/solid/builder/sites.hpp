// Gives the points of one tile's polygons their sites.
#pragma once

#include "src/base/key_map.hpp"
#include "src/solid/builder/cutter.hpp"
#include "src/solid/builder/stages.hpp"

namespace mordant::detail {

/// A cell and one of its tetrahedra.
struct TetPlace {
    Int3 cell;
    std::uint8_t tet;

    /// A point on a plane counts as above it.
    explicit TetPlace(const Levels& levels) noexcept : cell{levels[0] >> 1, levels[1] >> 1, levels[2] >> 1} {
        const auto is_above = [&](std::int32_t family) {
            return levels[static_cast<std::size_t>(family)] >= 2 * family_value(family, cell);
        };
        tet = tet_of(is_above(3), is_above(4), is_above(5));
    }

    /// The family of the side that lies opposite one of the tetrahedron's nodes.
    std::int32_t family_opposite(std::size_t node) const noexcept {
        const auto& axes = tet_axes[tet];
        if (node == 0 || node == 3) return axes[node == 0 ? 0 : 2];
        constexpr std::array<std::int32_t, 3> by_axis_left_out{4, 5, 3};
        return by_axis_left_out[axes[node == 1 ? 2 : 0]];
    }
};

class SiteNamer {
public:
    SiteNamer(const Shell& shell, Sites& sites, Pierces& pierces, const Allocator& allocator) noexcept
        : shell_(shell), sites_(sites), pierces_(pierces), allocator_(allocator) {}

    void start_tile(std::uint32_t key) noexcept;
    Stretch tile_sites() const noexcept { return {first_site_, sites_.twins.count() - first_site_}; }

    /// The site, numbered within the tile, or nothing when there is no memory.
    std::optional<std::uint32_t> name(std::uint32_t face, const FaceCutter& cutter, const Meeting& meeting,
                                      const Support& arriving, const Support& leaving) noexcept;

private:
    bool add(const ShellFace& face, const Meeting& meeting, std::uint32_t twin) noexcept;
    bool add_stencil(const Meeting& meeting) noexcept;
    VertexOrigin origin_of(const ShellFace& face, const Meeting& meeting) const noexcept;

    const Shell& shell_;
    Sites& sites_;
    Pierces& pierces_;
    const Allocator& allocator_;
    KeyMap numbers_;  // Counted from 1.
    Int3 first_node_{};
    std::uint32_t first_site_ = 0;
};

}  // namespace mordant::detail
