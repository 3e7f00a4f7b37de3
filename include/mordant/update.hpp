// What an update of a carving reports: the tiles that changed, what fell off, and what burnt away.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>

#include "mordant/mesh.hpp"
#include "mordant/tile.hpp"

namespace mordant {

struct UpdateOptions {
    /// Debris of less volume than this is reported without a mesh. A sheet counts as one cell thick.
    double crumb_volume = 0;
    /// The most embers to report.
    std::uint32_t max_embers = 0;
};

/// A piece that lost its last connection to the anchors. It is in mesh space, where it stood.
class Debris {
public:
    /// Closed, apart from sheets. It has each submesh of the source, empty or not, and then the caps', which
    /// also fills the source's openings. A crumb has no faces and no submeshes.
    MeshView view() const noexcept {
        return {whole_.vertices.positions, whole_.indices, submeshes_, winding_};
    }
    /// The same triangles in the form of a tile, with their vertices and draws.
    const Tile& whole() const noexcept { return whole_; }
    bool is_crumb() const noexcept { return whole_.indices.empty(); }

    /// Counted as `Solid::volume` counts it, so a region that is inside out counts against it.
    double volume() const noexcept { return volume_; }
    /// Its centre of mass, or the middle of its bounds if it has no volume.
    const Eigen::Vector3f& centre() const noexcept { return centre_; }
    /// About that centre, along the mesh's axes, at a density of 1.
    const Eigen::Matrix3d& inertia() const noexcept { return inertia_; }
    /// Up to 26 of its outermost vertices, for a convex collider. A crumb has none.
    std::span<const Eigen::Vector3f> hull() const noexcept { return hull_; }

private:
    friend struct detail::SolidAccess;

    Tile whole_;
    std::span<const Submesh> submeshes_;
    std::span<const Eigen::Vector3f> hull_;
    double volume_ = 0;
    Eigen::Matrix3d inertia_ = Eigen::Matrix3d::Zero();
    Eigen::Vector3f centre_ = Eigen::Vector3f::Zero();
    Winding winding_ = Winding::counter_clockwise;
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
    /// The tiles whose triangles changed, in ascending order.
    std::span<const std::uint32_t> tiles() const noexcept { return tiles_; }
    /// The source's submeshes that own any of those triangles, before or now, in ascending order.
    std::span<const std::uint32_t> submeshes() const noexcept { return submeshes_; }
    /// What fell, which those tiles no longer have. Only a solid with anchors drops anything.
    std::span<const Debris> debris() const noexcept { return debris_; }
    Embers embers() const noexcept { return embers_; }

private:
    friend struct detail::SolidAccess;

    std::span<const std::uint32_t> tiles_;
    std::span<const std::uint32_t> submeshes_;
    std::span<const Debris> debris_;
    Embers embers_;
};

}  // namespace mordant
