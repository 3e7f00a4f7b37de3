#include "tests/support/meshes.hpp"

#include <algorithm>

#include "tests/support/checks.hpp"

namespace support {

Mesh grid(std::uint32_t columns, std::uint32_t rows) {
    Mesh mesh;
    for (std::uint32_t y = 0; y <= rows; ++y) {
        for (std::uint32_t x = 0; x <= columns; ++x) {
            const auto a = static_cast<std::uint32_t>(mesh.positions.size());
            const std::uint32_t above = a + columns + 1;
            mesh.positions.emplace_back(static_cast<float>(x), static_cast<float>(y), 0.0F);
            if (x < columns && y < rows)
                mesh.indices.insert(mesh.indices.end(), {a, a + 1, above + 1, a, above + 1, above});
        }
    }
    return mesh;
}

Mesh soup(Random& random, std::uint32_t faces) {
    Mesh mesh;
    mesh.positions.resize(20 + random.below(faces + 1));
    for (auto& position : mesh.positions) position = random.point(12);
    mesh.indices.resize(std::size_t{faces} * 3);
    for (auto& index : mesh.indices) index = random.below(mesh.positions.size());
    return mesh;
}

Mesh scene(Random& random, std::uint32_t faces) {
    Mesh mesh = soup(random, faces);
    for (std::uint32_t first = 0; first < faces || mesh.submeshes.empty();) {
        const std::uint32_t count =
            random.chance(0.15) ? 0 : std::min(faces - first, 1 + random.below(faces / 2 + 1));
        mordant::Submesh submesh{.first_index = 3 * first, .index_count = 3 * count};
        std::size_t vertices = mesh.positions.size();
        if (random.chance(0.4)) {
            submesh.positions = mesh.own_positions.emplace_back(soup(random, count).positions);
            vertices = submesh.positions->count;
        }
        if (random.chance(0.4)) {
            submesh.transform.emplace();
            for (int column = 0; column < 4; ++column)
                submesh.transform->matrix().col(column) = random.point(1.5);
        }
        if (random.chance(0.5)) submesh.base_vertex = static_cast<std::int32_t>(random.below(20)) - 10;
        for (std::uint32_t i = 3 * first; i < 3 * (first + count); ++i) {
            mesh.indices[i] =
                10 + random.below(vertices - 10) - static_cast<std::uint32_t>(submesh.base_vertex);
        }
        mesh.submeshes.insert(
            mesh.submeshes.begin() + static_cast<int>(random.below(mesh.submeshes.size() + 1)), submesh);
        first += count;
    }
    return mesh;
}

mordant::Pattern random_pattern(Random& random) {
    mordant::Pattern pattern{.seed = random.between(-1000, 1000), .noise_scale = random.between(0, 2)};
    if (random.chance(0.5)) pattern.bias = random.point(1);
    return pattern;
}

Mesh unwelded_grid(Random& random, std::uint32_t columns, std::uint32_t rows) {
    Mesh welded = grid(columns, rows);
    for (Eigen::Vector3f& position : welded.positions) position += random.point(0.4);
    Mesh mesh;
    for (const std::uint32_t index : welded.indices) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(welded.positions[index]);
    }
    return mesh;
}

std::vector<mordant::Source> random_sources(Random& random, std::uint32_t count) {
    std::vector<mordant::Source> sources(count);
    for (mordant::Source& source : sources) {
        source = {static_cast<mordant::Source::Shape>(random.below(3)), random.point(12), random.point(6),
                  static_cast<float>(random.between(0, 4))};
    }
    return sources;
}

std::vector<bool> present_faces(const mordant::Surface& surface) {
    std::vector<bool> present(surface.catalog().face_count());
    for (std::uint32_t face = 0; face < present.size(); ++face) present[face] = surface.is_present(face);
    return present;
}

Drawn drawn(const mordant::Catalog& catalog, const mordant::DrawRanges& ranges) {
    std::vector<std::uint32_t> gpu(catalog.index_count());
    must(catalog.write_indices(std::span{gpu}));
    Drawn result;
    for (const mordant::DrawRange range : ranges) {
        EXPECT_GT(range.index_count, 0U);
        for (std::uint32_t i = range.first_index; i < range.first_index + range.index_count; i += 3) {
            result.emplace_back(range.submesh, range.base_vertex,
                                mordant::Triangle{gpu.at(i), gpu.at(i + 1), gpu.at(i + 2)});
        }
    }
    std::ranges::sort(result);
    return result;
}

Drawn drawn(const mordant::MeshView& mesh, const std::vector<bool>& keep) {
    std::vector<mordant::Submesh> submeshes = to_vector(mesh.submeshes);
    if (submeshes.empty())
        submeshes.push_back({.index_count = static_cast<std::uint32_t>(mesh.indices.count)});
    Drawn result;
    for (std::uint32_t s = 0; s < submeshes.size(); ++s) {
        for (std::uint32_t i = submeshes[s].first_index;
             i < submeshes[s].first_index + submeshes[s].index_count; i += 3) {
            const mordant::Triangle triangle{mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]};
            if (keep[i / 3]) result.emplace_back(s, submeshes[s].base_vertex, triangle);
        }
    }
    std::ranges::sort(result);
    return result;
}

}  // namespace support
