#include "tests/support/plain_model.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <iterator>
#include <numeric>

#include "tests/support/raise.hpp"

namespace plain {

std::stringstream conformance(const std::string& name) {
    std::ifstream file(std::string(MORDANT_SOURCE_DIR) + "/tests/conformance/" + name);
    if (!file) support::raise("cannot open " + name);
    std::stringstream text;
    for (std::string line; std::getline(file, line);) {
        if (!line.starts_with('#')) text << line << '\n';
    }
    return text;
}

namespace {

int permute(int i) {
    static const std::vector<int> table = [] {
        auto text = conformance("permutation.txt");
        return std::vector<int>(std::istream_iterator<int>(text), {});
    }();
    return table.at(static_cast<std::size_t>((i % 256 + 256) % 256));
}

float gradient(int hash, float x, float y, float z) {
    const std::array<float, 16> dots{x + y, -x + y, x - y, -x - y, x + z, -x + z, x - z,  -x - z,
                                     y + z, -y + z, y - z, -y - z, x + y, -y + z, -x + y, -y - z};
    return dots[static_cast<std::size_t>(hash % 16)];
}

struct Axis {
    int cell;
    float t;

    explicit Axis(double argument) {
        const auto v = static_cast<float>(std::fmod(argument, 256.0));
        cell = static_cast<int>(std::floor(v));
        t = v - std::floor(v);
    }

    float blend(float a, float b) const { return a + t * t * t * (t * (t * 6 - 15) + 10) * (b - a); }
};

}  // namespace

float noise(double x, double y, double z) {
    const Axis a(x);
    const Axis b(y);
    const Axis c(z);
    const auto at = [&](int i, int j, int k) {
        return gradient(permute(permute(permute(a.cell + i) + b.cell + j) + c.cell + k),
                        a.t - static_cast<float>(i), b.t - static_cast<float>(j),
                        c.t - static_cast<float>(k));
    };
    return c.blend(b.blend(a.blend(at(0, 0, 0), at(1, 0, 0)), a.blend(at(0, 1, 0), at(1, 1, 0))),
                   b.blend(a.blend(at(0, 0, 1), at(1, 0, 1)), a.blend(at(0, 1, 1), at(1, 1, 1))));
}

double distance(const Eigen::Vector3f& point, const mordant::Source& source) {
    const Eigen::Vector3d offset = point.cast<double>() - source.origin.cast<double>();
    const Eigen::Vector3d direction = source.direction.cast<double>();
    if (source.shape == mordant::Source::Shape::plane) return std::abs(offset.dot(direction.normalized()));
    if (source.shape == mordant::Source::Shape::point || offset.dot(direction) <= 0) return offset.norm();
    if (offset.dot(direction) >= direction.squaredNorm()) return (offset - direction).norm();
    return offset.cross(direction.normalized()).norm();
}

double score(const Eigen::Vector3f& c, const mordant::Pattern& pattern) {
    const double scale = pattern.noise_scale;
    const float slope = c.x() * pattern.bias.x() + c.y() * pattern.bias.y() + c.z() * pattern.bias.z();
    const double shift = pattern.seed * 17.23;
    float layers = noise(c.x() * scale, c.y() * scale + shift, c.z() * scale);
    for (std::uint32_t i = 1; i < pattern.octaves; ++i) {
        const double fine = scale * (1U << i);
        layers +=
            noise(c.x() * fine + 31.416 * i, c.y() * fine + (47.853 * i + shift), c.z() * fine + 12.793 * i) /
            static_cast<float>(1U << i);
    }
    double nearest = pattern.sources.empty() ? 0 : HUGE_VAL;
    for (const mordant::Source& source : pattern.sources)
        nearest = std::min(nearest, distance(c, source) + source.delay);
    return double{layers} + slope + nearest * pattern.spread * (scale == 0 ? 1 : std::abs(scale));
}

std::vector<std::uint32_t> slots(const std::vector<double>& scores) {
    std::vector<std::uint32_t> faces(scores.size());
    std::iota(faces.begin(), faces.end(), 0U);
    std::ranges::sort(faces, {}, [&](std::uint32_t face) { return std::pair{scores[face], face}; });
    std::vector<std::uint32_t> result(scores.size());
    for (std::uint32_t slot = 0; slot < faces.size(); ++slot) result[faces[slot]] = slot;
    return result;
}

std::vector<std::uint32_t> slots(const std::vector<Eigen::Vector3f>& centroids,
                                 const mordant::Pattern& pattern) {
    std::vector<double> scores(centroids.size());
    std::ranges::transform(centroids, scores.begin(), [&](const auto& c) { return score(c, pattern); });
    return slots(scores);
}

std::vector<Corners> corners(const mordant::MeshView& mesh) {
    std::vector<mordant::Submesh> submeshes(mesh.submeshes.begin(), mesh.submeshes.end());
    if (submeshes.empty())
        submeshes.push_back({.index_count = static_cast<std::uint32_t>(mesh.indices.count)});
    std::vector<Corners> result(mesh.indices.count / 3);
    for (const mordant::Submesh& submesh : submeshes) {
        const mordant::Positions positions = submesh.positions.value_or(mesh.positions);
        for (std::size_t i = submesh.first_index; i < submesh.first_index + submesh.index_count; ++i) {
            const auto vertex = static_cast<std::size_t>(std::int64_t{mesh.indices[i]} + submesh.base_vertex);
            Eigen::Vector3f p;
            std::memcpy(p.data(), static_cast<const char*>(positions.data) + vertex * positions.stride,
                        sizeof p);
            result[i / 3][i % 3] = p;
            for (int row = 0; submesh.transform && row < 3; ++row) {
                const mordant::Transform& m = *submesh.transform;
                result[i / 3][i % 3][row] =
                    m(row, 0) * p.x() + m(row, 1) * p.y() + m(row, 2) * p.z() + m(row, 3);
            }
        }
    }
    return result;
}

std::vector<Eigen::Vector3f> centroids(const mordant::MeshView& mesh) {
    std::vector<Eigen::Vector3f> result;
    for (const auto& [a, b, c] : corners(mesh)) {
        result.emplace_back((a.x() + b.x() + c.x()) / 3, (a.y() + b.y() + c.y()) / 3,
                            (a.z() + b.z() + c.z()) / 3);
    }
    return result;
}

Eigen::Vector3d cross(const Corners& corners) {
    const Eigen::Vector3d a = corners[0].cast<double>();
    return (corners[1].cast<double>() - a).cross(corners[2].cast<double>() - a);
}

std::vector<double> areas(const mordant::MeshView& mesh) {
    std::vector<double> result;
    for (const Corners& face : corners(mesh)) result.push_back(cross(face).norm() / 2);
    return result;
}

}  // namespace plain
