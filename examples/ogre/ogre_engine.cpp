#include "ogre_engine.hpp"

namespace ogre_adapter {

using mordant::ErrorCode;
using mordant::PartId;
using mordant::Result;

namespace {

Ogre::MovableObject* object_of(PartId part) {
    return reinterpret_cast<Ogre::MovableObject*>(part);  // NOLINT(performance-no-int-to-ptr)
}

Ogre::Entity& entity_of(PartId part) {
    return dynamic_cast<Ogre::Entity&>(*object_of(part));
}

/// OGRE fails by throwing.
template <class Work>
auto attempt(ErrorCode code, const Work& work) noexcept -> Result<decltype(work())> {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const std::bad_alloc&) {
        return tl::unexpected(mordant::Error{ErrorCode::out_of_memory, "out of memory"});
    } catch (const std::exception& error) {
        return tl::unexpected(mordant::Error{code, error.what()});
    }
}

}  // namespace

OgreEngine::OgreEngine(Ogre::SceneManager& scene)
    : scene_(scene), next_listener_(scene.getRenderQueue()->getRenderableListener()) {
    scene_.getRenderQueue()->setRenderableListener(this);
    scene_.addLodListener(this);
}

OgreEngine::~OgreEngine() {
    scene_.removeLodListener(this);
    scene_.getRenderQueue()->setRenderableListener(next_listener_);
}

Result<mordant::PartInfo> OgreEngine::describe(PartId part) noexcept {
    return attempt(ErrorCode::invalid_argument, [&] {
        const Ogre::MovableObject* object = object_of(part);
        if (object == nullptr) throw std::invalid_argument("the part is null");
        mordant::PartInfo info{.name = object->getName(), .is_visible = object->getVisible()};
        if (const Ogre::AxisAlignedBox& bounds = object->getBoundingBox(); bounds.isFinite()) {
            info.centre = Eigen::Vector3f(bounds.getCenter().ptr());
            info.size = Eigen::Vector3f(bounds.getSize().ptr());
        }
        if (const auto* entity = dynamic_cast<const Ogre::Entity*>(object)) {
            info.has_mesh = entity->getNumSubEntities() != 0;
            info.face_count = count_faces(*entity->getMesh());
        }
        return info;
    });
}

Result<mordant::MeshView> OgreEngine::read_mesh(PartId part) noexcept {
    return attempt(ErrorCode::mesh_unreadable, [&] {
        last_read_ = copy_mesh(*entity_of(part).getMesh());
        return mordant::MeshView{last_read_.positions, last_read_.indices, last_read_.submeshes};
    });
}

Result<void> OgreEngine::claim(PartId part, mordant::Kit& kit) noexcept {
    return attempt(ErrorCode::already_bound, [&] {
        Ogre::MovableObject* object = object_of(part);
        if (!claims_.try_emplace(object, Claim{&kit, object->getListener()}).second) {
            throw std::runtime_error("another kit has bound the part");
        }
        object->setListener(this);
    });
}

void OgreEngine::release(PartId part) noexcept {
    const auto found = claims_.find(object_of(part));
    object_of(part)->setListener(found->second.listener);
    claims_.erase(found);
}

Result<void> OgreEngine::upload(PartId part, const mordant::Catalog& catalog) noexcept {
    last_read_ = {};
    return attempt(ErrorCode::live_mesh_failed, [&] {
        const void* key = catalog.faces().data();
        std::shared_ptr<const LiveIndices> indices = uploads_.contains(key) ? uploads_[key].lock() : nullptr;
        if (!indices) {
            // NOLINTNEXTLINE(modernize-make-shared,bugprone-unhandled-exception-at-new): `attempt` catches.
            indices.reset(new LiveIndices(catalog), [this, key](const LiveIndices* last) {
                uploads_.erase(key);
                delete last;
            });
            uploads_[key] = indices;
        }
        Claim& claim = claims_.at(object_of(part));
        claim.sub_entities = live_sub_entities(entity_of(part), *indices);
        claim.indices = std::move(indices);
    });
}

void OgreEngine::draw(PartId part, const mordant::Surface& surface) noexcept {
    Claim& claim = claims_.find(object_of(part))->second;
    claim.is_whole = surface.is_whole();
    for (const auto& sub_entity : claim.sub_entities) sub_entity->clear();
    // A sub-entity brings its own vertices, so the base vertex is not needed.
    for (const mordant::DrawRange range : surface.draw_ranges())
        claim.sub_entities[range.submesh]->add(range);
}

mordant::Transform OgreEngine::world_transform(PartId part) noexcept {
    mordant::Transform world;
    world.matrix() = Eigen::Map<const Eigen::Matrix<float, 3, 4, Eigen::RowMajor>>(
        object_of(part)->_getParentNodeFullTransform()[0]);
    return world;
}

Result<PartId> OgreEngine::create_overlay(const mordant::Overlay& overlay) noexcept {
    return attempt(ErrorCode::live_mesh_failed, [&] {
        Ogre::MovableObject* original = overlay.original ? object_of(*overlay.original) : nullptr;
        if (original != nullptr && original->isParentTagPoint())
            throw std::runtime_error("the part is on a bone");
        if (scene_.hasEntity(overlay.name)) throw std::runtime_error("the overlay's name is taken");
        const Ogre::MeshPtr mesh = make_mesh(overlay, Readable::no);
        Ogre::Entity* entity = scene_.createEntity(overlay.name, mesh);
        entity->setQueryFlags(0);
        Ogre::SceneNode* node = scene_.createSceneNode();
        node->attachObject(entity);
        node->setListener(this);
        overlays_[entity] = {mesh, node, original};
        if (original == nullptr) return part_of(entity);

        if (const auto* source = dynamic_cast<Ogre::Entity*>(original);
            source != nullptr && source->getNumSubEntities() != 0) {
            entity->setMaterial(source->getSubEntity(0)->getMaterial());
        }
        entity->setCastShadows(original->getCastShadows());
        entity->setVisibilityFlags(original->getVisibilityFlags());
        entity->setRenderQueueGroup(original->getRenderQueueGroup());
        claims_.at(original).overlay_node = node;
        follow(original);
        return part_of(entity);
    });
}

void OgreEngine::destroy_overlay(PartId overlay) noexcept {
    drop_overlay_parts(object_of(overlay));
    scene_.destroyMovableObject(object_of(overlay));
}

void OgreEngine::drop_overlay_parts(const Ogre::MovableObject* overlay) {
    const auto found = overlays_.extract(overlay);
    if (found.empty()) return;
    const OverlayParts& parts = found.mapped();
    if (claims_.contains(parts.original)) claims_[parts.original].overlay_node = nullptr;
    if (parts.node != nullptr) {
        parts.node->setListener(nullptr);
        scene_.destroySceneNode(parts.node);
    }
    Ogre::MeshManager::getSingleton().remove(parts.mesh);
}

void OgreEngine::set_visible(PartId part, bool is_visible) noexcept {
    object_of(part)->setVisible(is_visible);
}

/// An overlay's node is a child of the original's, so it follows with no work in a frame.
void OgreEngine::follow(Ogre::MovableObject* original) {
    Ogre::SceneNode* node = claims_.at(original).overlay_node;
    if (node == nullptr) return;
    if (node->getParent() != nullptr) node->getParent()->removeChild(node);
    if (original->isAttached()) original->getParentSceneNode()->addChild(node);
}

bool OgreEngine::renderableQueued(Ogre::Renderable* renderable, Ogre::uint8 group, Ogre::ushort priority,
                                  Ogre::Technique** technique, Ogre::RenderQueue* queue) {
    if (const auto* source = dynamic_cast<const Ogre::SubEntity*>(renderable)) {
        const auto found = claims_.find(source->getParent());
        if (found != claims_.end() && !found->second.is_whole) {
            for (const auto& live : found->second.sub_entities)
                live->queue_in_place_of(source, *queue, group, priority);
            return false;
        }
    }
    return next_listener_ == nullptr ||
           next_listener_->renderableQueued(renderable, group, priority, technique, queue);
}

// Only the full level has a catalog. A manual level is another entity, which would be queued whole.
bool OgreEngine::prequeueEntityMeshLodChanged(Ogre::EntityMeshLodChangedEvent& event) {
    const auto found = claims_.find(event.entity);
    if (found != claims_.end() && found->second.indices) event.newLodIndex = 0;
    return false;
}

// By now the object is no longer an Entity.
void OgreEngine::objectDestroyed(Ogre::MovableObject* object) {
    mordant::Kit* kit = claims_.at(object).kit;
    release(part_of(object));
    drop_overlay_parts(object);
    kit->part_destroyed(part_of(object));
    if (auto* listener = object->getListener()) listener->objectDestroyed(object);
}

void OgreEngine::objectAttached(Ogre::MovableObject* object) {
    follow(object);
    if (auto* listener = claims_.at(object).listener) listener->objectAttached(object);
}

void OgreEngine::objectDetached(Ogre::MovableObject* object) {
    follow(object);
    if (auto* listener = claims_.at(object).listener) listener->objectDetached(object);
}

void OgreEngine::objectMoved(Ogre::MovableObject* object) {
    if (auto* listener = claims_.at(object).listener) listener->objectMoved(object);
}

bool OgreEngine::objectRendering(const Ogre::MovableObject* object, const Ogre::Camera* camera) {
    auto* listener = claims_.at(object).listener;
    return listener == nullptr || listener->objectRendering(object, camera);
}

const Ogre::LightList* OgreEngine::objectQueryLights(const Ogre::MovableObject* object) {
    auto* listener = claims_.at(object).listener;
    return listener == nullptr ? nullptr : listener->objectQueryLights(object);
}

// The game may destroy a whole branch of nodes, an overlay's among them.
void OgreEngine::nodeDestroyed(const Ogre::Node* node) {
    for (auto& [overlay, parts] : overlays_) {
        if (parts.node != node) continue;
        parts.node = nullptr;
        if (claims_.contains(parts.original)) claims_[parts.original].overlay_node = nullptr;
    }
}

}  // namespace ogre_adapter
