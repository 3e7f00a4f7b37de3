#include "stage.hpp"

#include <Bites/OgreWindowEventUtilities.h>

#include <stdexcept>

namespace ogre_adapter {

const Ogre::String& Stage::quiet(Ogre::LogManager& manager) {
    manager.createLog("", true, true, true)->setLogDetail(Ogre::LL_LOW);
    return Ogre::BLANKSTRING;
}

Stage::Stage(unsigned width, unsigned height, const Ogre::ColourValue& background)
    : root("", "", quiet(log)) {
    try {
        root.loadPlugin(OGRE_PLUGIN_DIR "/RenderSystem_GL");
        root.loadPlugin(OGRE_PLUGIN_DIR "/Codec_STBI");
        root.setRenderSystem(root.getAvailableRenderers().at(0));
        root.initialise(false);
        window = root.createRenderWindow("Mordant", width, height, false);
    } catch (const Ogre::Exception& error) {
        throw std::runtime_error(error.getDescription());  // OGRE's own cannot be read once Root is gone.
    }
    scene = root.createSceneManager();
    scene->setAmbientLight(Ogre::ColourValue(0.45F, 0.45F, 0.5F));

    Ogre::Camera* camera = scene->createCamera("eye");
    camera->setNearClipDistance(0.1F);
    camera->setAutoAspectRatio(true);
    eye = scene->getRootSceneNode()->createChildSceneNode();
    eye->attachObject(camera);
    eye->setFixedYawAxis(true);
    window->addViewport(camera)->setBackgroundColour(background);

    Ogre::Light* sun = scene->createLight("sun");
    sun->setType(Ogre::Light::LT_DIRECTIONAL);
    sun->setDiffuseColour(0.75F, 0.72F, 0.65F);
    Ogre::SceneNode* sky = scene->getRootSceneNode()->createChildSceneNode();
    sky->attachObject(sun);
    sky->setDirection(Ogre::Vector3(0.45F, -0.7F, -0.55F).normalisedCopy());
}

Ogre::Entity* Stage::add_box(const std::string& name, const Eigen::Vector3f& size,
                             mordant::Subdivisions cells, const Ogre::Vector3& position,
                             const Ogre::ColourValue& colour, Readable readable) const {
    const mordant::BoxMesh box = mordant::make_box(size, cells).value();
    const Ogre::MaterialPtr material = Ogre::MaterialManager::getSingleton().create(name, Ogre::RGN_DEFAULT);
    material->setAmbient(colour);
    material->setDiffuse(colour);
    Ogre::Entity* entity = scene->createEntity(
        name, make_mesh({{}, name, box.positions, box.normals, box.uvs, box.indices}, readable));
    entity->setMaterial(material);
    scene->getRootSceneNode()->createChildSceneNode(position)->attachObject(entity);
    return entity;
}

Ogre::Image Stage::render(float dt) {
    window->setAutoUpdated(false);
    root.renderOneFrame(dt);
    window->update(false);
    // NOLINTNEXTLINE(misc-const-correctness): its pixels are written.
    Ogre::Image image(Ogre::PF_BYTE_RGB, window->getWidth(), window->getHeight());
    window->copyContentsToMemory(image.getPixelBox(), image.getPixelBox(), Ogre::RenderTarget::FB_BACK);
    window->swapBuffers();
    return image;
}

void Stage::run(const std::function<void(float)>& frame) {
    OgreBites::WindowEventUtilities::_addRenderWindow(window);
    for (Ogre::Timer timer; !window->isClosed(); OgreBites::WindowEventUtilities::messagePump()) {
        const float dt = static_cast<float>(timer.getMicroseconds()) / 1e6F;
        timer.reset();
        frame(dt);
        root.renderOneFrame(dt);
    }
    OgreBites::WindowEventUtilities::_removeRenderWindow(window);
}

}  // namespace ogre_adapter
