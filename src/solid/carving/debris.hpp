// The meshes and measures of what fell in one update.
#pragma once

#include "src/solid/carving/join.hpp"
#include "src/solid/mesher/mesher.hpp"

namespace mordant::detail {

/// Those that return a bool return false when there is no memory.
class DebrisList {
public:
    void clear() noexcept;

    /// A piece is begun, given each of its tiles, and ended.
    void begin(const SolidData& solid, std::uint32_t first_tile) noexcept;
    [[nodiscard]] bool add_tile(const SolidData& solid, std::uint32_t tile, const TileField& field,
                                std::span<Lane> lanes, const Allocator& allocator) noexcept;
    [[nodiscard]] Result<void> end(const SolidData& solid, double crumb_volume,
                                   const Allocator& allocator) noexcept;

    /// Once no more are to come, and so nothing will move.
    std::span<const Debris> describe(const SolidData& solid) noexcept;

    std::size_t memory() const noexcept {
        return tiles_.bytes() + index_counts_.bytes() + meshes_.bytes() + submeshes_.bytes() +
               hulls_.bytes() + pieces_.bytes() + described_.bytes();
    }

private:
    struct Piece {
        Moments moments;
        Vector middle;  // Of its bounds.
        std::optional<std::size_t> mesh;
        std::size_t first_submesh;
        Stretch hull;
    };

    // The piece in hand.
    Moments moments_;
    Array<std::byte> tiles_;
    Array<std::uint32_t> index_counts_;

    Array<std::byte> meshes_;
    Array<Submesh> submeshes_;
    Array<Eigen::Vector3f> hulls_;
    Array<Piece> pieces_;
    Array<Debris> described_;
};

}  // namespace mordant::detail
