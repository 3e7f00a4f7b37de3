// The library's way into the public types of solids.
#pragma once

#include "mordant/carving.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

struct SolidAccess {
    static const SolidData& data(const Solid& solid) noexcept { return *solid.data_; }
    static Solid adopt(SolidData* data) noexcept { return Solid{data}; }
    static const SolidData* owner(const CarvedVertices& vertices) noexcept { return vertices.solid_; }
    static void belong(CarvedVertices& vertices, const SolidData& solid) noexcept {
        vertices.solid_ = &solid;
    }

    /// Of one run, and so all of caps or none.
    static CarvedVertices some_of(CarvedVertices all, const Stretch& some, std::uint32_t space) noexcept {
        const auto first_cap = static_cast<std::uint32_t>(all.size() - all.cap_normals.size());
        all.cap_normals = (some.first < first_cap ? Stretch{} : Stretch{some.first - first_cap, some.count})
                              .of(all.cap_normals);
        all.positions = some.of(all.positions);
        all.rim_distances = some.of(all.rim_distances);
        all.origins = some.of(all.origins);
        all.space_ = space;
        return all;
    }

    static Update update(std::span<const std::uint32_t> tiles, std::span<const std::uint32_t> submeshes,
                         std::span<const Debris> debris, const Embers& embers) noexcept {
        Update update;
        update.tiles_ = tiles;
        update.submeshes_ = submeshes;
        update.debris_ = debris;
        update.embers_ = embers;
        return update;
    }

    static Debris debris(const SolidData& solid, const Tile& whole, std::span<const Submesh> submeshes,
                         std::span<const Eigen::Vector3f> hull, double volume, const Float3& centre,
                         const Eigen::Matrix3d& inertia) noexcept {
        Debris piece;
        piece.whole_ = whole;
        piece.submeshes_ = submeshes;
        piece.hull_ = hull;
        piece.volume_ = volume;
        piece.inertia_ = inertia;
        piece.centre_ = to_eigen(centre);
        piece.winding_ = solid.winding;
        return piece;
    }

    /// `whole` lies in `memory`.
    static CarvedMesh mesh(const Solid& solid, const Tile& whole, Buffer<std::byte> memory,
                           Buffer<Submesh> submeshes) noexcept {
        CarvedMesh mesh(solid);
        mesh.memory_ = std::move(memory);
        mesh.submeshes_ = std::move(submeshes);
        mesh.whole_ = whole;
        return mesh;
    }
};

}  // namespace mordant::detail
