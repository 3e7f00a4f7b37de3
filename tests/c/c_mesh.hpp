// C's forms of the test meshes and hosts.
#pragma once

#include <mordant/mordant.h>

#include <algorithm>
#include <mordant/mordant.hpp>
#include <vector>

namespace support {

template <class Struct>
Struct sized() {
    Struct value{};
    value.struct_size = sizeof value;
    return value;
}

struct CMesh {
    std::vector<mordant_submesh> submeshes;
    mordant_mesh mesh;

    explicit CMesh(const mordant::MeshView& source) {
        for (const mordant::Submesh& submesh : source.submeshes) {
            const mordant::Positions own = submesh.positions.value_or(mordant::Positions{});
            submeshes.push_back({sizeof(mordant_submesh),
                                 submesh.first_index,
                                 submesh.index_count,
                                 submesh.base_vertex,
                                 {own.data, own.count, own.stride},
                                 submesh.transform ? submesh.transform->data() : nullptr});
        }
        mesh = {sizeof mesh,
                {source.positions.data, source.positions.count, source.positions.stride},
                source.indices.data,
                source.indices.count,
                static_cast<std::uint32_t>(source.indices.width),
                static_cast<std::uint32_t>(source.winding),
                submeshes.data(),
                submeshes.size()};
    }
};

inline mordant_resources to_c(const mordant::Resources& resources) {
    return {sizeof(mordant_resources), resources.allocator.allocate, resources.allocator.deallocate,
            resources.allocator.user,  resources.jobs.run,           resources.jobs.user,
            resources.jobs.workers};
}

inline mordant_source to_c(const mordant::Source& source) {
    const auto& [shape, at, along, delay] = source;
    return {sizeof(mordant_source),
            static_cast<std::uint32_t>(shape),
            {at.x(), at.y(), at.z()},
            {along.x(), along.y(), along.z()},
            delay};
}

/// Whether C's array holds the bytes of C++'s.
template <class Range>
bool same_bytes(const void* data, const Range& range) {
    const auto bytes = std::as_bytes(std::span{range});
    return std::equal(bytes.begin(), bytes.end(), static_cast<const std::byte*>(data));
}

}  // namespace support
