// A carving in Bullet: a collider for each tile, and a body for each piece that falls.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <map>
#include <memory>
#include <mordant/carving.hpp>

namespace bullet_adapter {

inline btVector3 to_bullet(const Eigen::Vector3f& v) {
    return {v.x(), v.y(), v.z()};
}

inline btTransform placed_at(const Eigen::Vector3f& at,
                             const Eigen::Quaternionf& turn = Eigen::Quaternionf::Identity()) {
    return btTransform({turn.x(), turn.y(), turn.z(), turn.w()}, to_bullet(at));
}

/// A rigid body, which is in the world for as long as it lives.
class Body {
public:
    Body(btDynamicsWorld& world, std::unique_ptr<btCollisionShape> shape, const btTransform& place,
         float mass = 0, const btVector3& inertia = {0, 0, 0});
    Body(const Body&) = delete;
    Body& operator=(const Body&) = delete;
    ~Body() { world_.removeRigidBody(&rigid); }

    /// From where it was made to where it is.
    Eigen::Isometry3f motion() const;
    Eigen::Vector3f position() const { return Eigen::Vector3f(&rigid.getCenterOfMassPosition().x()); }

private:
    btDynamicsWorld& world_;
    std::unique_ptr<btCollisionShape> shape_;
    btTransform start_;

public:
    btRigidBody rigid;
};

class World {
public:
    explicit World(float ground_height);

    btDynamicsWorld& bullet() { return world_; }

    /// Replaces one tile's collider, and no other.
    void set_tile(std::uint32_t number, const mordant::Collider& shape);

    /// With its one hull. It is knocked along `push`.
    std::unique_ptr<Body> drop(const mordant::Debris& piece, const Eigen::Vector3f& push);

    /// With all its hulls, at rest. `motion` takes it from mesh space to where it starts.
    std::unique_ptr<Body> add(const mordant::RigidShape& shape,
                              const Eigen::Isometry3f& motion = Eigen::Isometry3f::Identity());

    void step(float dt) { world_.stepSimulation(dt, 4); }

private:
    /// Bullet borrows its triangles.
    struct Collider {
        btTriangleMesh triangles;
        std::unique_ptr<Body> body;
    };

    using Hulls = std::span<const std::span<const Eigen::Vector3f>>;
    std::unique_ptr<Body> add(Hulls hulls, double mass, const Eigen::Vector3f& centre,
                              const Eigen::Matrix3d& inertia);

    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    Body ground_;
    std::map<std::uint32_t, Collider> tiles_;  // Most have no triangles.
};

}  // namespace bullet_adapter
