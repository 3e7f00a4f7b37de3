// What an update of a carving reports: the tiles that changed, what fell off, and what burnt away.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>

#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/mesh.hpp"
#include "mordant/rigid_shape.hpp"
#include "mordant/skin.hpp"
#include "mordant/tile.hpp"

namespace mordant {

class Carving;

namespace detail {
struct CarvingState;
}  // namespace detail

struct UpdateOptions {
    /// Debris of less volume than this is reported without a mesh. A sheet counts as one cell thick.
    double crumb_volume = 0;
    /// The most embers to report.
    std::uint32_t max_embers = 0;
    /// With a pose, debris has its vertices, centre, inertia and hulls as it stands in that pose.
    SolidPose pose{};
};

/// A piece that has left a carving. It is in mesh space, where it stood. Valid until the carving's next
/// update.
class MORDANT_API Debris {
public:
    /// Its triangles, in the form of a tile. They are closed, apart from sheets: the caps' material also
    /// fills the source's openings. A crumb has none.
    const Tile& whole() const noexcept { return whole_; }

    /// The same as a mesh, which has each submesh of the source, empty or not, and then the caps'. A crumb's
    /// is empty. If those outnumber its indices, the first call takes memory, and without any the view is
    /// empty.
    MeshView view() const noexcept;

    bool is_crumb() const noexcept { return whole_.indices.empty(); }

    /// Counted as `Solid::volume` counts it, so a sheet has none.
    double volume() const noexcept { return volume_; }

    /// These three are as a `RigidShape` has them.
    double mass() const noexcept { return mass_; }
    const Eigen::Vector3f& centre() const noexcept { return centre_; }
    const Eigen::Matrix3d& inertia() const noexcept { return inertia_; }

    /// The corners of one convex collider. No vertex is further outside it than half a cell, or 2% of the
    /// piece's diagonal. It is never flat. A crumb has none.
    std::span<const Eigen::Vector3f> hull() const noexcept { return hull_; }

    /// With several hulls, where one would fit it badly. Time follows its triangles.
    [[nodiscard]] Result<RigidShape> rigid_shape() const noexcept;

    /// The piece as a loose carving of the same solid, at rest and with its tiles built. It has the same
    /// pattern and resources, and no progress yet. Time and memory follow its own size.
    [[nodiscard]] Result<Carving> carving() const noexcept;

private:
    friend struct detail::SolidAccess;

    Tile whole_;
    std::span<const Eigen::Vector3f> hull_;
    double volume_ = 0;
    double mass_ = 0;
    Eigen::Matrix3d inertia_ = Eigen::Matrix3d::Zero();
    Eigen::Vector3f centre_ = Eigen::Vector3f::Zero();
    const detail::CarvingState* from_ = nullptr;
    std::uint32_t number_ = 0;
};

/// Points spread evenly over the source's surface where brushes and progress have just taken it: four to a
/// square cell, or as many as were asked for. Any number from the start are as even as all of them.
struct Embers {
    /// Their origins give their attributes and their skin, as those of any other vertex do.
    CarvedVertices points{};
    std::span<const std::uint32_t> faces{};  ///< The source face of each.
    double area = 0;                         ///< Of the surface that they stand for.
};

/// What an update did. Valid until the carving's next update.
class Update {
public:
    /// The tiles to upload, in ascending order: those that changed, and the first time all that have
    /// triangles.
    std::span<const std::uint32_t> tiles() const noexcept { return tiles_; }
    /// Only those that changed, for a caller that has read every tile already, as for its colliders.
    std::span<const std::uint32_t> changed_tiles() const noexcept { return changed_tiles_; }
    /// The source's submeshes that own any of those triangles, before or now, in ascending order.
    std::span<const std::uint32_t> submeshes() const noexcept { return submeshes_; }
    /// What fell, which those tiles no longer have. Their order depends on the edits alone.
    std::span<const Debris> debris() const noexcept { return debris_; }
    Embers embers() const noexcept { return embers_; }

private:
    friend struct detail::SolidAccess;

    std::span<const std::uint32_t> tiles_;
    std::span<const std::uint32_t> changed_tiles_;
    std::span<const std::uint32_t> submeshes_;
    std::span<const Debris> debris_;
    Embers embers_;
};

}  // namespace mordant
