#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "mordant/brush.hpp"
#include "mordant/buffer.hpp"
#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/mesh.hpp"
#include "mordant/pattern.hpp"
#include "mordant/ray.hpp"
#include "mordant/resources.hpp"
#include "mordant/rigid_shape.hpp"
#include "mordant/solid.hpp"
#include "mordant/tile.hpp"
#include "mordant/update.hpp"

namespace mordant {

/// The most shards of one `shatter`, and the most slices and shatters between two updates.
inline constexpr std::uint32_t max_shards = 256;
inline constexpr std::uint32_t max_cuts = 64;

struct CarvingOptions {
    /// Measures the distance from the pattern's sources through the material at rest, not through the air, so
    /// that a wound in one foot climbs the leg before it reaches the other.
    bool through_material = false;
    Resources resources{};  ///< Used for as long as the carving lives.
    /// For a prop that physics moves. It heeds no anchors: when it comes apart, its largest piece stays and
    /// the others leave as debris.
    bool is_loose = false;
};

/// Where a tile's vertices go in the vertex buffer of a `Batch`.
struct Placement {
    std::uint32_t tile = 0;
    std::uint32_t first_vertex = 0;
};

/// A carving, or a group of its submeshes, in one vertex buffer and one index buffer, with one draw for each
/// material. It says what to upload since the last batch of the same. Valid until the carving's next update
/// or batch.
struct Batch {
    /// The lengths that the two buffers need. When either changes, everything is listed for upload.
    std::uint32_t vertex_count = 0;
    std::span<const std::uint32_t> indices{};  ///< Triangles of no area fill the room that tiles grow into.

    std::span<const Placement> placed{};  ///< The tiles whose vertices to write.
    std::span<const IndexRange> dirty{};  ///< The indices to upload, in ascending, separate ranges.
    std::span<const DrawRange> draws{};   ///< In the order of their submeshes.
    /// What to write for each of `placed`. In a group's batch that is only some of a tile, which may come
    /// twice.
    std::span<const CarvedVertices> vertices{};
};

/// A tile's triangles for physics, which outlive the carving: welded, and within a cell of what is drawn.
/// All of a carving's are closed together if its drawing is, and a hole two cells wide stays open.
class Collider {
public:
    /// In mesh space, with no submeshes. It may have no faces.
    MeshView view() const noexcept { return {positions(), indices(), {}, winding_}; }
    std::span<const Eigen::Vector3f> positions() const noexcept { return positions_; }
    std::span<const std::uint32_t> indices() const noexcept { return indices_; }

private:
    friend class Carving;

    Buffer<Eigen::Vector3f> positions_;
    Buffer<std::uint32_t> indices_;
    Winding winding_ = Winding::counter_clockwise;
};

/// The place that is nearest to breaking.
struct Strain {
    Eigen::Vector3f position = Eigen::Vector3f::Zero();
    double value = 0;  ///< As `Carving::strain_at` gives it.
};

/// A carving's triangles as one mesh, which outlives the carving.
class MORDANT_API CarvedMesh {
public:
    /// It has each submesh of the source, empty or not, and then the caps'. Transforms are already applied.
    MeshView view() const noexcept;
    /// The same triangles in the form of a tile, with their vertices and draws.
    const Tile& whole() const noexcept { return whole_; }

private:
    friend struct detail::SolidAccess;
    explicit CarvedMesh(const Solid& solid) noexcept : solid_(solid) {}

    Solid solid_;
    Buffer<std::byte> memory_;
    Buffer<Submesh> submeshes_;
    Tile whole_;
};

/// One instance of a solid, with its own pattern, progress and damage. Edits only record; `update` makes the
/// triangles, and everything that describes them is as of the last update. The same state gives the same
/// triangles, bit for bit, however it was reached. A fall counts as damage, so with anchors the state depends
/// on when the updates ran.
///
/// One thread at a time may change a carving. One that was moved from can only be assigned to or destroyed.
class MORDANT_API Carving {
public:
    /// Keeps the solid alive and copies the pattern. It holds under 2 KB until its first edit. Any thread.
    [[nodiscard]] static Result<Carving> create(const Solid& solid, const Pattern& pattern = {},
                                                const CarvingOptions& options = {}) noexcept;

    /// A carving as `save` found it, with its tiles built. Its first update lists all that have triangles.
    /// Trusts none of `bytes`, and refuses those of a solid with another mesh, cell or options. Any thread.
    [[nodiscard]] static Result<Carving> load(const Solid& solid, std::span<const std::byte> bytes,
                                              const Resources& resources = {}) noexcept;

    /// As `load`, but for a solid whose mesh has since been exported again, reordered or touched up, or that
    /// has another cell or other options. The damage comes to lie in the same place in mesh space. Any
    /// thread.
    [[nodiscard]] static Result<Carving> adapt(const Solid& solid, std::span<const std::byte> bytes,
                                               const Resources& resources = {}) noexcept;

    Carving(Carving&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}
    Carving& operator=(Carving&& other) noexcept {
        Carving old(std::move(other));
        std::swap(state_, old.state_);
        return *this;
    }
    ~Carving();

    const Solid& solid() const noexcept;

    /// The share of the volume that the pattern takes, lowest scores first, and of the sheets' area. Clamps
    /// to 0..1. Fails on NaN, and above 0 for a solid that is too large to cut whole. Constant time.
    [[nodiscard]] Result<void> set_progress(double progress) noexcept;
    double progress() const noexcept;

    /// Keeps the damage, so that what has been shot can then burn from its last wound. Fails unless the
    /// progress is 0, and was at the last update. Time follows the sources.
    [[nodiscard]] Result<void> set_pattern(const Pattern& pattern, bool through_material = false) noexcept;

    /// These take time in proportion to the cells that the brush reaches. One that touches nothing carves
    /// nothing. Healing undoes damage and not progress, and a brush that covers the whole mesh undoes all of
    /// it.
    [[nodiscard]] Result<void> carve(const Brush& brush) noexcept;
    [[nodiscard]] Result<void> heal(const Brush& brush) noexcept;

    /// These two act in the next update, after its brushes and in their own order, and also on what an
    /// earlier one severs. A slice takes no material: what it severs leaves, and with no anchors the largest
    /// piece stays. One that severs nothing changes nothing.
    [[nodiscard]] Result<void> slice(const Blade& blade) noexcept;
    /// What the brush covers leaves as about `shards` pieces, whatever its strength and roughness.
    [[nodiscard]] Result<void> shatter(const Brush& brush, std::uint32_t shards) noexcept;

    /// The same four on a character as it stands: the brush or the blade is where the pose's matrices lead,
    /// and touches only what is there. Each returns its edit, for peers to `apply` with no pose or skin.
    [[nodiscard]] Result<Buffer<std::byte>> carve(const Brush& brush, const SolidPose& pose) noexcept;
    [[nodiscard]] Result<Buffer<std::byte>> heal(const Brush& brush, const SolidPose& pose) noexcept;
    [[nodiscard]] Result<Buffer<std::byte>> slice(const Blade& blade, const SolidPose& pose) noexcept;
    [[nodiscard]] Result<Buffer<std::byte>> shatter(const Brush& brush, std::uint32_t shards,
                                                    const SolidPose& pose) noexcept;

    /// Trusts none of `edit`, and refuses that of a solid with another mesh, cell or options.
    [[nodiscard]] Result<void> apply(std::span<const std::byte> edit) noexcept;

    /// Drops what has come loose, and rebuilds the tiles that the edits touched, in parallel. It allocates
    /// only to hold more than it has held before. After a failure the edits are still pending, and the tiles
    /// are as they were, though perhaps at another address.
    [[nodiscard]] Result<Update> update(const UpdateOptions& options = {}) noexcept;

    /// Whether something is still too thin for its load. The next update then breaks more, with or without
    /// edits.
    bool is_collapsing() const noexcept;

    /// How near the matter within about a cell of a point is to breaking: 0 with no load, and above 1 where
    /// it is about to. An undamaged solid has 2/3 at most. None of these three allocates.
    double strain_at(const Eigen::Vector3f& point) const noexcept;
    Strain greatest_strain() const noexcept;

    /// True until an update first changes something: draw the source mesh meanwhile. That update lists every
    /// tile that has triangles, and from then on the tiles stand in for the source.
    bool draws_source() const noexcept;

    /// Whether one of the source's submeshes is whole, so that you may draw it yourself in place of its
    /// group's batch. True again once its damage is healed. Constant time.
    bool draws_source(std::uint32_t submesh) const noexcept;

    /// `index` must be below the solid's `tile_count()`. Valid until the next update.
    Tile tile(std::uint32_t index) const noexcept;

    /// Lays the tiles out for drawing together. Its cost follows the tiles that changed since the last call,
    /// except when it runs out of room and lays all of them out again.
    [[nodiscard]] Result<Batch> batch() noexcept;

    /// The same for a group of submeshes, with the caps that are nearest to them. It is in the space of the
    /// first: before its transform, which must not be flat. Name a group by the same list each time.
    [[nodiscard]] Result<Batch> batch(std::span<const std::uint32_t> submeshes) noexcept;

    /// Time follows the tile's triangles. Any number of threads may ask at once.
    [[nodiscard]] Result<Collider> collider(std::uint32_t tile) const noexcept;

    /// What is left, counted as `Solid::volume` counts it. It is exact, where the caps are drawn to a
    /// fraction of a cell. Constant time.
    double volume() const noexcept;

    /// What is left, for physics. Time follows the triangles.
    [[nodiscard]] Result<RigidShape> rigid_shape(const SolidPose& pose = {}) const noexcept;

    /// All the tiles as one mesh, or the source's own faces while nothing is gone. Linear time.
    [[nodiscard]] Result<CarvedMesh> to_mesh() const noexcept;

    /// The first triangle in the ray's way, from its front or its back. At rest it tries only the tiles along
    /// the ray. In a pose it reads every vertex's joints, and skins those that they may have taken near the
    /// ray. None of these three allocates.
    [[nodiscard]] Result<std::optional<SolidHit>> raycast(const Ray& ray,
                                                          const SolidPose& pose = {}) const noexcept;

    /// The place nearest to a point, which takes a hit on a ragdoll's collider back to the rest pose.
    /// Nothing, if no triangle is left. Linear time.
    [[nodiscard]] Result<std::optional<SolidHit>> nearest(const Eigen::Vector3f& point,
                                                          const SolidPose& pose = {}) const noexcept;

    /// Whether there is material at a point, at rest. A sheet has none, nor has a point that is not finite.
    bool contains(const Eigen::Vector3f& point) const noexcept;

    /// Its pattern, progress and damage, with the edits since the last update. The size follows the damage.
    /// The bytes are the same on every platform, and every later release loads them.
    [[nodiscard]] Result<Buffer<std::byte>> save() const noexcept;

    /// Of its solid, matter, pattern, progress and damage, for peers that run the same release to compare. It
    /// catches mistakes, not forgery. Constant time.
    std::uint64_t hash() const noexcept;

    /// The bytes that it holds, apart from its solid's.
    std::size_t memory() const noexcept;

private:
    friend struct detail::SolidAccess;

    explicit Carving(detail::CarvingState* state) noexcept : state_(state) {}

    detail::CarvingState* state_;
};

/// Updates many carvings, of any solids, with the same results as one by one. Their tiles are drawn together,
/// so that small edits too keep the threads busy: give the carvings the same jobs. It fills `updates` unless
/// that is empty, and takes one of `options` for all or one for each.
///
/// A null, a carving that was moved from or comes twice, bad options or a length that differs changes
/// nothing. After another failure the first few may be updated. The rest have an empty update, and their
/// edits are still pending.
[[nodiscard]] MORDANT_API Result<void> update_all(std::span<Carving* const> carvings,
                                                  std::span<Update> updates = {},
                                                  std::span<const UpdateOptions> options = {}) noexcept;

}  // namespace mordant
