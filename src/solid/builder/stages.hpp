// The stages that turn a classified shell into a solid, in their order. Those that return a bool return false
// when there is no memory.
#pragma once

#include "src/solid/shell/shell.hpp"

namespace mordant::detail {

/// Where a body's face crosses an edge of the lattice that runs along an axis.
struct Pierce {
    std::uint64_t key;
    std::uint32_t site;  ///< Among all the solid's.
    /// The step that the face adds to the winding count. Once they are sorted, the count beyond it.
    std::int32_t winding;

    static constexpr unsigned bits = 13;

    /// By body, then by row, then along the row. `node` is the edge's lower one.
    static std::uint64_t key_of(std::uint32_t body, std::size_t axis, const Int3& node) noexcept {
        std::uint64_t key = body;
        for (const std::size_t turn : {1U, 2U, 0U})
            key = key << bits | static_cast<std::uint32_t>(node[(axis + turn) % 3]);
        return key;
    }
};

using Pierces = std::array<Array<Pierce>, 3>;

/// A cell of 0 is fitted. A mesh with no extent gets a lattice of no cells.
Result<Lattice> fit_lattice(const Shell& shell, const SolidData& solid, double cell) noexcept;

/// Makes the tiles that faces reach, with their sites, patches, plates and fragments.
bool cut_surface(const Shell& shell, SolidData& solid, Pierces& pierces, const Allocator& allocator) noexcept;

/// Adds the tiles that lie wholly inside, and gives each tile its layers.
Result<void> lay_layers(const Shell& shell, Pierces& pierces, SolidData& solid,
                        const Allocator& allocator) noexcept;

bool scatter_samples(const Shell& shell, SolidData& solid, const Allocator& allocator) noexcept;

/// Works out what the anchors hold up at rest, and how near to them each node is.
bool find_supports(SolidData& solid, const Allocator& allocator) noexcept;

/// Writes the source's own faces, and each tile as it is at rest.
bool write_rest(const Shell& shell, SolidData& solid, const Allocator& allocator) noexcept;

}  // namespace mordant::detail
