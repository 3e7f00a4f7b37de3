#include "src/tool/scene/vertices.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace tool {
namespace {

struct Limits {
    double lowest, highest;
};

Limits limits_of(Scalar scalar) {
    constexpr std::array<Limits, 5> limits{
        {{INT8_MIN, INT8_MAX}, {0, UINT8_MAX}, {INT16_MIN, INT16_MAX}, {0, UINT16_MAX}, {0, UINT32_MAX}}};
    return limits.at(static_cast<std::size_t>(scalar));
}

/// The vertices that `indices` use, ascending. Each index becomes its vertex's place among them.
Indices renumber(Indices& indices, std::size_t vertex_count) {
    Indices used;
    if (vertex_count / 8 > indices.size()) {
        used = indices;
        std::ranges::sort(used);
        used.erase(std::ranges::unique(used).begin(), used.end());
        for (std::uint32_t& index : indices)
            index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
        return used;
    }
    Indices places(vertex_count);
    for (const std::uint32_t index : indices) places[index] = 1;
    for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
        if (places[vertex] == 0) continue;
        places[vertex] = static_cast<std::uint32_t>(used.size());
        used.push_back(vertex);
    }
    for (std::uint32_t& index : indices) index = places[index];
    return used;
}

}  // namespace

double Column::unit() const {
    return is_normalized && scalar != Scalar::float32 ? limits_of(scalar).highest : 1;
}

double Column::rounded(double value) const {
    if (scalar == Scalar::float32) return static_cast<float>(value);
    const auto [lowest, highest] = limits_of(scalar);
    return std::clamp(std::round(value * unit()), lowest, highest) / unit();
}

const Column* Vertices::find(Role role, std::size_t set) const {
    const auto found = std::ranges::find_if(attributes, [&](const Attribute& attribute) {
        return attribute.role == role && attribute.set == set && !attribute.morph;
    });
    return found == attributes.end() ? nullptr : found->column.get();
}

void Vertices::put(Role role, Column column, std::size_t set) {
    for (Attribute& attribute : attributes) {
        if (attribute.role != role || attribute.set != set || attribute.morph) continue;
        attribute.column = share(std::move(column));
        return;
    }
    attributes.push_back({role, share(std::move(column)), set});
}

Indices ascending(std::size_t count) {
    Indices indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

void turn_over(Indices& triangles) {
    for (std::size_t i = 0; i + 2 < triangles.size(); i += 3) std::swap(triangles[i + 1], triangles[i + 2]);
}

Vertices unquantized(Vertices vertices) {
    for (Attribute& attribute : vertices.attributes) {
        const Column& column = *attribute.column;
        if (column.scalar != Scalar::float32 &&
            (attribute.role == Role::position || attribute.role == Role::uv))
            attribute.column = share({column.width, column.values});
    }
    return vertices;
}

Vertices gathered(const Vertices& vertices, const Indices& rows) {
    Vertices result = vertices;
    for (Attribute& attribute : result.attributes) {
        const Column& all = *attribute.column;
        Column chosen{all.width, std::vector<double>(all.width * rows.size()), all.scalar, all.is_normalized};
        for (std::size_t i = 0; i < rows.size(); ++i)
            std::ranges::copy(all.row(rows[i]), chosen.row(i).begin());
        attribute.column = share(std::move(chosen));
    }
    return result;
}

Vertices compacted(const Vertices& vertices, Indices& indices) {
    const Indices used = renumber(indices, vertices.size());
    return used.size() == vertices.size() ? vertices : gathered(vertices, used);
}

Indices first_alike(std::span<const Column* const> columns) {
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
    const auto hash_of = [&](std::size_t row) {
        std::uint64_t hash = 0;
        for (const Column* column : columns) {
            for (const double value : column->row(row)) {
                hash = (hash ^ bits(value) ^ (bits(value) >> 32U)) * 0x9E3779B97F4A7C15U;
                hash ^= hash >> 32U;
            }
        }
        return hash;
    };
    constexpr std::uint32_t vacant = ~0U;
    Indices first(columns.front()->size());
    Indices table(std::bit_ceil(2 * first.size()), vacant);
    for (std::uint32_t row = 0; row < first.size(); ++row) {
        const auto is_alike = [&](std::uint32_t other) {
            return std::ranges::all_of(columns, [&](const Column* column) {
                return std::ranges::equal(column->row(row), column->row(other), {}, bits, bits);
            });
        };
        std::size_t slot = hash_of(row) & (table.size() - 1);
        while (table[slot] != vacant && !is_alike(table[slot])) slot = (slot + 1) & (table.size() - 1);
        if (table[slot] == vacant) table[slot] = row;
        first[row] = table[slot];
    }
    return first;
}

Vertices welded(const Vertices& vertices, Indices& indices) {
    const Vertices used = compacted(vertices, indices);
    std::vector<const Column*> columns;
    columns.reserve(used.attributes.size());
    for (const Attribute& attribute : used.attributes) columns.push_back(attribute.column.get());
    const Indices first = first_alike(columns);
    for (std::uint32_t& index : indices) index = first[index];
    return compacted(used, indices);
}

Column sound_normals(const Vertices& vertices, const Indices& triangles) {
    const Column& positions = vertices.positions();
    std::vector<Eigen::Vector3d> sums(vertices.size(), Eigen::Vector3d::Zero());
    for (std::size_t i = 0; i + 2 < triangles.size(); i += 3) {
        const Eigen::Vector3d a = positions.vector(triangles[i]);
        const Eigen::Vector3d area =
            (positions.vector(triangles[i + 1]) - a).cross(positions.vector(triangles[i + 2]) - a);
        for (const std::uint32_t vertex : std::span{&triangles[i], 3}) sums[vertex] += area;
    }
    const Column* given = vertices.find(Role::normal);
    Column normals{3, std::vector<double>(3 * vertices.size())};
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        Eigen::Vector3d normal = given != nullptr ? given->vector(i) : sums[i];
        if (!std::isnormal(normal.norm())) normal = sums[i];
        if (!std::isnormal(normal.norm())) normal = Eigen::Vector3d::UnitY();
        // One that is near enough keeps its file's digits.
        if (std::abs(normal.norm() - 1) > 2e-4) normal.normalize();
        std::ranges::copy(normal, normals.row(i).begin());
    }
    return normals;
}

Influences::Influences(const Vertices& vertices) {
    while (true) {
        const Column* joints = vertices.find(Role::joints, sets_.size());
        const Column* weights = vertices.find(Role::weights, sets_.size());
        if (joints == nullptr || weights == nullptr) return;
        sets_.emplace_back(joints, weights);
    }
}

std::span<const Influence> Influences::of(std::size_t vertex) {
    found_.clear();
    for (const auto& [joints, weights] : sets_) {
        for (std::size_t i = 0; i < 4; ++i) {
            const double weight = weights->row(vertex)[i];
            if (!(weight > 0)) continue;
            const auto joint = static_cast<std::size_t>(joints->row(vertex)[i]);
            const auto known = std::ranges::find(found_, joint, &Influence::joint);
            (known == found_.end() ? found_.emplace_back(Influence{joint, 0}) : *known).weight += weight;
        }
    }
    std::ranges::sort(found_, [](const Influence& a, const Influence& b) {
        return a.weight > b.weight || (a.weight == b.weight && a.joint < b.joint);
    });
    return found_;
}

}  // namespace tool
