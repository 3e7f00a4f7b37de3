#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "mordant/catalog.hpp"
#include "mordant/error.hpp"
#include "mordant/mesh.hpp"
#include "mordant/surface.hpp"

namespace mordant {

class Kit;

/// The engine's own name for an object in its world: a pointer, an entity id, or anything else unique.
using PartId = std::uint64_t;

struct PartInfo {
    std::string name{};
    bool has_mesh = false;
    std::uint32_t face_count = 0;
    Eigen::Vector3f centre = Eigen::Vector3f::Zero();  ///< Of its bounds, in its own space.
    Eigen::Vector3f size = Eigen::Vector3f::Zero();
    bool is_visible = true;
    /// `mordant::fingerprint` of its mesh, if the engine knows it without reading. With it, binding to a
    /// catalog refuses one of any other mesh, and without it only one of another face count.
    std::optional<std::uint64_t> fingerprint{};
};

/// What to make an overlay from. Borrowed for the call.
struct Overlay {
    std::optional<PartId> original{};  ///< None for the probe of `Kit::supported`, which is never shown.
    std::string name{};
    std::span<const Eigen::Vector3f> positions{};  ///< In the original's space.
    std::span<const Eigen::Vector3f> normals{};
    std::span<const Eigen::Vector2f> uvs{};
    std::span<const std::uint32_t> indices{};
};

/// What a kit needs from an engine. The kit calls it on the thread that called the kit, and no method may
/// call the kit back. A method that fails must change nothing; its error reaches the game as it is.
class Engine {
public:
    virtual ~Engine() = default;

    [[nodiscard]] virtual Result<PartInfo> describe(PartId part) noexcept = 0;

    /// The part's mesh, valid until the next call on the engine. Fails with `mesh_unreadable`.
    [[nodiscard]] virtual Result<MeshView> read_mesh(PartId part) noexcept = 0;

    /// From now until `release`, call `kit.part_destroyed(part)` if the part is destroyed.
    [[nodiscard]] virtual Result<void> claim(PartId part, Kit& kit) noexcept = 0;

    /// Undoes `claim` and any `upload`: the part draws its own indices again.
    virtual void release(PartId part) noexcept = 0;

    /// Makes a claimed part draw its own vertices through the catalog's indices, in place of any earlier
    /// upload. Equal catalogs can share a buffer. Fails with `live_mesh_failed` or `budget_spent`.
    [[nodiscard]] virtual Result<void> upload(PartId part, const Catalog& catalog) noexcept = 0;

    /// From now on, draw `surface.draw_ranges()` of the uploaded indices. While `surface.is_whole()`, the
    /// part's own indices draw the same for less. Called after each upload and whenever faces change.
    virtual void draw(PartId part, const Surface& surface) noexcept = 0;

    /// From the part's mesh space to the world, as it is now.
    virtual Transform world_transform(PartId part) noexcept = 0;

    /// Makes a part with the original's material, that moves with it and has no collision or picking. Fails
    /// as `upload` does.
    [[nodiscard]] virtual Result<PartId> create_overlay(const Overlay& overlay) noexcept = 0;
    virtual void destroy_overlay(PartId overlay) noexcept = 0;

    /// Shows or hides a part, and leaves its collision as it is.
    virtual void set_visible(PartId part, bool is_visible) noexcept = 0;
};

/// An engine's frame loop. A kit is subscribed only while something plays.
class FrameLoop {
public:
    virtual ~FrameLoop() = default;

    /// From now on, call `kit.step(dt)` once a frame.
    virtual void subscribe(Kit& kit) noexcept = 0;

    /// May be called from inside that `step`.
    virtual void unsubscribe(Kit& kit) noexcept = 0;
};

}  // namespace mordant
