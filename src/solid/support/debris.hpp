// The meshes and measures of what fell in one update.
#pragma once

#include "src/solid/carving/join.hpp"

namespace mordant::detail {

struct CarvingState;
struct Workshop;

/// For the fall in hand.
struct DebrisLists {
    Array<std::uint32_t> keys;
    Array<std::size_t>
        blocks;  ///< On the shelf: one for each of its bricks, and one for its faces' remainders.
};

class DebrisList {
public:
    void clear() noexcept;

    /// A fall, from its tiles.
    Result<void> add(const SolidData& solid, ForEachBlock blocks, double crumb_volume,
                     const Allocator& allocator) noexcept;

    /// Once no more are to come, and so nothing will move.
    std::span<const Debris> describe(const SolidData& solid) noexcept;

private:
    struct Fall {
        double volume;
        Float3 centre;
        std::array<double, 9> inertia;
        std::optional<std::size_t> mesh;
        std::size_t first_submesh;
        Stretch hull;
    };

    Array<std::uint32_t> index_counts_;
    Array<std::byte> meshes_;
    Array<Submesh> submeshes_;
    Array<Eigen::Vector3f> hulls_;
    Array<Fall> falls_;
    Array<Debris> described_;
};

/// Makes debris of the falls that the search has listed, and adds what they leave to the pending damage. It
/// is in falls.cpp.
Result<void> drop_falls(const CarvingState& state, double crumb_volume, Workshop& shop,
                        DebrisList& debris) noexcept;

}  // namespace mordant::detail
