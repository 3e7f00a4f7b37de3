// A scene's meshes as one solid, with the attributes that its carvings draw.
#pragma once

#include "classes.hpp"

namespace extension {

/// The places in one of Godot's arrays of a surface, which are also the bits of its format.
enum Slot : std::uint8_t {
    vertex,
    normal,
    tangent,
    colour,
    uv,
    uv2,
    custom0,
    custom1,
    custom2,
    custom3,
    bones,
    weights,
    indices,
    slot_count
};

struct Surface {
    std::size_t vertex_count = 0;
    std::array<std::vector<float>, slot_count> floats;  ///< Empty where it has none.
    std::vector<std::uint16_t> joints;
    std::vector<std::uint32_t> corners;
    /// For each blend shape, nine floats to a vertex: what it adds to the position, normal and tangent.
    std::vector<std::vector<float>> offsets;

    std::uint32_t width(std::size_t slot) const {
        return static_cast<std::uint32_t>(floats[slot].size() / vertex_count);
    }
};

/// A Mesh resource, which several objects may share.
struct Mesh {
    std::vector<Surface> surfaces;
    std::vector<Box> bone_boxes;
    bool is_normalized = false;  ///< Its blend shapes hold whole values.
};

/// A MeshInstance3D.
struct Object {
    const Mesh* mesh = nullptr;
    Transform rest{};
    std::vector<std::uint32_t> submeshes;  ///< One for each surface.
    std::uint32_t first_joint = 0;
    std::uint32_t bind_count = 0;  ///< 0 for one that moves rigidly.
};

/// Where each value lies, in floats, in the rows that Mordant writes for a solid's vertices.
struct Row {
    static constexpr std::uint32_t position = 0;
    static constexpr std::uint32_t normal = 3;
    static constexpr std::uint32_t tangent = 6;
    static constexpr std::uint32_t rim_distance = 10;
    static constexpr std::uint32_t depth = 11;

    std::array<std::uint32_t, slot_count> places{};  ///< From `colour` to `weights`.
    std::uint32_t inside_uv = 0;
    std::uint32_t influences = 0;
    std::uint32_t size = 12;  ///< An object's blend shapes follow.
};

/// It never changes once it is built, so any threads may share it.
struct Model {
    Owned<mordant_solid> solid{nullptr, mordant_solid_release};
    std::vector<Mesh> meshes;
    std::vector<Object> objects;

    // By submesh.
    std::vector<const Surface*> surfaces;
    std::vector<std::uint32_t> owners;
    std::vector<mordant_matter> matter;
    std::vector<mordant_skin> skins;
    std::vector<std::vector<std::uint16_t>> joints;
    std::array<std::vector<mordant_floats>, slot_count> sources;

    std::array<bool, MORDANT_MAX_INSIDES> has_inside_material{};
    Row row;
    std::vector<mordant_channel> channels;
};

class Solid {
public:
    static const Class& description();
    /// Throws unless the value is a solid that has been built.
    static std::shared_ptr<const Model> model_of(const Value& value);

private:
    Value build(const Value& meshes, const Value& objects, const Value& cell, const Value& anchors);

    std::shared_ptr<const Model> model_;
};

/// A pose for Mordant, from an Array of a Transform3D for each joint. An empty one is the rest.
class Pose {
public:
    Pose(const Model& model, const Value& matrices);
    Pose(const Pose&) = delete;
    Pose& operator=(const Pose&) = delete;
    ~Pose() = default;

    const mordant_solid_pose* get() const { return matrices_.empty() ? nullptr : &pose_; }

private:
    std::vector<Transform> matrices_;
    mordant_solid_pose pose_;
};

}  // namespace extension
