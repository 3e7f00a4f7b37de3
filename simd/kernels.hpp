// The vectorized kernels, as plain functions over columns. Each is chosen for the processor at run time, and
// gives the same bits on all of them in the default floating-point mode.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace mordant::simd {

/// Points to a block: enough to hide the dispatch, and few enough for the first-level cache.
inline constexpr std::size_t block_size = 256;

/// Lanes in the widest vector.
inline constexpr std::size_t max_lanes = 16;

using Float3 = std::array<float, 3>;

/// Up to `block_size` points as columns. Kernels work in whole vectors, so whatever fills a block repeats
/// its last point up to a multiple of `max_lanes`.
struct alignas(64) PointBlock {
    std::array<std::array<float, block_size>, 3> axes;
    std::size_t count;
};

// ---- noise.cpp

float noise_at(double x, double y, double z);
void noise_columns(const double* x, const double* y, const double* z, std::size_t count, float* out);
void noise_columns(const float* x, const float* y, const float* z, std::size_t count, float* out);

/// Noise at `point * scale + offset`, computed in float64. `out` has room for a whole block.
void noise_block(const PointBlock& points, double scale, const std::array<double, 3>& offset, float* out);

// ---- score.cpp

/// `scores = noise + dot(point, bias)`. Returns whether they are all finite.
bool add_bias(const PointBlock& points, const float* noise, const Float3& bias, double* scores);

/// A segment, which may have no length, or a plane whose `direction` is a unit normal.
struct Reach {
    bool is_plane;
    std::array<double, 3> origin;
    std::array<double, 3> direction;
    double delay;
};

/// Lowers each of a whole block of `nearest` to the point's distance from `reach` plus its delay.
void approach(const PointBlock& points, const Reach& reach, double* nearest);

// ---- geometry.cpp

struct Vertices {
    const std::byte* data;
    std::size_t stride;
    const float* transform = nullptr;  ///< Into mesh space, if not null: three axes, then the translation.
};

/// Turns `count` packed points, at least one, into a block.
void load_points(const float* xyz, std::size_t count, PointBlock& out);

/// Whether each index is below `limit`.
bool indices_fit(const std::uint32_t* indices, std::size_t count, std::uint32_t limit);

// These take 1 to `block_size` faces.

/// Adds their centroids to those that `out` has, which must leave room for them.
void face_centroids(Vertices vertices, const std::uint32_t* indices, std::size_t count, PointBlock& out);

/// Their areas, worked out in float64.
void face_areas(Vertices vertices, const std::uint32_t* indices, std::size_t count, double* areas);

/// Widens `low` and `high` to hold their corners. Returns whether those are all finite.
bool face_bounds(Vertices vertices, const std::uint32_t* indices, std::size_t count, Float3& low,
                 Float3& high);

/// Packed centroids and unit normals. `side` is 1, or -1 to turn the normals over.
void face_geometry(Vertices vertices, const std::uint32_t* indices, std::size_t count, float side,
                   float* centroids, float* normals);

// ---- field.cpp

/// A brick's nodes are a cube of this many along each side, with x running fastest.
inline constexpr std::int32_t brick_span = 11;
inline constexpr std::size_t brick_nodes = 1344;  ///< 11³, up to whole vectors.

/// A node's damage d stands for a distance of `(d + 0.5) / damage_steps` cells, which is never 0. It runs
/// from `-1 - undamaged` to `undamaged`, so that `-1 - d` is the opposite distance.
inline constexpr std::int32_t damage_steps = 256;
inline constexpr std::int32_t undamaged = 640;

/// Moves each of `count` nodes, a multiple of `max_lanes`, `strength` of the way to its target distance where
/// that is lower. Healing does the same to the opposite distances. Returns whether any node changed.
bool apply_brush(const double* targets, std::size_t count, float strength, bool heals, std::int16_t* damage);

/// The lower of `(score - threshold) * scale` and the damage's distance, at each of a brick's nodes, kept a
/// little away from 0. Either input may be null.
void mix_field(const float* scores, float threshold, float scale, const std::int16_t* damage, float* field);

/// For each cell of a brick, bit `x + 2y + 4z` says whether the field is above `level` at that corner.
void corner_signs(const float* field, float level, std::uint8_t* signs);

/// For each z of a brick's own cells, bit `x + 8y` says whether that cell's signs are other than `these`.
void find_other_cells(const std::uint8_t* signs, std::uint8_t these, std::uint64_t* slabs);

/// A place in a brick.
struct Site {
    Float3 in_cell;      ///< From 0 to 1.
    std::uint16_t cell;  ///< The number of its lowest node.
    std::uint8_t line;   ///< The kernel ignores these two.
    std::int8_t step;
};

/// The field at each site, which is linear in each tetrahedron of a cell. It reads and writes whole vectors.
/// Returns the least and the most of them.
std::pair<float, float> interpolate(const float* field, const Site* sites, std::size_t count, float* values);

// ---- sort.cpp

/// Rises evenly from 0 at `low` until it reaches `height`.
struct Ramp {
    double low;
    double per_score;  ///< Finite and positive.
    double height;
};

/// Each key is the sum of one or more ramps, whose heights are whole and come to less than 2^31.
void make_keys(const double* scores, std::size_t count, std::span<const Ramp> ramps, std::uint32_t* keys);

/// A face and its key.
using Keyed = std::uint64_t;

inline Keyed keyed(std::uint32_t key, std::uint32_t face) {
    return Keyed{key} << 32U | face;
}

inline constexpr unsigned sorted_key_bits = 20;

// These two fill `faces` by score, and then by number, in linear time. No score is NaN.

/// The items are in face order, and their keys differ only in the lowest `sorted_key_bits`. They, and as many
/// of `spare`, are overwritten.
void sort_keyed(const double* scores, std::span<Keyed> items, Keyed* spare, std::uint32_t* faces);

/// `scratch` has room for two items for each score.
void sort_scores(std::span<const double> scores, Keyed* scratch, std::uint32_t* faces);

}  // namespace mordant::simd
