// A part's vertices, as columns that keep the type in which their file stored them.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tool {

using Indices = std::vector<std::uint32_t>;

enum class Scalar : std::uint8_t { int8, uint8, int16, uint16, uint32, float32 };

/// Rows of `width` numbers. A double holds every `Scalar` exactly, and a float's distance from 1 as well, so
/// flipping a UV twice loses nothing.
struct Column {
    std::size_t width = 1;
    std::vector<double> values{};
    Scalar scalar = Scalar::float32;
    bool is_normalized = false;

    std::size_t size() const { return values.size() / width; }
    std::span<const double> row(std::size_t i) const { return {&values[i * width], width}; }
    std::span<double> row(std::size_t i) { return {&values[i * width], width}; }
    Eigen::Vector3d vector(std::size_t i) const { return Eigen::Vector3d(&values[i * width]); }

    /// The stored number that stands for 1.
    double unit() const;
    /// The nearest value that can be stored.
    double rounded(double value) const;
};

using SharedColumn = std::shared_ptr<const Column>;

inline SharedColumn share(Column column) {
    return std::make_shared<const Column>(std::move(column));
}

/// Positions and normals are 3 wide, UVs 2, colours 3 or 4, and tangents, joints and weights 4. A UV starts
/// at the image's top left corner. A tangent's fourth number is its handedness, which a morph's lacks.
/// Only previews have `rim`, the distance from one in cells.
enum class Role : std::uint8_t { position, normal, tangent, uv, colour, joints, weights, other, rim };

struct Attribute {
    Role role = Role::other;
    SharedColumn column{};
    std::size_t set = 0;
    std::optional<std::size_t> morph{};  ///< If given, the column is what that morph target adds.
    std::string name{};                  ///< For the role `other`.
    bool is_id = false;  ///< Whether a value between two of its own means nothing, even as a float.
};

/// Columns of equal length, of which the first is the position.
struct Vertices {
    std::vector<Attribute> attributes;

    const Column& positions() const { return *attributes.front().column; }
    std::size_t size() const { return positions().size(); }

    /// Null if there is none. Morph targets do not count.
    const Column* find(Role role, std::size_t set = 0) const;

    /// Replaces the column of that role and set, or adds it.
    void put(Role role, Column column, std::size_t set = 0);
};

/// 0, 1, 2 and so on.
Indices ascending(std::size_t count);

/// Reverses each triangle.
void turn_over(Indices& triangles);

/// With positions and UVs as floats.
Vertices unquantized(Vertices vertices);

/// These rows of every column.
Vertices gathered(const Vertices& vertices, const Indices& rows);

/// Only the vertices that `indices` use, in their own order, with `indices` renumbered to suit. The time
/// depends on the indices alone, however many vertices there are.
Vertices compacted(const Vertices& vertices, Indices& indices);

/// For each row, the first row that equals it in all the columns.
Indices first_alike(std::span<const Column* const> columns);

/// Compacted, with equal vertices made one.
Vertices welded(const Vertices& vertices, Indices& indices);

/// The normals at unit length. One that is missing or has no direction is worked out from its triangles.
Column sound_normals(const Vertices& vertices, const Indices& triangles);

/// A vertex's joints with their weights, over all the sets: each joint once, the strongest first, and none of
/// no weight.
struct Influence {
    std::size_t joint;
    double weight;
};

class Influences {
public:
    explicit Influences(const Vertices& vertices);

    std::size_t set_count() const { return sets_.size(); }

    /// Valid until the next call.
    std::span<const Influence> of(std::size_t vertex);

private:
    std::vector<std::pair<const Column*, const Column*>> sets_;
    std::vector<Influence> found_;
};

}  // namespace tool
