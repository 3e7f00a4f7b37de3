// Moves geometry between OGRE's buffers and Mordant. Failures are thrown, as OGRE's own are.
#pragma once

#include <Ogre.h>

#include <array>
#include <memory>
#include <mordant/mordant.hpp>
#include <vector>

namespace ogre_adapter {

struct MeshCopy {
    std::vector<Eigen::Vector3f> positions;
    std::vector<std::uint32_t> indices;
    std::vector<mordant::Submesh> submeshes;
};

std::uint32_t count_faces(const Ogre::Mesh& mesh);

/// Fails unless the mesh is a triangle list whose buffers may be read.
MeshCopy copy_mesh(const Ogre::Mesh& mesh);

/// Whether buffers have a shadow copy, which is read without waiting for the GPU.
enum class Readable : bool { no, yes };

/// A mesh of one submesh, under the overlay's name.
Ogre::MeshPtr make_mesh(const mordant::Overlay& source, Readable readable);

/// A catalog's indices on the GPU.
struct LiveIndices {
    explicit LiveIndices(const mordant::Catalog& source);

    mordant::Catalog catalog;
    Ogre::HardwareIndexBufferSharedPtr buffer;
    std::vector<std::size_t> vertices_needed;  // For each submesh.
};

/// Draws ranges of live indices with a sub-entity's vertices, material, pose and lights.
class LiveSubEntity {
public:
    LiveSubEntity(Ogre::SubEntity& source, const LiveIndices& indices);

    void clear() { count_ = 0; }
    void add(const mordant::DrawRange& range);

    /// Does nothing for another sub-entity than its own.
    void queue_in_place_of(const Ogre::SubEntity* source, Ogre::RenderQueue& queue, Ogre::uint8 group,
                           Ogre::ushort priority);

private:
    struct Range final : Ogre::Renderable {
        Ogre::SubEntity* source = nullptr;
        Ogre::IndexData indices;

        void getRenderOperation(Ogre::RenderOperation& operation) override;
        const Ogre::MaterialPtr& getMaterial() const override { return source->getMaterial(); }
        Ogre::Technique* getTechnique() const override { return source->getTechnique(); }
        void getWorldTransforms(Ogre::Matrix4* out) const override { source->getWorldTransforms(out); }
        unsigned short getNumWorldTransforms() const override { return source->getNumWorldTransforms(); }
        Ogre::Real getSquaredViewDepth(const Ogre::Camera* camera) const override {
            return source->getSquaredViewDepth(camera);
        }
        const Ogre::LightList& getLights() const override { return source->getLights(); }
        bool getCastsShadows() const override { return source->getCastsShadows(); }
        void _updateCustomGpuParameter(const Ogre::GpuProgramParameters::AutoConstantEntry& entry,
                                       Ogre::GpuProgramParameters* parameters) const override {
            source->_updateCustomGpuParameter(entry, parameters);
        }
    };

    std::array<Range, 2> ranges_;  // No layout has more to a submesh.
    std::size_t count_ = 0;
};

/// Fails if the indices do not fit the entity's vertices.
std::vector<std::unique_ptr<LiveSubEntity>> live_sub_entities(const Ogre::Entity& entity,
                                                              const LiveIndices& indices);

}  // namespace ogre_adapter
