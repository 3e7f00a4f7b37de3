// OGRE's start-up, and boxes to put in its scene. Nothing here is particular to Mordant.
#pragma once

#include <Ogre.h>

#include <functional>
#include <mordant/mordant.hpp>
#include <string>

#include "ogre_mesh.hpp"

namespace ogre_adapter {

/// A window onto an empty, lit scene.
class Stage {
public:
    Stage(unsigned width, unsigned height, const Ogre::ColourValue& background);

    /// An entity with a mesh and a material of its own, on a node of its own.
    Ogre::Entity* add_box(const std::string& name, const Eigen::Vector3f& size, mordant::Subdivisions cells,
                          const Ogre::Vector3& position, const Ogre::ColourValue& colour,
                          Readable readable = Readable::yes) const;

    /// Runs a frame of `dt` seconds, and returns what it drew.
    Ogre::Image render(float dt);

    /// Calls `frame` with the seconds that have passed, and draws, until the window is closed.
    void run(const std::function<void(float)>& frame);

    Ogre::LogManager log;  // First, so that Root opens no log file of its own.
    Ogre::Root root;
    Ogre::RenderWindow* window = nullptr;
    Ogre::SceneManager* scene = nullptr;
    Ogre::SceneNode* eye = nullptr;

private:
    static const Ogre::String& quiet(Ogre::LogManager& manager);
};

}  // namespace ogre_adapter
