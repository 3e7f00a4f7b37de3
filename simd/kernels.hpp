// The vectorized kernels, as plain functions over columns. Each is chosen for the processor at run time, and
// gives the same bits on all of them in the default floating-point mode.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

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
};

/// Turns `count` packed points, at least one, into a block.
void load_points(const float* xyz, std::size_t count, PointBlock& out);

/// Whether each index is below `limit`, after `base` is added to it modulo 2^32.
bool indices_fit(const std::uint32_t* indices, std::size_t count, std::uint32_t base, std::uint32_t limit);

/// The centroids of 1 to `block_size` faces.
void face_centroids(Vertices vertices, const std::uint32_t* indices, std::size_t count, PointBlock& out);

/// Packed centroids and unit normals of any number of faces. `side` is 1, or -1 to turn the normals over.
void face_geometry(Vertices vertices, const std::uint32_t* indices, std::size_t count, float side,
                   float* centroids, float* normals);

// ---- field.cpp

/// A tile's nodes are a cube of this many along each side, with x running fastest.
inline constexpr std::int32_t tile_span = 11;
inline constexpr std::size_t tile_nodes = 1344;  ///< 11³, up to whole vectors.

/// A node's damage d stands for a distance of `(d + 0.5) / damage_steps` cells, which is never 0. It runs
/// from `-1 - undamaged` to `undamaged`, so that `-1 - d` is the opposite distance.
inline constexpr std::int32_t damage_steps = 256;
inline constexpr std::int32_t undamaged = 640;

/// Moves each of `count` nodes, a multiple of `max_lanes`, `strength` of the way to its target distance where
/// that is lower. Healing does the same to the opposite distances. Returns whether any node changed.
bool apply_brush(const double* targets, std::size_t count, float strength, bool heals, std::int16_t* damage);

/// The lower of `(score - threshold) * scale` and the damage's distance, at each of a tile's nodes, kept a
/// little away from 0. Either input may be null.
void mix_field(const float* scores, float threshold, float scale, const std::int16_t* damage, float* field);

/// For each cell of a tile, bit `x + 2y + 4z` says whether the field is positive at that corner.
void corner_signs(const float* field, std::uint8_t* signs);

struct Stencils {
    std::array<const std::uint16_t*, 4> nodes;
    std::array<const float*, 4> weights;
};

/// The weighted sums of the field, from first to last. It reads and writes whole vectors.
void interpolate(const float* field, const Stencils& stencils, std::size_t count, float* values);

// ---- sort.cpp

/// Divides a span of scores evenly into bins. Scores outside it go to the first or the last.
struct Bins {
    double low;
    double per_score;  // Finite and positive.
    std::uint32_t count;
};

void assign_bins(const double* scores, std::size_t count, const Bins& bins, std::uint32_t* out);

/// The bytes that `sort_run` needs. A multiple of 64.
std::size_t sort_scratch_size(std::size_t count);

/// Sorts `faces` stably by `scores`, which hold no NaN and are left in no useful order. Linear time.
void sort_run(double* scores, std::uint32_t* faces, std::size_t count, std::byte* scratch);

}  // namespace mordant::simd
