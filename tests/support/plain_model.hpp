// The rules of the order, written as plainly as they are stated. It shares no code or table with the library.
#pragma once

#include <cstdint>
#include <mordant/mordant.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace plain {

/// A conformance file without its comment lines.
std::stringstream conformance(const std::string& name);

float noise(double x, double y, double z);
double distance(const Eigen::Vector3f& point, const mordant::Source& source);

/// It leaves out `through`.
double score(const Eigen::Vector3f& centroid, const mordant::Pattern& pattern);

/// The slot of each score.
std::vector<std::uint32_t> slots(const std::vector<double>& scores);
std::vector<std::uint32_t> slots(const std::vector<Eigen::Vector3f>& centroids,
                                 const mordant::Pattern& pattern);

using Corners = std::array<Eigen::Vector3f, 3>;

/// Each face's corners in mesh space.
std::vector<Corners> corners(const mordant::MeshView& mesh);
std::vector<Eigen::Vector3f> centroids(const mordant::MeshView& mesh);

/// Twice the area, along the counter-clockwise normal.
Eigen::Vector3d cross(const Corners& corners);
std::vector<double> areas(const mordant::MeshView& mesh);

}  // namespace plain
