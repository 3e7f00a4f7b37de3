// What a mesh encloses, by brute force. It knows nothing of lattices or fields.
#pragma once

#include "tests/support/plain_model.hpp"

namespace plain {

using Point = Eigen::Vector3d;
using Face = std::array<Point, 3>;
using Faces = std::vector<Face>;

/// In mesh space, and counter-clockwise.
Faces faces_of(const mordant::MeshView& mesh);

double volume(const Faces& faces);
double area(const Faces& faces);
Eigen::AlignedBox3d bounds(const Faces& faces);

/// How many times a closed surface winds round a point.
int winding(const Faces& faces, const Point& point);

double distance(const Faces& faces, const Point& point);

/// From the brush's surface, and negative inside it. Beside an edge it is from the further of the two sides.
double distance(const mordant::Brush& brush, const Point& point);

/// A square of parallel rays through a box.
class Rays {
public:
    struct Crossing {
        double depth;
        int step;  ///< 1 through a face's front, and -1 through its back.

        auto operator<=>(const Crossing&) const = default;
    };
    using Crossings = std::vector<Crossing>;

    Rays(const Eigen::AlignedBox3d& box, const Point& direction, int side);

    /// For each ray, from the nearest on.
    std::vector<Crossings> cross(const Faces& faces) const;

    Point point(std::size_t ray, double depth) const;
    double length() const { return side_ * spacing_; }
    double spacing() const { return spacing_; }

    static int winding(const Crossings& crossings, double depth);

private:
    int side_;
    double spacing_;
    Eigen::Matrix3d axes_;
    Point corner_;
};

/// Everything that a tile or a carving draws, for comparing bit by bit.
std::string bytes_of(const mordant::Tile& tile);
std::vector<std::string> bytes_of(const mordant::Carving& carving);
/// Its tiles' numbers, debris and embers.
std::string bytes_of(const mordant::Update& update);

}  // namespace plain
