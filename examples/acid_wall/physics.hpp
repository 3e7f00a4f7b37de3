// The game in Bullet: a collider for each tile of the wall, a body for each chunk, and a capsule that walks.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <mordant/carving.hpp>
#include <vector>

namespace acid {

/// A rigid body, which is in the world for as long as it lives.
class Body {
public:
    Body(btDynamicsWorld& world, std::unique_ptr<btCollisionShape> shape, const btTransform& place,
         float mass = 0, const btVector3& inertia = {0, 0, 0});
    Body(const Body&) = delete;
    Body& operator=(const Body&) = delete;
    ~Body() { world_.removeRigidBody(&rigid); }

    /// From where it started to where it is.
    Eigen::Isometry3f motion() const;

private:
    btDynamicsWorld& world_;
    std::unique_ptr<btCollisionShape> shape_;
    btTransform start_;

public:
    btRigidBody rigid;
};

class Physics {
public:
    static constexpr float walker_radius = 0.4F;
    static constexpr float walker_height = 1.8F;

    Physics(std::uint32_t tile_count, const Eigen::Vector3f& walker_at);

    /// Replaces one tile's collider, and no other.
    void set_tile(std::uint32_t number, const mordant::Tile& tile);

    /// It is knocked along `push`.
    std::unique_ptr<Body> drop(const mordant::Debris& piece, const Eigen::Vector3f& push);

    void step(float dt, const Eigen::Vector3f& walking_velocity);
    Eigen::Vector3f walker() const;

private:
    /// Bullet borrows its triangles, and a tile's last only until the next update.
    struct Collider {
        btTriangleMesh triangles;
        std::unique_ptr<Body> body;
    };

    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    Body ground_;
    Body walker_;
    std::vector<std::unique_ptr<Collider>> tiles_;
};

}  // namespace acid
