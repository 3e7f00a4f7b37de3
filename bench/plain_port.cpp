#include "bench/plain_port.hpp"

#include <algorithm>

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

namespace plain_port {

void noise(std::span<const float> x, std::span<const float> y, std::span<const float> z,
           std::span<float> out) {
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = stb_perlin_noise3(x[i], y[i], z[i], 0, 0, 0);
}

std::vector<double> order(std::span<const Eigen::Vector3f> centroids, const mordant::Pattern& pattern) {
    std::vector<std::pair<double, std::uint32_t>> scored;
    scored.reserve(centroids.size());
    for (const Eigen::Vector3f& centroid : centroids) {
        const Eigen::Vector3d p = centroid.cast<double>() * pattern.noise_scale;
        const float value =
            stb_perlin_noise3(static_cast<float>(p.x()), static_cast<float>(p.y() + pattern.seed * 17.23),
                              static_cast<float>(p.z()), 0, 0, 0);
        scored.emplace_back(double{value} + centroid.dot(pattern.bias),
                            static_cast<std::uint32_t>(scored.size()));
    }
    std::sort(scored.begin(), scored.end());  // NOLINT(modernize-use-ranges): the baseline is std::sort.
    std::vector<double> ranks(scored.size());
    for (std::uint32_t slot = 0; slot < scored.size(); ++slot) {
        ranks[scored[slot].second] = (slot + 0.5) / static_cast<double>(scored.size());
    }
    return ranks;
}

std::vector<Face> catalog(std::span<const Eigen::Vector3f> positions, std::span<const std::uint32_t> indices,
                          const mordant::Pattern& pattern) {
    std::vector<Face> faces;
    std::vector<Eigen::Vector3f> centroids;
    faces.reserve(indices.size() / 3);
    centroids.reserve(indices.size() / 3);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Eigen::Vector3f& a = positions[indices[i]];
        const Eigen::Vector3f& b = positions[indices[i + 1]];
        const Eigen::Vector3f& c = positions[indices[i + 2]];
        centroids.emplace_back((a + b + c) / 3);
        faces.push_back({{indices[i], indices[i + 1], indices[i + 2]},
                         centroids.back(),
                         (b - a).cross(c - a).normalized(),
                         0,
                         true});
    }
    const std::vector<double> ranks = plain_port::order(centroids, pattern);
    for (std::size_t i = 0; i < faces.size(); ++i) faces[i].rank = ranks[i];
    return faces;
}

Box box(const Eigen::Vector3f& size, std::uint32_t subdivisions) {
    const std::uint32_t width = subdivisions + 1;
    Box mesh;
    mesh.vertices.reserve(std::size_t{6} * width * width);
    mesh.indices.reserve(std::size_t{36} * subdivisions * subdivisions);
    for (int side = 0; side < 6; ++side) {
        const Eigen::Vector3f normal = Eigen::Vector3f::Unit(side / 2) * (side % 2 == 0 ? 1 : -1);
        const Eigen::Vector3f across = Eigen::Vector3f::Unit((side / 2 + 1) % 3);
        const Eigen::Vector3f up = normal.cross(across);
        for (std::uint32_t row = 0; row < width; ++row) {
            for (std::uint32_t column = 0; column < width; ++column) {
                const auto a = static_cast<std::uint32_t>(mesh.vertices.size());
                const Eigen::Vector2f uv =
                    Eigen::Vector2f(static_cast<float>(column), static_cast<float>(row)) /
                    static_cast<float>(subdivisions);
                const Eigen::Vector3f unit = normal / 2 + across * (uv.x() - 0.5F) + up * (uv.y() - 0.5F);
                mesh.vertices.push_back({unit.cwiseProduct(size), normal, uv});
                if (row == subdivisions || column == subdivisions) continue;
                for (const std::uint32_t index : {a, a + 1, a + width + 1, a, a + width + 1, a + width})
                    mesh.indices.push_back(index);
            }
        }
    }
    return mesh;
}

std::uint32_t set_progress(std::vector<Face>& faces, double progress) {
    std::uint32_t changed = 0;
    for (Face& face : faces) {
        const bool present = !(face.rank < progress);
        if (present == face.present) continue;
        face.present = present;
        ++changed;
    }
    return changed;
}

}  // namespace plain_port
