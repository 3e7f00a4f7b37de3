// What a solid holds. All that `Solid::build` makes follows the faces. What follows the cells is made when a
// carving first needs it, and is shared from then on.
#pragma once

#include "mordant/tile.hpp"
#include "src/base/meter.hpp"
#include "src/base/owned.hpp"
#include "src/solid/box_tree.hpp"
#include "src/solid/brick/cache.hpp"
#include "src/solid/brick/cutter.hpp"
#include "src/solid/brick/map.hpp"
#include "src/solid/brick/mixture.hpp"
#include "src/solid/load/loads.hpp"
#include "src/solid/support/contacts.hpp"
#include "src/solid/support/pieces.hpp"
#include "src/solid/support/ties.hpp"

namespace mordant::detail {

struct Survey;
struct Workshop;

/// A source vertex of a part that was inside out, and the way that the surface now faces there.
struct TurnedVertex {
    std::uint64_t key;
    Float3 normal;
};

/// Neighbouring faces of one submesh. Its tile draws all of them that the bricks' tiles do not. Only a piece
/// that has fallen draws the fills among them.
struct Bundle {
    Stretch faces;
    std::uint32_t submesh = 0;
    Int3 low{};  ///< The cells round it.
    Int3 high{};
    std::size_t rest = 0;  ///< Where its untouched triangles lie in `SolidData::rest`.
};

/// One of the different kinds of matter that a solid has.
struct Substance : Matter {
    float lateness = 0;  ///< How much later progress takes it than the softest, in ranges of the scores.
    /// Under load: what a square cell of it bears, and what a cubic cell weighs, in the same units.
    float bearing = 0;
    float burden = 0;
};

struct Body {
    Bounds bounds;
    double share = 1;  ///< Of its volume, that counts. The rest is counted by the bodies that it overlaps.
    std::uint32_t substance = 0;  ///< Of most of its surface.
    /// Bodies that may overlap have different ones, and the caps of the lowest lie on top.
    std::uint32_t rank = 0;
    bool is_mixed = false;    ///< It has other substances too.
    bool is_endless = false;  ///< In strength, throughout. A cavity has no matter, and is not.
};

/// The body that a source vertex bounds.
struct VertexBody {
    std::uint64_t key;
    std::uint32_t body;
};

/// Faces that are spread evenly over what one body has of one submesh.
struct Swatch {
    std::array<std::uint32_t, 16> faces{};
    std::uint32_t count = 0;
    std::uint32_t substance = 0;
    double area = 0;
};

struct SolidData {
    explicit SolidData(const Allocator& host) noexcept;
    SolidData(const SolidData&) = delete;
    SolidData& operator=(const SolidData&) = delete;
    ~SolidData();

    std::atomic<std::size_t> owners = 1;
    Buffer<std::byte> memory;  ///< Its own.
    Meter meter;

    Lattice lattice;
    Bounds bounds;  ///< Of the faces that have any area.
    /// The lattice that it had when stray faces counted too, as snapshots before version 3 need.
    Bounds bounds_with_strays;
    double cell_with_strays = 0;
    Winding winding = Winding::counter_clockwise;
    double volume = 0;
    double fixed_volume = 0;  ///< Of the parts that are kept whole.
    bool has_anchors = false;
    bool has_fixed_faces = false;
    /// The limit that cutting all of it would pass, if any.
    std::optional<std::pair<const char*, std::uint32_t>> limit_on_whole;
    /// Of what it was built from, as docs/saved-data.md lays down.
    std::uint64_t mesh_hash = 0;
    std::uint64_t options_hash = 0;

    Array<Substance> substances;
    Matter usual_matter;  ///< Of its largest body.
    /// The bodies that have any of another hardness than that, and those that are mixed, in ascending order.
    Array<std::uint32_t> unusually_hard;
    Array<std::uint32_t> mixed_bodies;
    float most_lateness = 0;
    std::uint32_t inside_count = 1;
    std::uint64_t matter_hash = 0;  ///< 0 for the default. Snapshots do not have it.

    Shell shell;
    Array<SolidPart> parts;
    Array<Body> bodies;                    ///< Numbered as the parts, so a cavity's is not used.
    Array<VertexBody> vertex_bodies;       ///< By key, where the body's share or its density is unusual.
    Pool<Swatch, std::uint64_t> swatches;  ///< By body and submesh.
    Array<std::uint32_t> part_of_face;
    Array<SubmeshFrame> frames;
    std::optional<std::uint32_t> last_vertex;  ///< Over all the frames.
    Array<TurnedVertex> turned;                ///< By key.

    BoxTree face_tree;  ///< In cells, as is the next. It has all that are not collapsed.
    BoxTree bundle_tree;
    BrickMap map;
    Array<Bundle> bundles;  ///< By submesh.
    Array<std::uint32_t> bundled_faces;
    Array<std::uint32_t> bundle_of_face;
    Array<std::byte> rest;
    std::int64_t rest_indices = 0;

    // Under load.
    Vector down;
    Owned<Loads> loads;
    mutable BrickCache<Grain> grains;

    // Made on demand.
    mutable BrickCache<Brick> bricks;
    mutable BrickCache<Mixture> mixtures;
    mutable BrickCache<Contacts> contacts;
    mutable BrickCache<BrickPieces> footings;
    mutable SpinLock lock;  ///< Of the next three.
    mutable Owned<Ties> ties;
    mutable Owned<Survey> survey;
    mutable Owned<Workshop> idle_workshop;  ///< The first of a chain.

    const Allocator& allocator() const noexcept { return meter.allocator(); }

    /// Whether all of it may be cut.
    Result<void> check_whole(const char* for_what = "progress") const noexcept;

    Vector centre() const noexcept { return (widen(bounds.low) + widen(bounds.high)) * 0.5; }
    float rim_limit() const noexcept { return rim_band * static_cast<float>(lattice.cell); }

    FaceCutter cutter_of(std::uint32_t face) const noexcept {
        return {IntegerGrid(lattice), shell.knots(shell.faces[face]), shell.corners(shell.faces[face])};
    }

    const Substance& substance_of(std::uint32_t body) const noexcept {
        return substances[bodies[body].substance];
    }

    /// With those of the caps.
    std::size_t submesh_count() const noexcept { return frames.size() + inside_count; }

    /// The bundles' tiles come first, and then the bricks'.
    std::uint32_t tile_count() const noexcept { return bundles.count() + map.count(); }
    std::uint32_t tile_of_brick(std::uint32_t key) const noexcept {
        return bundles.count() + map.number_of(key);
    }
};

}  // namespace mordant::detail
