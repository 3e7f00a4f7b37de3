// What readers make, effects change and writers save. It knows no file format.
#pragma once

#include <Eigen/Geometry>
#include <memory>
#include <mordant/mesh.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "src/tool/scene/material.hpp"
#include "src/tool/scene/vertices.hpp"

namespace tool {

/// Its value is the number of indices in one.
enum class Shape : std::uint8_t { points = 1, lines = 2, triangles = 3 };

/// Geometry of one material in one place. Instances share their vertices and indices until an effect replaces
/// them, which is also how a writer tells what has changed. Readers leave out vertices that are only other
/// parts', so that a pass over all the parts' vertices is linear in the faces.
struct Part {
    std::string name;
    std::size_t node = 0;
    std::size_t material = 0;
    Shape shape = Shape::triangles;
    std::shared_ptr<const Vertices> vertices{};
    std::shared_ptr<const Indices> indices{};  ///< Empty once all has eroded.
    std::vector<std::string> groups{};         ///< Further names, which other parts may have too.
    bool is_carved = false;  ///< If so, its faces are new, and one that rounding collapses is dropped.

    std::size_t face_count() const { return shape == Shape::triangles ? indices->size() / 3 : 0; }

    void set_geometry(Vertices new_vertices, Indices new_indices);
};

/// A transform as the three parts that a clip can move.
struct Trs {
    Eigen::Vector3d translation = Eigen::Vector3d::Zero();
    Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
    Eigen::Vector3d scale = Eigen::Vector3d::Ones();
};

/// Cameras and lights face their node's -z. Angles are in radians.
struct Camera {
    double vertical_angle, aspect, near, far;
};

struct Light {
    enum class Kind : std::uint8_t { point, directional, spot } kind;
    Eigen::Vector3d colour;
    double intensity, inner_angle, outer_angle;  ///< The angles are from the axis.
};

struct Morph {
    std::string name;
    double weight = 0;
};

struct Node {
    std::string name{};
    std::optional<std::size_t> parent{};
    mordant::Transform transform = mordant::Transform::Identity();
    std::optional<Trs> trs{};  ///< The same transform, if the file gave it so.
    std::optional<std::size_t> skin{};
    std::vector<Morph> morphs{};
    std::optional<Camera> camera{};
    std::optional<Light> light{};
    /// The last number of its 4×4 matrix, which a reader that inverts may leave a rounding step from 1.
    float corner = 1;
};

struct Joint {
    std::size_t node;
    Eigen::Affine3d inverse_bind;
};

using Skin = std::vector<Joint>;

struct Track {
    enum class Path : std::uint8_t { translation, rotation, scale, morphs };
    enum class Curve : std::uint8_t { step, linear, cubic };

    std::size_t node;
    Path path;
    Curve curve;
    SharedColumn times;  ///< In seconds.
    /// For each time, a vector, a quaternion as x, y, z, w, or each morph's weight. A cubic track has a
    /// tangent before and after each.
    SharedColumn values;
};

/// How many numbers a track of `node` has for one moment.
inline std::size_t width_of(const Track& track, const Node& node) {
    if (track.path == Track::Path::morphs) return node.morphs.size();
    return track.path == Track::Path::rotation ? 4 : 3;
}

struct Clip {
    std::string name;
    std::vector<Track> tracks;
};

/// A file as it was read, for a writer of the same format to edit.
struct Original {
    Original() = default;
    Original(const Original&) = delete;
    Original& operator=(const Original&) = delete;
    virtual ~Original() = default;
};

struct Scene {
    std::vector<Node> nodes;  ///< In any order, without cycles.
    std::vector<Part> parts;  ///< Faces are numbered through these. Effects only change them, or add more.
    std::vector<Material> materials;
    std::vector<Image> images;
    std::vector<Skin> skins;
    std::vector<Clip> clips;

    /// Coordinates stay as the file has them, so that flags mean what the artist sees. The rows of `axes` are
    /// its right, up and front.
    Eigen::Matrix3d axes = Eigen::Matrix3d::Identity();
    double metres_per_unit = 1;
    Encodings encodings;  ///< Colours stay as the file has them too, until an output needs others.

    std::set<std::string> left_out;  ///< What the file has that is none of the above, as nouns.
    std::shared_ptr<Original> original;

    /// To metres, with y up and z to the front.
    Eigen::Affine3d to_standard() const { return Eigen::Affine3d(metres_per_unit * axes); }
};

/// Fails past the library's limit.
void check_face_count(std::uint64_t faces);

/// A scene of one triangle mesh.
Scene scene_of(const std::string& name, Vertices vertices, Indices indices, Material material);

/// The built-in wall, which stands on y = 0.
Scene make_wall();

}  // namespace tool
