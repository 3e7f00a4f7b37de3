// A level as engines hold one: a few modules, and many objects that each put one of them somewhere.
#pragma once

#include <mordant/mordant.hpp>

#include "src/tool/scene/scene.hpp"

namespace level {

/// Rooms of floors, walls, doorways, pillars and crates, in metres.
tool::Scene make_rooms();

struct Module {
    std::vector<std::uint32_t> indices;
    std::int32_t base_vertex = 0;
    std::size_t material = 0;  ///< Among the scene's.
};

struct Level {
    /// It has an object for each of the scene's parts, in metres with y up. Copies stand in a row along x.
    explicit Level(const tool::Scene& scene, int copies = 1);

    std::vector<Module> modules;
    std::vector<Eigen::Vector3f> positions;
    std::vector<Eigen::Vector3f> normals;
    std::vector<Eigen::Vector2f> uvs;

    /// Each object is a submesh, which shares its module's vertices and repeats its indices.
    std::vector<mordant::Submesh> objects;
    std::vector<std::size_t> module_of;
    std::vector<std::uint32_t> indices;
    Eigen::AlignedBox3f bounds;

    mordant::MeshView view() const { return {positions, indices, objects}; }

    /// All of it as one solid, which its lowest centimetre holds up.
    mordant::Solid to_solid(double cell, const mordant::Matter& matter = {}) const;

private:
    void add_module(const tool::Scene& scene, const tool::Part& part);
    void add_object(std::size_t module, const mordant::Transform& transform);
};

}  // namespace level
