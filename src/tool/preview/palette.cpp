#include "src/tool/preview/palette.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <span>
#include <unordered_map>

namespace tool {
namespace {

struct Shade {
    Eigen::Vector3d colour;
    double pixels;
};

/// Shades that share an entry of the palette.
struct Cluster {
    explicit Cluster(std::span<Shade> members) : shades(members) {
        double pixels = 0;
        for (const Shade& shade : shades) {
            mean += shade.pixels * shade.colour;
            pixels += shade.pixels;
        }
        mean /= pixels;
        for (const Shade& shade : shades) error += shade.pixels * (shade.colour - mean).cwiseAbs2();
    }

    std::span<Shade> shades;
    Eigen::Vector3d mean = Eigen::Vector3d::Zero();
    Eigen::Vector3d error = Eigen::Vector3d::Zero();
};

/// Splits the worst cluster at its mean, along its worst axis, again and again.
std::vector<Cluster> clusters_of(std::span<Shade> shades, std::size_t most) {
    std::vector clusters{Cluster(shades)};
    while (clusters.size() < most) {
        Cluster& worst = *std::ranges::max_element(
            clusters, {}, [](const Cluster& cluster) { return cluster.error.sum(); });
        int axis = 0;
        if (worst.error.maxCoeff(&axis) < 0.1) break;
        const std::span<Shade> all = worst.shades;
        const auto upper = std::ranges::partition(all, [&](const Shade& shade) {
                               return shade.colour[axis] < worst.mean[axis];
                           }).begin();
        worst = Cluster({all.begin(), upper});
        clusters.emplace_back(std::span{upper, all.end()});
    }
    return clusters;
}

int key_of(const std::uint8_t* pixel) {
    return (pixel[0] * 256 + pixel[1]) * 256 + pixel[2];
}

Eigen::Vector3d colour_of(int key) {
    return Eigen::Vector3i(key / 256 / 256, key / 256 % 256, key % 256).cast<double>();
}

}  // namespace

Quantized quantize(const Frames& frames, std::size_t most_colours) {
    std::unordered_map<int, std::size_t> colours;
    for (const auto& frame : frames) {
        for (std::size_t i = 0; i < frame.size(); i += 3) ++colours[key_of(&frame[i])];
    }
    std::vector<Shade> shades;
    shades.reserve(colours.size());
    for (const auto& [key, pixels] : colours) shades.push_back({colour_of(key), static_cast<double>(pixels)});
    const std::vector<Cluster> clusters = clusters_of(shades, most_colours);

    Quantized result;
    for (const Cluster& cluster : clusters) {
        const Eigen::Matrix<std::uint8_t, 3, 1> entry = cluster.mean.array().round().cast<std::uint8_t>();
        result.palette.push_back({entry.x(), entry.y(), entry.z()});
    }
    for (auto& [key, entry] : colours) {
        const Eigen::Vector3d colour = colour_of(key);
        const auto distance = [&](const Cluster& cluster) { return (cluster.mean - colour).squaredNorm(); };
        entry = static_cast<std::size_t>(std::ranges::min_element(clusters, {}, distance) - clusters.begin());
    }
    for (const auto& frame : frames) {
        for (std::size_t i = 0; i < frame.size(); i += 3)
            result.indices.push_back(static_cast<std::uint8_t>(colours[key_of(&frame[i])]));
    }
    return result;
}

}  // namespace tool
