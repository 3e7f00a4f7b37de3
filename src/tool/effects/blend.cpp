#include "src/tool/effects/blend.hpp"

#include <algorithm>
#include <cmath>
#include <mordant/skin.hpp>

#include "src/tool/terminal.hpp"

namespace tool {
namespace {

std::uint32_t nearest_parent(const mordant::NewVertex& vertex) {
    return vertex
        .parents[static_cast<std::size_t>(std::ranges::max_element(vertex.weights) - vertex.weights.begin())];
}

/// The weights sum to 1 only within rounding, which must not take a value past those that it comes from.
double blended_value(const Column& column, const mordant::NewVertex& vertex, std::size_t component) {
    double sum = 0;
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
    for (std::size_t parent = 0; parent < 3; ++parent) {
        if (vertex.weights[parent] == 0) continue;
        const double value = column.row(vertex.parents[parent])[component];
        sum += vertex.weights[parent] * value;
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
    }
    return std::min(std::max(sum, lowest), highest);
}

/// The sums are in float64, unlike those of `mordant::interpolate`. That makes them exact, and so equal on
/// the two sides of a seam.
Column blended_column(const Attribute& attribute, std::span<const mordant::NewVertex> added) {
    Column column = *attribute.column;
    column.values.resize(column.values.size() + added.size() * column.width);
    const Role role = attribute.role;
    const bool is_label =
        attribute.is_id || (role == Role::other && column.scalar != Scalar::float32 && !column.is_normalized);
    const bool is_direction = !attribute.morph && (role == Role::normal || role == Role::tangent);
    for (const mordant::NewVertex& vertex : added) {
        const std::span<double> row = column.row(vertex.vertex);
        const std::span<double> nearest = column.row(nearest_parent(vertex));
        for (std::size_t i = 0; i < row.size(); ++i) row[i] = blended_value(column, vertex, i);
        const double length = is_direction ? column.vector(vertex.vertex).norm() : 1;
        if (is_label || length < 1e-6) {
            std::ranges::copy(nearest, row.begin());
            continue;
        }
        for (double& value : row) value = column.rounded(value / length);
        if (is_direction && role == Role::tangent) row[3] = nearest[3];
    }
    return column;
}

/// Gives the added vertices their parents' strongest joints, in as many sets as the parents have.
void blend_skin(const Vertices& source, std::span<const mordant::NewVertex> added, Vertices& result) {
    Influences influences(source);
    const std::size_t set_count = influences.set_count();
    if (set_count == 0) return;
    const std::size_t width = std::min<std::size_t>(4 * set_count, mordant::max_influences);
    std::vector<std::uint16_t> joints(width * result.size());
    std::vector<float> weights(joints.size());
    for (std::size_t vertex = 0; vertex < source.size(); ++vertex) {
        const std::span<const Influence> found = influences.of(vertex);
        for (std::size_t i = 0; i < std::min(width, found.size()); ++i) {
            joints[vertex * width + i] = static_cast<std::uint16_t>(found[i].joint);
            weights[vertex * width + i] = static_cast<float>(found[i].weight);
        }
    }
    must(mordant::merge_skin_weights(added, joints, weights, static_cast<std::uint32_t>(width)));

    // The last set first, so that the strongest weight can take up what rounding leaves of 1.
    std::vector<double> sums(result.size());
    for (std::size_t set = set_count; set-- > 0;) {
        Column joint_column = *result.find(Role::joints, set);
        Column weight_column = *result.find(Role::weights, set);
        for (const mordant::NewVertex& vertex : added) {
            for (std::size_t i = 4; i-- > 0;) {
                const std::size_t rank = 4 * set + i;
                const std::size_t at = vertex.vertex * width + rank;
                double weight = rank < width ? weights[at] : 0;
                weight = weight_column.rounded(rank == 0 && weight > 0 ? 1 - sums[vertex.vertex] : weight);
                sums[vertex.vertex] += weight;
                weight_column.row(vertex.vertex)[i] = weight;
                joint_column.row(vertex.vertex)[i] = weight > 0 ? joints[at] : 0;
            }
        }
        result.put(Role::joints, std::move(joint_column), set);
        result.put(Role::weights, std::move(weight_column), set);
    }
}

}  // namespace

Vertices blended(const Vertices& vertices, std::span<const mordant::NewVertex> added) {
    Vertices result = vertices;
    for (Attribute& attribute : result.attributes) attribute.column = share(blended_column(attribute, added));
    blend_skin(vertices, added, result);
    return result;
}

}  // namespace tool
