// The baseline: the Luau script as a competent programmer would first port it. It is compiled with the same
// options as the library.
#pragma once

#include <cstdint>
#include <mordant/mordant.hpp>
#include <span>
#include <vector>

namespace plain_port {

struct Face {
    mordant::Triangle indices;
    Eigen::Vector3f centroid;
    Eigen::Vector3f normal;
    double rank;
    bool present;
};

struct Vertex {
    Eigen::Vector3f position;
    Eigen::Vector3f normal;
    Eigen::Vector2f uv;
};

struct Box {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

void noise(std::span<const float> x, std::span<const float> y, std::span<const float> z,
           std::span<float> out);
std::vector<double> order(std::span<const Eigen::Vector3f> centroids, const mordant::Pattern& pattern);
std::vector<Face> catalog(std::span<const Eigen::Vector3f> positions, std::span<const std::uint32_t> indices,
                          const mordant::Pattern& pattern);
Box box(const Eigen::Vector3f& size, std::uint32_t subdivisions);

/// Walks every face, and returns how many changed.
std::uint32_t set_progress(std::vector<Face>& faces, double progress);

}  // namespace plain_port
