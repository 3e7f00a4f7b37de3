// Mordant's kit on OGRE 1.12. A part is a MovableObject, and only an Entity has a mesh.
#pragma once

#include <Ogre.h>

#include <memory>
#include <mordant/mordant.hpp>
#include <unordered_map>

#include "ogre_mesh.hpp"

namespace ogre_adapter {

inline mordant::PartId part_of(Ogre::MovableObject* object) {
    return reinterpret_cast<std::uintptr_t>(object);
}

/// Entities share their mesh's index data, so the mesh is never touched. As a bound entity is queued for
/// rendering, its sub-entities are swapped for renderables that draw the same vertices through the
/// catalog's ranges. Destroy the kit, then this, then the scene manager.
class OgreEngine final : public mordant::Engine,
                         private Ogre::RenderQueue::RenderableListener,
                         private Ogre::MovableObject::Listener,
                         private Ogre::Node::Listener,
                         private Ogre::LodListener {
public:
    explicit OgreEngine(Ogre::SceneManager& scene);
    OgreEngine(const OgreEngine&) = delete;
    OgreEngine& operator=(const OgreEngine&) = delete;
    ~OgreEngine() override;

    mordant::Result<mordant::PartInfo> describe(mordant::PartId part) noexcept override;
    mordant::Result<mordant::MeshView> read_mesh(mordant::PartId part) noexcept override;
    mordant::Result<void> claim(mordant::PartId part, mordant::Kit& kit) noexcept override;
    void release(mordant::PartId part) noexcept override;
    mordant::Result<void> upload(mordant::PartId part, const mordant::Catalog& catalog) noexcept override;
    void draw(mordant::PartId part, const mordant::Surface& surface) noexcept override;
    mordant::Transform world_transform(mordant::PartId part) noexcept override;
    mordant::Result<mordant::PartId> create_overlay(const mordant::Overlay& overlay) noexcept override;
    void destroy_overlay(mordant::PartId overlay) noexcept override;
    void set_visible(mordant::PartId part, bool is_visible) noexcept override;

private:
    struct Claim {
        mordant::Kit* kit = nullptr;
        Ogre::MovableObject::Listener* listener = nullptr;  // The game's, which still hears everything.
        std::shared_ptr<const LiveIndices> indices{};
        std::vector<std::unique_ptr<LiveSubEntity>> sub_entities{};
        bool is_whole = true;  // Then OGRE draws the mesh's own indices.
        Ogre::SceneNode* overlay_node = nullptr;
    };
    struct OverlayParts {
        Ogre::MeshPtr mesh;
        Ogre::SceneNode* node = nullptr;
        const Ogre::MovableObject* original = nullptr;
    };

    void drop_overlay_parts(const Ogre::MovableObject* overlay);
    void follow(Ogre::MovableObject* original);

    bool renderableQueued(Ogre::Renderable* renderable, Ogre::uint8 group, Ogre::ushort priority,
                          Ogre::Technique** technique, Ogre::RenderQueue* queue) override;
    bool prequeueEntityMeshLodChanged(Ogre::EntityMeshLodChangedEvent& event) override;
    void objectDestroyed(Ogre::MovableObject* object) override;
    void objectAttached(Ogre::MovableObject* object) override;
    void objectDetached(Ogre::MovableObject* object) override;
    void objectMoved(Ogre::MovableObject* object) override;
    bool objectRendering(const Ogre::MovableObject* object, const Ogre::Camera* camera) override;
    const Ogre::LightList* objectQueryLights(const Ogre::MovableObject* object) override;
    void nodeDestroyed(const Ogre::Node* node) override;

    Ogre::SceneManager& scene_;
    Ogre::RenderQueue::RenderableListener* next_listener_;
    MeshCopy last_read_;
    std::unordered_map<const Ogre::MovableObject*, Claim> claims_;
    std::unordered_map<const Ogre::MovableObject*, OverlayParts> overlays_;
    std::unordered_map<const void*, std::weak_ptr<const LiveIndices>> uploads_;  // By the catalog's columns.
};

/// Steps one kit at the start of each frame.
class OgreFrameLoop final : public mordant::FrameLoop, private Ogre::FrameListener {
public:
    void subscribe(mordant::Kit& kit) noexcept override {
        kit_ = &kit;
        Ogre::Root::getSingleton().addFrameListener(this);
    }
    void unsubscribe(mordant::Kit& /*kit*/) noexcept override {
        kit_ = nullptr;
        Ogre::Root::getSingleton().removeFrameListener(this);
    }

private:
    bool frameStarted(const Ogre::FrameEvent& frame) override {
        if (kit_ == nullptr) return true;  // OGRE finishes the frame with the listeners that began it.
        if (auto ok = kit_->step(frame.timeSinceLastFrame); !ok)
            Ogre::LogManager::getSingleton().logError(ok.error().message);
        return true;
    }

    mordant::Kit* kit_ = nullptr;
};

}  // namespace ogre_adapter
