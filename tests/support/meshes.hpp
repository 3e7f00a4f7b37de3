// Seeded meshes, the same on every platform.
#pragma once

#include <cstdint>
#include <mordant/mordant.hpp>
#include <random>
#include <vector>

namespace support {

/// Uses only the engine, since the standard's distributions differ between libraries.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(engine_() % limit); }
    bool chance(double share) { return between(0, 1) < share; }
    double between(double low, double high) {
        return low + (high - low) * (static_cast<double>(engine_()) / 4294967296.0);
    }
    Eigen::Vector3f point(double reach) {
        Eigen::Vector3f p;
        for (float& value : p) value = static_cast<float>(between(-reach, reach));
        return p;
    }

private:
    std::mt19937 engine_;
};

struct Mesh {
    std::vector<Eigen::Vector3f> positions{};
    std::vector<std::uint32_t> indices{};
    std::vector<mordant::Submesh> submeshes{};
    std::vector<std::vector<Eigen::Vector3f>> own_positions{};

    mordant::MeshView view() const {
        return {.positions = positions, .indices = indices, .submeshes = submeshes};
    }
};

/// Unit cells in the plane z = 0, from the origin, in rows from the bottom.
Mesh grid(std::uint32_t columns, std::uint32_t rows);

/// Triangles between random vertices.
Mesh soup(Random& random, std::uint32_t faces);

/// A soup in shuffled submeshes: some empty, and some with a base vertex, own vertices or a transform.
Mesh scene(Random& random, std::uint32_t faces);

/// A grid of uneven cells in which no two faces share an index, though neighbours share positions.
Mesh unwelded_grid(Random& random, std::uint32_t columns, std::uint32_t rows);

mordant::Pattern random_pattern(Random& random);
std::vector<mordant::Source> random_sources(Random& random, std::uint32_t count);

std::vector<bool> present_faces(const mordant::Surface& surface);

/// The triangles that some ranges draw, sorted, each with its submesh and base vertex.
using Drawn = std::vector<std::tuple<std::uint32_t, std::int32_t, mordant::Triangle>>;
Drawn drawn(const mordant::Catalog& catalog, const mordant::DrawRanges& ranges);

/// The same for the faces of a mesh that `keep` marks.
Drawn drawn(const mordant::MeshView& mesh, const std::vector<bool>& keep);

}  // namespace support
