// The kernels that turn a brick's field into triangles. Places are in cells from the brick's first node. All
// of them read and write whole vectors, so what lies beyond the end of a list must be finite.
#pragma once

#include "simd/kernels.hpp"

namespace mordant::simd {

inline constexpr std::size_t mesher_lanes = 8;

template <std::size_t size>
using Columns = std::array<std::array<float, size>, 3>;

// ---- cells.cpp

/// Cells whose corners differ in sign, and what the cap is like in each if it has no surface in it.
struct CellColumns {
    static constexpr std::size_t most = 512 + mesher_lanes;
    static constexpr std::uint32_t flat_bit = 64;

    std::array<std::int32_t, most> cells{};
    /// A bit for each side, numbered as twice the axis and one more for the upper, whose square the cap
    /// crosses nearly straight. That depends on the square alone. And `flat_bit`.
    std::array<std::int32_t, most> verdicts;
    /// The cap adds `volume + shadow * z` to the volume of a closed surface, where z is that of the cell's
    /// floor.
    std::array<float, most> volumes;
    std::array<float, most> shadows;
};

/// `bend` is how far the corner on a square's diagonal may lie from the way between its neighbours, and
/// `thickness` how thick a slab a flat cap may need.
void judge_cells(const float* field, std::size_t count, float bend, float thickness, CellColumns& columns);

// ---- stars.cpp

/// The triangles round one vertex, the hub. Each is a *spoke*, and has two more, counter-clockwise.
struct alignas(32) Star {
    static constexpr std::size_t most = 24;
    static constexpr std::size_t room = most + mesher_lanes;

    Columns<room> a_places{};
    Columns<room> b_places{};
    std::array<std::uint32_t, room> a{};
    std::array<std::uint32_t, room> b{};
    std::array<float, room> errors{};  ///< How far each is from where the surface first was.
    // As the last `weigh_collapse` left them.
    std::array<float, room> shifts{};  ///< How far each would move.
    Float3 target_place{};
    std::uint32_t target = 0;

    Float3 hub_place{};
    std::uint32_t count = 0;
};

/// How much a collapse may change.
struct Leeway {
    float shift;  ///< How far a triangle may end up from where the surface first was.
    /// The cosine of the most that a new triangle may tilt from their mean.
    float facing = 0.55F;
    /// The shares of a star's width by which it may move in one step. They keep the shape of a small hole,
    /// and of a crumb.
    float filling = 0.17F;
    float shaving = 0.17F;
};

/// Whether moving the hub onto its target keeps to the leeway.
bool weigh_collapse(Star& star, const Leeway& leeway);

/// Sixteen boxes, in 256ths of a cell. Those that are not filled in meet nothing.
struct BoxBlock {
    static constexpr std::size_t size = 16;
    static constexpr float steps = 256;
    using Axes = std::array<std::array<std::int16_t, size>, 3>;

    Axes low;
    Axes high;
};

/// A place this near to a face is on it.
inline constexpr float face_slack = 1e-5F;

struct Plane {
    Float3 normal;  ///< Of unit length.
    float level;
};

/// A triangle's plane, and those along its edges, which face inward.
struct Facet {
    Plane plane;
    std::array<Plane, 3> edges;
};

/// After `weigh_collapse`: whether no facet lies in the space that the spokes would sweep, and none of them
/// would lie on one. The blocks have the facets' boxes.
bool sweeps_nothing(const Star& star, std::span<const BoxBlock> boxes, const Facet* facets);

/// Triangles' boxes, and their unit normals in hundredths.
struct TriangleBlock {
    BoxBlock boxes;
    BoxBlock::Axes normals;
};

/// Writes the pairs whose boxes meet and whose normals are over 75° apart, from the triangle `next` on, which
/// it moves. It returns how many, once they are `enough` or there are no more. There is room for `enough +
/// count`.
std::size_t find_opposed(const TriangleBlock* blocks, std::uint32_t count, std::uint32_t& next,
                         std::size_t enough, std::array<std::uint32_t, 2>* pairs);

// ---- triangles.cpp

/// Points, each with a triangle of its own.
struct NearColumns {
    static constexpr std::size_t most = 32;

    /// From the triangle's first corner: to the point, and to its other corners.
    std::array<Columns<most>, 3> arms{};
    Columns<most> weights;  ///< Of the corners, at the triangle's nearest place.
    std::array<float, most> distances;
};

void find_nearest(std::size_t count, NearColumns& columns);

/// Places in a plane where the glow is known, and by how much the triangle that holds each misses it.
struct GlowProbes {
    static constexpr std::size_t most = 144;

    std::array<float, most> x{};
    std::array<float, most> y{};
    std::array<float, most> glows{};
    std::array<float, most> misses{};
    std::array<std::uint32_t, most> triangles{};
    std::size_t count = 0;
};

struct GlowTriangle {
    std::array<Float3, 3> corners;  ///< Counter-clockwise: x, y and the glow.
    std::uint32_t number;
};

/// Gives each triangle the probes that it holds. Returns the first probe that is missed most, or their count
/// if none is by more than `tolerance`.
std::size_t find_worst_probe(std::span<const GlowTriangle> triangles, float tolerance, GlowProbes& probes);

/// Two fields at the corners of triangles, across which they are linear.
struct TakenColumns {
    static constexpr std::size_t most = 128;

    Columns<most> before{};
    Columns<most> after{};
    std::array<float, most> shares;  ///< Of each, in which the first is positive and the second is not.
};

void measure_taken(std::size_t count, TakenColumns& columns);

}  // namespace mordant::simd
