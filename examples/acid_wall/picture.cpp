#include "picture.hpp"

#include "physics.hpp"

namespace acid {
namespace {

struct Vertex {
    Eigen::Vector3f position, normal;
    Eigen::Vector2f uv;
    float rim_distance;
};

Ogre::MaterialPtr painted(const std::string& name, const Ogre::ColourValue& colour) {
    const Ogre::MaterialPtr material = Ogre::MaterialManager::getSingleton().getByName("plain")->clone(name);
    material->setDiffuse(colour);
    return material;
}

Ogre::MeshPtr capsule_mesh() {
    mordant::BoxMesh box = must(mordant::make_box({1, 1, 1}, 9));
    for (std::size_t i = 0; i < box.positions.size(); ++i) {
        box.normals[i] = box.positions[i].normalized();
        box.positions[i] = Physics::walker_radius * box.normals[i];
        box.positions[i].y() +=
            std::copysign(Physics::walker_height / 2 - Physics::walker_radius, box.normals[i].y());
    }
    return ogre_adapter::make_mesh({{}, "capsule", box.positions, box.normals, box.uvs, box.indices},
                                   ogre_adapter::Readable::no);
}

}  // namespace

Drawn::Drawn(Ogre::SceneManager& scene, const Modules& modules)
    : channels_{mordant::Channel::position(offsetof(Vertex, position)),
                mordant::Channel::normal(offsetof(Vertex, normal), modules.normals),
                mordant::Channel::blend(offsetof(Vertex, uv), 2, modules.uvs),
                mordant::Channel::rim_distance(offsetof(Vertex, rim_distance))},
      node_(scene.getRootSceneNode()->createChildSceneNode()) {
    static Ogre::NameGenerator names("carved");
    mesh_ = Ogre::MeshManager::getSingleton().createManual(names.generate(), Ogre::RGN_DEFAULT);
    mesh_->sharedVertexData = new Ogre::VertexData;
    Ogre::VertexDeclaration& layout = *mesh_->sharedVertexData->vertexDeclaration;
    layout.addElement(0, offsetof(Vertex, position), Ogre::VET_FLOAT3, Ogre::VES_POSITION);
    layout.addElement(0, offsetof(Vertex, normal), Ogre::VET_FLOAT3, Ogre::VES_NORMAL);
    layout.addElement(0, offsetof(Vertex, uv), Ogre::VET_FLOAT3, Ogre::VES_TEXTURE_COORDINATES);
    for (const char* material : {"bricks", "inside"}) mesh_->createSubMesh()->setMaterialName(material);
    Ogre::AxisAlignedBox bounds;
    for (const Eigen::Vector3f& position : modules.positions) bounds.merge(Ogre::Vector3(position.data()));
    mesh_->_setBounds(bounds);
    resize(1, 3);
    node_->attachObject(entity_ = scene.createEntity(mesh_));
}

Drawn::~Drawn() {
    node_->getCreator()->destroyEntity(entity_);
    node_->getCreator()->destroySceneNode(node_);
    Ogre::MeshManager::getSingleton().remove(mesh_);
}

std::size_t Drawn::upload(mordant::Carving& wall) {
    const mordant::Batch batch = must(wall.batch());
    resize(batch.vertex_count, batch.indices.size());
    for (const auto [tile, first_vertex] : batch.placed) write(wall.tile(tile).vertices, first_vertex);
    for (const mordant::IndexRange& range : batch.dirty) write(batch.indices, range);
    draw(batch.draws);
    return batch.placed.size();
}

void Drawn::upload(const mordant::Debris& piece) {
    const mordant::Tile& whole = piece.whole();
    resize(whole.vertices.size(), whole.indices.size());
    write(whole.vertices, 0);
    write(whole.indices, {0, static_cast<std::uint32_t>(whole.indices.size())});
    draw(whole.draws);
}

void Drawn::move(const Eigen::Isometry3f& motion) {
    const Eigen::Quaternionf turn(motion.linear());
    node_->setOrientation(turn.w(), turn.x(), turn.y(), turn.z());
    node_->setPosition(motion(0, 3), motion(1, 3), motion(2, 3));
}

void Drawn::resize(std::size_t vertex_count, std::size_t index_count) {
    if (vertices_ && vertices_->getNumVertices() == vertex_count && indices_->getNumIndexes() == index_count)
        return;
    Ogre::HardwareBufferManager& buffers = Ogre::HardwareBufferManager::getSingleton();
    constexpr auto usage = Ogre::HardwareBuffer::HBU_DYNAMIC_WRITE_ONLY;
    vertices_ = buffers.createVertexBuffer(sizeof(Vertex), vertex_count, usage);
    indices_ = buffers.createIndexBuffer(Ogre::HardwareIndexBuffer::IT_32BIT, index_count, usage);
    mesh_->sharedVertexData->vertexBufferBinding->setBinding(0, vertices_);
    mesh_->sharedVertexData->vertexCount = vertex_count;
    for (const Ogre::SubMesh* submesh : mesh_->getSubMeshes()) submesh->indexData->indexBuffer = indices_;
}

void Drawn::write(const mordant::CarvedVertices& vertices, std::size_t first) {
    const std::size_t size = vertices.size() * sizeof(Vertex);
    const Ogre::HardwareBufferLockGuard lock(vertices_, first * sizeof(Vertex), size,
                                             Ogre::HardwareBuffer::HBL_WRITE_ONLY);
    must(vertices.write(channels_, {static_cast<std::byte*>(lock.pData), size}, sizeof(Vertex)));
}

void Drawn::write(std::span<const std::uint32_t> indices, const mordant::IndexRange& range) {
    indices_->writeData(range.first_index * sizeof(std::uint32_t), range.index_count * sizeof(std::uint32_t),
                        &indices[range.first_index]);
}

/// OGRE would draw a range of no indices unindexed, so it is hidden.
void Drawn::draw(std::span<const mordant::DrawRange> draws) {
    for (Ogre::SubEntity* part : entity_->getSubEntities()) part->setVisible(false);
    for (const mordant::DrawRange& range : draws) {
        mesh_->getSubMesh(range.submesh)->indexData->indexStart = range.first_index;
        mesh_->getSubMesh(range.submesh)->indexData->indexCount = range.index_count;
        entity_->getSubEntity(range.submesh)->setVisible(true);
    }
}

Scenery::Scenery(const ogre_adapter::Stage& stage)
    : walker_(stage.scene->getRootSceneNode()->createChildSceneNode()),
      jet_(stage.scene->createBillboardSet(64)) {
    Ogre::ResourceGroupManager& files = Ogre::ResourceGroupManager::getSingleton();
    for (const char* folder : {EXAMPLES_DIR "/acid_wall", EXAMPLES_DIR "/wall"})
        files.addResourceLocation(folder, "FileSystem");
    files.addResourceLocation(OGRE_MEDIA_DIR "/ShadowVolume", "FileSystem",
                              Ogre::RGN_INTERNAL);  // For any shadows.
    files.initialiseAllResourceGroups();

    Ogre::SceneManager& scene = *stage.scene;
    scene.setShadowTechnique(Ogre::SHADOWTYPE_TEXTURE_MODULATIVE_INTEGRATED);
    scene.setShadowTextureSettings(2048, 1, Ogre::PF_FLOAT32_R);
    scene.setShadowTextureCasterMaterial(Ogre::MaterialManager::getSingleton().getByName("caster"));
    scene.setShadowTextureSelfShadow(true);
    scene.setShadowCasterRenderBackFaces(false);
    scene.setShadowFarDistance(20);
    scene.setShadowDirectionalLightExtrusionDistance(60);
    scene.getLight("sun")->getParentSceneNode()->setDirection(
        Ogre::Vector3(0.3F, -0.62F, -0.72F).normalisedCopy(), Ogre::Node::TS_WORLD);
    stage.eye->setPosition(1.2F, 3.4F, 9.8F);
    stage.eye->lookAt({0.1F, 2.3F, 0}, Ogre::Node::TS_WORLD);

    Ogre::Entity* ground = stage.add_box("ground", {120, 1, 120}, 1, {0, -0.5F, 0}, Ogre::ColourValue::White);
    ground->setMaterial(painted("earth", Ogre::ColourValue(0.5F, 0.44F, 0.38F)));
    ground->setCastShadows(false);
    Ogre::Entity* walker = scene.createEntity(capsule_mesh());
    walker->setMaterial(painted("walker", Ogre::ColourValue(0.9F, 0.25F, 0.15F)));
    walker_->attachObject(walker);

    jet_->setMaterialName("drop");
    jet_->setDefaultDimensions(0.04F, 0.04F);
    jet_->setBounds(Ogre::AxisAlignedBox::BOX_INFINITE, 100);
    scene.getRootSceneNode()->attachObject(jet_);
}

void Scenery::move_walker(const Eigen::Vector3f& to) {
    walker_->setPosition(Ogre::Vector3(to.data()));
}

void Scenery::show_jet(const Eigen::Vector3f& from, const Eigen::Vector3f& to) {
    jet_->clear();
    for (int drop = 0; drop < 64 && from != to; ++drop) {
        const float along = static_cast<float>(drop) / 64;
        const Eigen::Vector3f wobble{mordant::noise(drop * 0.7, to.x() * 9, 0.5),
                                     mordant::noise(drop * 0.7, to.y() * 9, 7.5), 0};
        const Eigen::Vector3f at = from + (to - from) * along + 0.35F * along * wobble;
        jet_->createBillboard(Ogre::Vector3(at.data()), Ogre::ColourValue(0.6F, 1, 0.1F));
    }
}

}  // namespace acid
