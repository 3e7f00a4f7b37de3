// Meshes with an inside, and edits for them. They use only arithmetic that every platform rounds alike.
#pragma once

#include "tests/support/meshes.hpp"

namespace support {

/// Each side has its own vertices.
Mesh box(const Eigen::Vector3f& low, const Eigen::Vector3f& high, std::int32_t cells = 1);
Mesh ball(const Eigen::Vector3f& centre, float radius, std::int32_t cells = 5);
/// Round the z axis. With a `tube` above the `radius` it crosses itself.
Mesh ring(float radius, float tube);
/// A box of 12 faces, 12 × 8 × 1.2, centred on the origin.
Mesh wall();

Mesh moved(Mesh mesh, const Eigen::Vector3f& by);
/// Turned about the origin.
Mesh tilted(Mesh mesh, Random& random);
Mesh inside_out(Mesh mesh);
Mesh without_faces(Mesh mesh, std::uint32_t first, std::uint32_t count);
/// With a submesh for each.
Mesh joined(std::initializer_list<Mesh> meshes);
void append(Mesh& whole, const Mesh& part);

/// A few closed shapes that overlap, some of them on whole numbers, and none turned inside out.
Mesh heap(Random& random);

/// `count` by `count` floor slabs of 4 × 4 below y = 0, each with a wall and a pillar. Each module is a
/// submesh with a transform, and every other wall is mirrored.
Mesh village(std::uint32_t count);

/// The faces that have a corner in the lowest `share` of the mesh's height.
std::vector<std::uint32_t> low_faces(const Mesh& mesh, float share);
/// Those that lie flat at its very bottom.
std::vector<std::uint32_t> floor_faces(const Mesh& mesh);

/// The benchmarks' spray on the wall, of 600.
mordant::Brush splash(int number);

struct Edit {
    enum class Kind : std::uint8_t { progress, carve, heal, slice, shatter };

    Kind kind = Kind::carve;
    mordant::Brush brush{};
    double progress = 0;
    mordant::Blade blade{};
    std::uint32_t shards = 0;

    mordant::Result<void> apply(mordant::Carving& carving) const;
    /// Of any kind but progress.
    mordant::Result<mordant::Buffer<std::byte>> apply(mordant::Carving& carving,
                                                      const mordant::SolidPose& pose) const;
};

/// A plain brush near one of the mesh's faces.
mordant::Brush random_brush(Random& random, const Mesh& mesh, double radius);
/// Progress, carves and heals, with capsules from half a cell to five cells.
std::vector<Edit> random_edits(Random& random, const Mesh& mesh, double cell, std::size_t count);
/// Slices and shatters, and carves and heals of boxes and cylinders.
std::vector<Edit> random_cuts(Random& random, const Mesh& mesh, double cell, std::size_t count);
/// With every field in use. Its noise is `cells` lattice cells long.
mordant::Pattern pattern_for(Random& random, double cell, double cells = 6);

}  // namespace support
