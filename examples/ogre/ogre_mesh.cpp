#include "ogre_mesh.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <stdexcept>

namespace ogre_adapter {
namespace {

const Ogre::VertexData& vertices_of(const Ogre::SubMesh& submesh) {
    return *(submesh.useSharedVertices ? submesh.parent->sharedVertexData : submesh.vertexData);
}

/// OGRE draws a submesh with no indices as a plain list of vertices.
std::size_t count_indices(const Ogre::SubMesh& submesh) {
    return submesh.indexData->indexCount != 0 ? submesh.indexData->indexCount
                                              : vertices_of(submesh).vertexCount;
}

/// A mesh from a file is write-only by default. That is a hint: it reads back from the GPU, and OGRE throws
/// on a render system where it cannot.
template <class T>
std::vector<T> read_buffer(Ogre::HardwareBuffer& buffer, std::size_t first, std::size_t count) {
    std::vector<T> values(count);
    buffer.readData(first * sizeof(T), count * sizeof(T), values.data());
    return values;
}

void append_positions(const Ogre::VertexData& vertices, std::vector<Eigen::Vector3f>& out) {
    const Ogre::VertexElement* element =
        vertices.vertexDeclaration->findElementBySemantic(Ogre::VES_POSITION);
    if (element == nullptr || element->getType() != Ogre::VET_FLOAT3) {
        throw std::runtime_error("the mesh's positions are not three floats");
    }
    Ogre::HardwareVertexBuffer& buffer = *vertices.vertexBufferBinding->getBuffer(element->getSource());
    const std::size_t stride = buffer.getVertexSize();
    const auto bytes =
        read_buffer<std::byte>(buffer, vertices.vertexStart * stride, vertices.vertexCount * stride);
    for (std::size_t at = element->getOffset(); at < bytes.size(); at += stride) {
        std::memcpy(out.emplace_back().data(), &bytes[at], sizeof(Eigen::Vector3f));
    }
}

void append_indices(const Ogre::SubMesh& submesh, std::vector<std::uint32_t>& out) {
    const Ogre::IndexData& source = *submesh.indexData;
    const auto append = [&](const auto& values) { out.insert(out.end(), values.begin(), values.end()); };
    if (source.indexCount == 0) {
        std::vector<std::uint32_t> in_sequence(count_indices(submesh));
        std::iota(in_sequence.begin(), in_sequence.end(), 0U);
        append(in_sequence);
    } else if (source.indexBuffer->getType() == Ogre::HardwareIndexBuffer::IT_16BIT) {
        append(read_buffer<std::uint16_t>(*source.indexBuffer, source.indexStart, source.indexCount));
    } else {
        append(read_buffer<std::uint32_t>(*source.indexBuffer, source.indexStart, source.indexCount));
    }
}

Ogre::HardwareIndexBufferSharedPtr make_index_buffer(std::span<const std::uint32_t> indices,
                                                     Readable readable) {
    auto buffer = Ogre::HardwareBufferManager::getSingleton().createIndexBuffer(
        Ogre::HardwareIndexBuffer::IT_32BIT, indices.size(), Ogre::HardwareBuffer::HBU_STATIC_WRITE_ONLY,
        readable == Readable::yes);
    buffer->writeData(0, indices.size_bytes(), indices.data(), true);
    return buffer;
}

}  // namespace

std::uint32_t count_faces(const Ogre::Mesh& mesh) {
    std::size_t faces = 0;
    for (const Ogre::SubMesh* submesh : mesh.getSubMeshes()) faces += count_indices(*submesh) / 3;
    return static_cast<std::uint32_t>(faces);
}

MeshCopy copy_mesh(const Ogre::Mesh& mesh) {
    MeshCopy copy;
    if (mesh.sharedVertexData != nullptr) append_positions(*mesh.sharedVertexData, copy.positions);
    for (const Ogre::SubMesh* submesh : mesh.getSubMeshes()) {
        if (submesh->operationType != Ogre::RenderOperation::OT_TRIANGLE_LIST) {
            throw std::runtime_error("the mesh is not a triangle list");
        }
        copy.submeshes.push_back({.first_index = static_cast<std::uint32_t>(copy.indices.size()),
                                  .index_count = static_cast<std::uint32_t>(count_indices(*submesh)),
                                  .base_vertex = submesh->useSharedVertices
                                                     ? 0
                                                     : static_cast<std::int32_t>(copy.positions.size())});
        if (!submesh->useSharedVertices) append_positions(*submesh->vertexData, copy.positions);
        append_indices(*submesh, copy.indices);
    }
    return copy;
}

Ogre::MeshPtr make_mesh(const mordant::Overlay& source, Readable readable) {
    auto vertices = std::make_unique<Ogre::VertexData>();
    vertices->vertexCount = source.positions.size();
    const auto add = [&]<class T>(std::span<const T> values, Ogre::VertexElementType type,
                                  Ogre::VertexElementSemantic semantic) {
        auto buffer = Ogre::HardwareBufferManager::getSingleton().createVertexBuffer(
            sizeof(T), values.size(), Ogre::HardwareBuffer::HBU_STATIC_WRITE_ONLY, readable == Readable::yes);
        buffer->writeData(0, values.size_bytes(), values.data(), true);
        const unsigned short stream = vertices->vertexBufferBinding->getNextIndex();
        vertices->vertexDeclaration->addElement(stream, 0, type, semantic);
        vertices->vertexBufferBinding->setBinding(stream, buffer);
    };
    add(source.positions, Ogre::VET_FLOAT3, Ogre::VES_POSITION);
    add(source.normals, Ogre::VET_FLOAT3, Ogre::VES_NORMAL);
    add(source.uvs, Ogre::VET_FLOAT2, Ogre::VES_TEXTURE_COORDINATES);
    const auto indices = make_index_buffer(source.indices, readable);

    // NOLINTBEGIN(misc-const-correctness): both are changed.
    Ogre::MeshPtr mesh = Ogre::MeshManager::getSingleton().createManual(source.name, Ogre::RGN_DEFAULT);
    mesh->sharedVertexData = vertices.release();
    Ogre::SubMesh& submesh = *mesh->createSubMesh();
    // NOLINTEND(misc-const-correctness)
    submesh.indexData->indexBuffer = indices;
    submesh.indexData->indexCount = source.indices.size();
    Ogre::AxisAlignedBox bounds;
    for (const Eigen::Vector3f& position : source.positions) bounds.merge(Ogre::Vector3(position.data()));
    mesh->_setBounds(bounds, false);
    mesh->load();
    return mesh;
}

LiveIndices::LiveIndices(const mordant::Catalog& source)
    : catalog(source), vertices_needed(source.submesh_count()) {
    std::vector<std::uint32_t> indices(catalog.index_count());
    if (indices.empty()) return;
    if (auto ok = catalog.write_indices(std::span{indices}); !ok)
        throw std::runtime_error(ok.error().message);
    buffer = make_index_buffer(indices, Readable::no);
    for (const mordant::Surface whole{catalog}; const mordant::DrawRange range : whole.draw_ranges()) {
        const std::size_t highest =
            std::ranges::max(std::span{indices}.subspan(range.first_index, range.index_count));
        vertices_needed[range.submesh] = std::max(vertices_needed[range.submesh], highest + 1);
    }
}

LiveSubEntity::LiveSubEntity(Ogre::SubEntity& source, const LiveIndices& indices) {
    for (Range& range : ranges_) {
        range.source = &source;
        range.indices.indexBuffer = indices.buffer;
    }
}

void LiveSubEntity::add(const mordant::DrawRange& range) {
    ranges_[count_].indices.indexStart = range.first_index;
    ranges_[count_++].indices.indexCount = range.index_count;
}

void LiveSubEntity::queue_in_place_of(const Ogre::SubEntity* source, Ogre::RenderQueue& queue,
                                      Ogre::uint8 group, Ogre::ushort priority) {
    if (source != ranges_[0].source) return;
    for (Range& range : std::span{ranges_}.first(count_)) queue.addRenderable(&range, group, priority);
}

void LiveSubEntity::Range::getRenderOperation(Ogre::RenderOperation& operation) {
    source->getRenderOperation(operation);
    operation.useIndexes = true;
    operation.indexData = &indices;
}

std::vector<std::unique_ptr<LiveSubEntity>> live_sub_entities(const Ogre::Entity& entity,
                                                              const LiveIndices& indices) {
    if (entity.getNumSubEntities() != indices.vertices_needed.size()) {
        throw std::runtime_error("the catalog and the entity differ in their number of submeshes");
    }
    std::vector<std::unique_ptr<LiveSubEntity>> live;
    for (Ogre::SubEntity* source : entity.getSubEntities()) {
        if (vertices_of(*source->getSubMesh()).vertexCount < indices.vertices_needed[live.size()]) {
            throw std::runtime_error("the catalog has indices past the entity's vertices");
        }
        live.push_back(std::make_unique<LiveSubEntity>(*source, indices));
    }
    return live;
}

}  // namespace ogre_adapter
