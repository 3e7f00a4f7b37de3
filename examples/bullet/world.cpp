#include "world.hpp"

#include <Eigen/Eigenvalues>

namespace bullet_adapter {
namespace {

constexpr float density = 1800;

}  // namespace

Body::Body(btDynamicsWorld& world, std::unique_ptr<btCollisionShape> shape, const btTransform& place,
           float mass, const btVector3& inertia)
    : world_(world), shape_(std::move(shape)), start_(place), rigid(mass, nullptr, shape_.get(), inertia) {
    rigid.setCenterOfMassTransform(place);
    world.addRigidBody(&rigid);
}

Eigen::Isometry3f Body::motion() const {
    Eigen::Isometry3f motion;
    (rigid.getWorldTransform() * start_.inverse()).getOpenGLMatrix(motion.data());
    return motion;
}

World::World(float ground_height)
    : ground_(world_, std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), ground_height),
              btTransform::getIdentity()) {
    world_.setForceUpdateAllAabbs(false);  // Tiles never move.
}

void World::set_tile(std::uint32_t number, const mordant::Collider& shape) {
    tiles_.erase(number);
    if (shape.indices().empty()) return;
    Collider& collider = tiles_[number];
    const auto corner = [&](std::size_t i) { return to_bullet(shape.positions()[shape.indices()[i]]); };
    for (std::size_t i = 0; i < shape.indices().size(); i += 3)
        collider.triangles.addTriangle(corner(i), corner(i + 1), corner(i + 2));
    collider.body =
        std::make_unique<Body>(world_, std::make_unique<btBvhTriangleMeshShape>(&collider.triangles, true),
                               btTransform::getIdentity());
}

/// Bullet wants a body at its centre of mass, and along the axes of its inertia.
std::unique_ptr<Body> World::drop(const mordant::Debris& piece, const Eigen::Vector3f& push) {
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> principal;
    principal.computeDirect(piece.inertia());
    Eigen::Matrix3f axes = principal.eigenvectors().cast<float>();
    axes.col(2) = axes.col(0).cross(axes.col(1));
    auto shape = std::make_unique<btConvexHullShape>();
    for (const Eigen::Vector3f& point : piece.hull())
        shape->addPoint(to_bullet(axes.transpose() * (point - piece.centre())));
    auto body =
        std::make_unique<Body>(world_, std::move(shape), placed_at(piece.centre(), Eigen::Quaternionf(axes)),
                               density * static_cast<float>(piece.volume()),
                               density * to_bullet(principal.eigenvalues().cast<float>()));
    body->rigid.setLinearVelocity(to_bullet(push));
    body->rigid.setAngularVelocity(to_bullet(0.3F * Eigen::Vector3f::UnitY().cross(push)));
    body->rigid.setActivationState(DISABLE_DEACTIVATION);  // What it rests on may be eaten away.
    return body;
}

}  // namespace bullet_adapter
