// The library's way into the public types of solids.
#pragma once

#include "mordant/carving.hpp"
#include "mordant/flipbook.hpp"
#include "src/solid/cap_point.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

struct SolidAccess {
    static const SolidData& data(const Solid& solid) noexcept { return *solid.data_; }
    static Solid adopt(SolidData* data) noexcept { return Solid{data}; }
    static const FlipbookData& data(const Flipbook& book) noexcept { return *book.data_; }
    static Flipbook adopt(FlipbookData* data) noexcept { return Flipbook{data}; }

    static const SolidData* owner(const CarvedVertices& vertices) noexcept { return vertices.solid_; }
    static void belong(CarvedVertices& vertices, const SolidData& solid) noexcept {
        vertices.solid_ = &solid;
    }

    static const CapPoint* caps(const CarvedVertices& vertices) noexcept { return vertices.caps_; }
    /// Of a whole block, in which they follow the normals.
    static void find_caps(CarvedVertices& vertices) noexcept {
        vertices.caps_ =
            reinterpret_cast<const CapPoint*>(vertices.cap_normals.data() + vertices.cap_normals.size());
    }

    /// Of one run, and so all of caps or none.
    static CarvedVertices some_of(CarvedVertices all, const Stretch& some, std::uint32_t space) noexcept {
        const auto first_cap = static_cast<std::uint32_t>(all.size() - all.cap_normals.size());
        all.cap_normals = (some.first < first_cap ? Stretch{} : Stretch{some.first - first_cap, some.count})
                              .of(all.cap_normals);
        if (some.first >= first_cap) all.caps_ += some.first - first_cap;
        all.positions = some.of(all.positions);
        all.rim_distances = some.of(all.rim_distances);
        all.origins = some.of(all.origins);
        all.space_ = space;
        return all;
    }

    static Update update(std::span<const std::uint32_t> tiles, std::span<const std::uint32_t> changed_tiles,
                         std::span<const std::uint32_t> submeshes, std::span<const Debris> debris,
                         const Embers& embers) noexcept {
        Update update;
        update.tiles_ = tiles;
        update.changed_tiles_ = changed_tiles;
        update.submeshes_ = submeshes;
        update.debris_ = debris;
        update.embers_ = embers;
        return update;
    }

    static void set_moves(CarvedVertices& vertices, const Transform* moves) noexcept {
        vertices.moves_ = moves;
    }

    static CarvingState& state(Carving& carving) noexcept { return *carving.state_; }
    static bool has_state(const Carving& carving) noexcept { return carving.state_ != nullptr; }

    static Debris debris(const CarvingState& from, std::uint32_t number, const Tile& whole,
                         std::span<const Eigen::Vector3f> hull, double volume, double mass,
                         const Float3& centre, const std::array<double, 9>& inertia) noexcept {
        Debris piece;
        piece.from_ = &from;
        piece.number_ = number;
        piece.whole_ = whole;
        piece.hull_ = hull;
        piece.volume_ = volume;
        set_mass(piece, mass, centre, inertia);
        return piece;
    }

    /// The hulls lie in the points.
    static RigidShape rigid_shape(double mass, const Float3& centre, const std::array<double, 9>& inertia,
                                  Buffer<Eigen::Vector3f> points,
                                  Buffer<std::span<const Eigen::Vector3f>> hulls) noexcept {
        RigidShape shape;
        shape.points_ = std::move(points);
        shape.hulls_ = std::move(hulls);
        set_mass(shape, mass, centre, inertia);
        return shape;
    }

    template <class Massive>
    static void set_mass(Massive& of, double mass, const Float3& centre,
                         const std::array<double, 9>& inertia) noexcept {
        of.mass_ = mass;
        of.centre_ = to_eigen(centre);
        std::ranges::copy(inertia, of.inertia_.data());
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
