#include "tests/support/plain_solid.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace plain {
namespace {

Point normal_of(const Face& face) {
    return (face[1] - face[0]).cross(face[2] - face[0]);
}

double to_segment(const Point& from, const Point& to, const Point& point) {
    const Point along = to - from;
    const double share = along.isZero(0) ? 0 : (point - from).dot(along) / along.squaredNorm();
    return (point - from - along * std::clamp(share, 0.0, 1.0)).norm();
}

double to_face(const Face& face, const Point& point) {
    const Point normal = normal_of(face);
    double nearest = HUGE_VAL;
    bool is_above = !normal.isZero(0);
    for (std::size_t i = 0; i < 3; ++i) {
        const Point& next = face[(i + 1) % 3];
        nearest = std::min(nearest, to_segment(face[i], next, point));
        is_above = is_above && (next - face[i]).cross(point - face[i]).dot(normal) >= 0;
    }
    return is_above ? std::min(nearest, std::abs((point - face[0]).dot(normal.normalized()))) : nearest;
}

}  // namespace

Faces faces_of(const mordant::MeshView& mesh) {
    Faces faces;
    for (const Corners& p : corners(mesh))
        faces.push_back({p[0].cast<double>(), p[1].cast<double>(), p[2].cast<double>()});
    const auto turn = [&](std::size_t first, std::size_t count) {
        for (Face& face : std::span{faces}.subspan(first, count)) std::swap(face[1], face[2]);
    };
    if (mesh.winding == mordant::Winding::clockwise) turn(0, faces.size());
    for (const mordant::Submesh& submesh : mesh.submeshes) {
        if (submesh.transform && submesh.transform->linear().cast<double>().determinant() < 0)
            turn(submesh.first_index / 3, submesh.index_count / 3);
    }
    return faces;
}

double volume(const Faces& faces) {
    double sum = 0;
    for (const Face& face : faces) sum += (face[0] - faces[0][0]).dot(normal_of(face)) / 6;
    return sum;
}

double area(const Faces& faces) {
    double sum = 0;
    for (const Face& face : faces) sum += normal_of(face).norm() / 2;
    return sum;
}

Eigen::AlignedBox3d bounds(const Faces& faces) {
    Eigen::AlignedBox3d box;
    for (const Face& face : faces) box.extend(face[0]).extend(face[1]).extend(face[2]);
    return box;
}

int winding(const Faces& faces, const Point& point) {
    double half_angles = 0;
    for (const Face& face : faces) {
        const Point a = (face[0] - point).normalized();
        const Point b = (face[1] - point).normalized();
        const Point c = (face[2] - point).normalized();
        half_angles += std::atan2(a.dot(b.cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
    }
    return static_cast<int>(std::lround(half_angles / (2 * std::numbers::pi)));
}

double distance(const Faces& faces, const Point& point) {
    double nearest = HUGE_VAL;
    for (const Face& face : faces) nearest = std::min(nearest, to_face(face, point));
    return nearest;
}

double distance(const mordant::Brush& brush, const Point& point) {
    using Shape = mordant::Brush::Shape;
    const Point from = brush.from.cast<double>();
    const Point to = brush.end().cast<double>();
    if (brush.shape == Shape::capsule) return to_segment(from, to, point) - brush.radius;
    if (brush.shape == Shape::cylinder) {
        const Point axis = (to - from).normalized();
        return std::max(
            {axis.cross(point - from).norm() - brush.radius, axis.dot(from - point), axis.dot(point - to)});
    }
    if (brush.shape == Shape::box)
        return ((brush.rotation.cast<double>().inverse() * (point - from)).cwiseAbs() -
                brush.size.cast<double>() / 2)
            .maxCoeff();
    double height = -HUGE_VAL;
    for (const mordant::Plane& side : brush.planes)
        height =
            std::max(height, side.normal.cast<double>().normalized().dot(point - side.point.cast<double>()));
    return height;
}

Rays::Rays(const Eigen::AlignedBox3d& box, const Point& direction, int side)
    : side_(side), spacing_(box.diagonal().norm() * 1.01 / side) {
    axes_.col(2) = direction.normalized();
    axes_.col(0) = axes_.col(2).cross(Point{0.31, 0.83, 0.47}).normalized();
    axes_.col(1) = axes_.col(2).cross(axes_.col(0));
    corner_ = box.center() - axes_ * Point{0.4971, 0.4987, 0.5} * length();
}

std::vector<Rays::Crossings> Rays::cross(const Faces& faces) const {
    std::vector<Crossings> rays(static_cast<std::size_t>(side_) * static_cast<std::size_t>(side_));
    for (Face face : faces) {
        Eigen::AlignedBox3d box;
        for (Point& p : face) box.extend(p = axes_.transpose() * (p - corner_) / spacing_);
        const auto first = [&](int axis) {
            return std::max(0, static_cast<int>(std::ceil(box.min()[axis])));
        };
        for (int y = first(1); y < side_ && y <= box.max().y(); ++y) {
            for (int x = first(0); x < side_ && x <= box.max().x(); ++x) {
                const auto weight = [&](std::size_t a, std::size_t b) {
                    return (face[a].x() - x) * (face[b].y() - y) - (face[a].y() - y) * (face[b].x() - x);
                };
                const Point weights{weight(1, 2), weight(2, 0), weight(0, 1)};
                if (weights.minCoeff() <= 0 && weights.maxCoeff() >= 0) continue;
                const double depth =
                    weights.dot(Point{face[0].z(), face[1].z(), face[2].z()}) / weights.sum();
                const int ray = y * side_ + x;
                rays[static_cast<std::size_t>(ray)].push_back({depth * spacing_, weights.x() < 0 ? 1 : -1});
            }
        }
    }
    for (Crossings& ray : rays) std::ranges::sort(ray);
    return rays;
}

Point Rays::point(std::size_t ray, double depth) const {
    const auto [row, column] = std::div(static_cast<int>(ray), side_);
    return corner_ + axes_ * Point{column * spacing_, row * spacing_, depth};
}

int Rays::winding(const Crossings& crossings, double depth) {
    int sum = 0;
    for (const Crossing& crossing : crossings) sum += crossing.depth < depth ? crossing.step : 0;
    return sum;
}

namespace {

template <class... Columns>
std::string bytes_in(const Columns&... columns) {
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(columns.data()), columns.size_bytes()), ...);
    return bytes;
}

std::string bytes_of(const mordant::CarvedVertices& v) {
    return bytes_in(v.positions, v.rim_distances, v.origins, v.cap_normals);
}

}  // namespace

std::string bytes_of(const mordant::Tile& tile) {
    return bytes_of(tile.vertices) +
           bytes_in(tile.indices, tile.draws, std::span{&tile.low, 1}, std::span{&tile.high, 1});
}

std::string bytes_of(const mordant::Update& update) {
    const mordant::Embers embers = update.embers();
    std::string bytes =
        bytes_of(embers.points) + bytes_in(update.tiles(), embers.faces, std::span{&embers.area, 1});
    for (const mordant::Debris& piece : update.debris()) {
        const std::array measures{piece.volume(), piece.mass()};
        const mordant::Indices indices = piece.view().indices;
        bytes +=
            bytes_of(piece.whole().vertices) +
            bytes_in(std::span{static_cast<const std::uint32_t*>(indices.data), indices.count}, piece.hull(),
                     std::span{measures}, std::span{&piece.centre(), 1}, std::span{&piece.inertia(), 1});
    }
    return bytes;
}

std::vector<std::string> bytes_of(const mordant::Carving& carving) {
    std::vector<std::string> tiles(carving.solid().tile_count());
    for (std::uint32_t i = 0; i < tiles.size(); ++i) tiles[i] = bytes_of(carving.tile(i));
    return tiles;
}

}  // namespace plain
