// The game in OGRE: buffers that take a carving's triangles, and the scene round them.
#pragma once

#include <memory>

#include "../ogre/stage.hpp"
#include "modules.hpp"

namespace acid {

/// An entity with a draw for the bricks and one for the caps.
class Drawn {
public:
    Drawn(Ogre::SceneManager& scene, const Modules& modules);
    Drawn(const Drawn&) = delete;
    Drawn& operator=(const Drawn&) = delete;
    ~Drawn();

    /// Uploads what has changed since the last call, and returns how many tiles that was.
    std::size_t upload(mordant::Carving& wall);
    void upload(const mordant::Debris& piece);

    void move(const Eigen::Isometry3f& motion);

private:
    void resize(std::size_t vertex_count, std::size_t index_count);
    void write(const mordant::CarvedVertices& vertices, std::size_t first);
    void write(std::span<const std::uint32_t> indices, const mordant::IndexRange& range);
    void draw(std::span<const mordant::DrawRange> draws);

    std::array<mordant::Channel, 4> channels_;
    Ogre::MeshPtr mesh_;
    Ogre::HardwareVertexBufferSharedPtr vertices_;
    Ogre::HardwareIndexBufferSharedPtr indices_;
    Ogre::SceneNode* node_;
    Ogre::Entity* entity_ = nullptr;
};

/// Shadows, the ground, the walker and the jet of acid.
class Scenery {
public:
    explicit Scenery(const ogre_adapter::Stage& stage);

    void move_walker(const Eigen::Vector3f& to);

    /// With equal ends there is none.
    void show_jet(const Eigen::Vector3f& from, const Eigen::Vector3f& to);

private:
    Ogre::SceneNode* walker_;
    Ogre::BillboardSet* jet_;
};

}  // namespace acid
