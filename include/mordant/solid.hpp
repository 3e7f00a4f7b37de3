#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/matter.hpp"
#include "mordant/mesh.hpp"
#include "mordant/resources.hpp"

namespace mordant {

namespace detail {
struct SolidData;
struct SolidAccess;
}  // namespace detail

/// The limits of any solid: its faces, the cells along each axis of its lattice, and the bricks of 8 × 8 × 8
/// cells that it reaches.
inline constexpr std::uint32_t max_solid_faces = 1U << 24U;
inline constexpr std::uint32_t max_cells_across = 8000;
inline constexpr std::uint32_t max_bricks = 1U << 24U;

/// The limits of one that is cut whole, for progress or by `Solid::prepare`: the cells that its surface
/// crosses (counted once for each face), and the cells inside it (counted once for each part). In a solid
/// that passes them, one brush may carve `max_brush_bricks`.
inline constexpr std::uint32_t max_surface_cells = 1U << 21U;
inline constexpr std::uint32_t max_volume_cells = 1U << 24U;
inline constexpr std::uint32_t max_brush_bricks = 1U << 15U;

/// Faces of one kind that hang together, and what the solid made of them.
struct SolidPart {
    enum class Kind : std::uint8_t {
        solid,   ///< It has an inside. Its openings are filled, out of sight.
        cavity,  ///< A hollow in the solid part around it.
        sheet,   ///< It erodes with smooth rims and no caps, as a cape does.
    };

    Kind kind = Kind::solid;
    bool is_inside_out = false;    ///< Some or all of its faces are turned over, to face as its kind needs.
    std::uint32_t first_face = 0;  ///< The lowest of its faces, which need not be consecutive.
    std::uint32_t face_count = 0;
    std::uint32_t openings = 0;  ///< Loops of edges with a face on one side only.
    double volume = 0;           ///< 0 for a sheet, and negative for a cavity.
};

/// Overrules what the solid would make of the part that holds a face. One that gives neither a kind nor
/// matter makes it solid.
struct PartChoice {
    std::uint32_t face = 0;
    std::optional<SolidPart::Kind> kind{};
    std::optional<Matter> matter{};
};

struct SolidOptions {
    /// The edge of a cell of the lattice, in mesh units: the size of the smallest hole. What a hole costs
    /// grows fourfold when it halves. 0 fits 64 cells to the mesh's diagonal, or fewer if it could not be cut
    /// whole.
    double cell = 0;
    /// Borrowed. Submeshes that never erode, as the frame of a door.
    std::span<const std::uint32_t> kept_submeshes{};
    /// Borrowed. Where several name one part, the last counts.
    std::span<const PartChoice> choices{};
    /// Borrowed. The numbers of the faces that hold the mesh up. Progress takes them last, and whatever loses
    /// its last connection with them, or with a kept face, falls as `Debris`.
    std::span<const std::uint32_t> anchors{};
    /// If given, what lies in this box holds, to within a cell: of the `anchors`, or without those of all the
    /// faces. It may be infinite.
    std::optional<Eigen::AlignedBox3f> anchor_box{};
    /// The allocator is used for as long as the solid lives, by whichever thread edits or updates a carving
    /// of it, one call at a time.
    Resources resources{};
    /// Borrowed. One for the whole mesh, or one for each submesh. Within a part that spans several, each
    /// place has the matter of the nearest face.
    std::span<const Matter> matter{};
    /// The way that weight pulls, in mesh space. Of any length but 0.
    Eigen::Vector3f down{0, -1, 0};
};

/// A mesh prepared for carving: its faces, closed and laid on a lattice. It knows nothing of patterns or
/// damage, which belong to each `Carving` of it. It is cut to the lattice only where damage comes near, and
/// its carvings share what is cut.
///
/// Copies share the data, and any threads may use them at once.
class MORDANT_API Solid {
public:
    /// Borrows nothing of `mesh`. Time and memory follow the faces, at any cell, unless it is under load. A
    /// lattice past a limit fails with `too_large`. Any thread.
    [[nodiscard]] static Result<Solid> build(const MeshView& mesh, const SolidOptions& options = {}) noexcept;

    Solid(const Solid& other) noexcept;
    Solid& operator=(const Solid& other) noexcept;
    ~Solid();

    /// Cuts all of it now, so that no update has to: for a game that will play its progress. It changes no
    /// result. Time and memory follow the cells. Any thread.
    [[nodiscard]] Result<void> prepare(const JobSystem& jobs = {}) const noexcept;

    /// Whether the two share their data.
    bool operator==(const Solid& other) const noexcept = default;

    /// The cell in use, which is never longer than the mesh's diagonal.
    double cell() const noexcept;

    /// Where parts overlap, that counts once, to within a few percent: each part has a share of its own
    /// volume.
    double volume() const noexcept;

    /// In the order of their first faces.
    std::span<const SolidPart> parts() const noexcept;

    /// A position in `parts()`. The face must be one of the mesh's.
    std::uint32_t part_of(std::uint32_t face) const noexcept;

    /// The first submesh of the caps, which is one past the last of the mesh's own.
    std::uint32_t inside_submesh() const noexcept;
    /// How many the caps have: one more than the highest `Matter::inside`.
    std::uint32_t inside_count() const noexcept;

    /// The same for each of its carvings, whatever happens to them. Most tiles are empty until damage comes.
    std::uint32_t tile_count() const noexcept;

    /// The bytes that it holds now, with what has been cut and the scratch that its carvings borrow.
    std::size_t memory() const noexcept;

private:
    friend struct detail::SolidAccess;
    explicit Solid(detail::SolidData* data) noexcept : data_(data) {}

    detail::SolidData* data_;
};

}  // namespace mordant
