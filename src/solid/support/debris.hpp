// What left a carving in one update: the extent of each piece, and then its mesh and measures.
#pragma once

#include "src/solid/carving/join.hpp"
#include "src/solid/rigid/hull.hpp"
#include "src/solid/rigid/mass.hpp"
#include "src/solid/support/extent.hpp"

namespace mordant::detail {

/// A piece on its way out, which later cuts of the same update may divide again.
struct Leaver {
    Stretch keys;
    Stretch bodies;
    Stretch imprint;
    std::uint32_t next_cut;
    bool is_connected;  ///< A shard may turn out to be several.
};

/// Those that return a bool return false when there is no memory.
class DebrisList {
public:
    struct Fall {
        Leaver leaver;
        std::size_t mesh;
        std::size_t first_move;
        MassSums sums;
        double volume;       ///< Of the exact surface.
        double counted = 0;  ///< Its volume as it is reported.
        Mass mass{};
        bool is_crumb = false;
        Stretch hull{};
    };

    explicit DebrisList(const Allocator& allocator) noexcept : allocator_(allocator) {}

    void clear() noexcept;

    /// It empties the imprint.
    [[nodiscard]] bool add_leaver(std::span<const std::uint32_t> keys, std::span<const std::uint32_t> bodies,
                                  Imprint& imprint, std::uint32_t next_cut, bool is_connected) noexcept;
    std::span<const Leaver> leavers() const noexcept { return leavers_; }
    ExtentView extent_of(const Leaver& leaver) const noexcept {
        return {leaver.keys.of(keys_), leaver.bodies.of(bodies_), leaver.imprint.of(imprints_)};
    }

    /// One that no cut divides any more, from its tiles.
    Result<void> add_fall(const SolidData& solid, const Leaver& leaver, ForEachBlock blocks,
                          const SolidPose& pose) noexcept;

    /// Once no more are to come. They share what was `lost` out among them.
    [[nodiscard]] bool finish(const CarvingState& state, double lost, double crumb_volume, ConvexHull& hull,
                              const Allocator& scratch) noexcept;

    std::span<const Debris> described() const noexcept { return described_; }
    const Fall& fall(std::uint32_t number) const noexcept { return falls_[number]; }
    /// Even of a crumb.
    Tile mesh_of(const SolidData& solid, std::uint32_t number) const noexcept {
        return TileBlock::at(&meshes_[falls_[number].mesh]).view(solid);
    }

    /// For `Debris::view`, from any thread. Empty when there is no memory.
    std::span<const Submesh> submeshes_of(const SolidData& solid, std::uint32_t number) const noexcept;

private:
    void share_out(const CarvingState& state, double lost) noexcept;
    bool pose_block(std::byte* bytes, const SolidPose& pose) noexcept;

    const Allocator& allocator_;
    Array<Leaver> leavers_;
    Array<std::uint32_t> keys_;
    Array<std::uint32_t> bodies_;
    Array<ImprintBlock> imprints_;

    Array<Fall> falls_;
    Array<DrawRange> draws_;
    Array<std::byte> meshes_;
    Array<Transform> moves_;
    Array<Eigen::Vector3f> hulls_;
    Array<Debris> described_;
    mutable SpinLock lock_;
    mutable Array<Array<Submesh>> submeshes_;  // By fall. Each is empty until it is asked for.
};

}  // namespace mordant::detail
