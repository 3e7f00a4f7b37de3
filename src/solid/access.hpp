// The library's way into the public types of solids.
#pragma once

#include "mordant/carving.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

struct SolidAccess {
    static const SolidData& data(const Solid& solid) noexcept { return *solid.data_; }
    static Solid adopt(SolidData* data) noexcept { return Solid{data}; }
    static void belong(CarvedVertices& vertices, const SolidData& solid) noexcept {
        vertices.solid_ = &solid;
    }

    static Update update(std::span<const std::uint32_t> tiles) noexcept {
        Update update;
        update.tiles_ = tiles;
        return update;
    }

    /// `whole` lies in `memory` or in the solid.
    static CarvedMesh mesh(const Solid& solid, const Tile& whole, Buffer<std::byte> memory,
                           Buffer<Submesh> submeshes) noexcept {
        CarvedMesh mesh(solid);
        mesh.memory_ = std::move(memory);
        mesh.submeshes_ = std::move(submeshes);
        mesh.vertices_ = whole.vertices;
        mesh.indices_ = whole.indices;
        return mesh;
    }
};

}  // namespace mordant::detail
