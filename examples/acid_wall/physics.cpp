#include "physics.hpp"

#include <Eigen/Eigenvalues>

namespace acid {
namespace {

constexpr float density = 1800;

btVector3 to_bullet(const Eigen::Vector3f& v) {
    return {v.x(), v.y(), v.z()};
}

btTransform placed_at(const Eigen::Vector3f& at,
                      const Eigen::Quaternionf& turn = Eigen::Quaternionf::Identity()) {
    return btTransform({turn.x(), turn.y(), turn.z(), turn.w()}, to_bullet(at));
}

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

Physics::Physics(std::uint32_t tile_count, const Eigen::Vector3f& walker_at)
    : ground_(world_, std::make_unique<btBoxShape>(btVector3(60, 1, 60)), placed_at({0, -1, 0})),
      walker_(world_, std::make_unique<btCapsuleShape>(walker_radius, walker_height - 2 * walker_radius),
              placed_at(walker_at), 80),
      tiles_(tile_count) {
    walker_.rigid.setFriction(0);
    walker_.rigid.setActivationState(DISABLE_DEACTIVATION);
}

void Physics::set_tile(std::uint32_t number, const mordant::Tile& tile) {
    tiles_[number].reset();
    if (tile.indices.empty()) return;
    Collider& collider = *(tiles_[number] = std::make_unique<Collider>());
    const auto corner = [&](std::size_t i) { return to_bullet(tile.vertices.positions[tile.indices[i]]); };
    for (std::size_t i = 0; i < tile.indices.size(); i += 3)
        collider.triangles.addTriangle(corner(i), corner(i + 1), corner(i + 2));
    collider.body =
        std::make_unique<Body>(world_, std::make_unique<btBvhTriangleMeshShape>(&collider.triangles, true),
                               btTransform::getIdentity());
}

/// Bullet wants a body at its centre of mass, and along the axes of its inertia.
std::unique_ptr<Body> Physics::drop(const mordant::Debris& piece, const Eigen::Vector3f& push) {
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

void Physics::step(float dt, const Eigen::Vector3f& walking_velocity) {
    walker_.rigid.setLinearVelocity(
        {walking_velocity.x(), walker_.rigid.getLinearVelocity().y(), walking_velocity.z()});
    world_.stepSimulation(dt, 4);
}

Eigen::Vector3f Physics::walker() const {
    const btVector3& at = walker_.rigid.getCenterOfMassPosition();
    return {at.x(), at.y(), at.z()};
}

}  // namespace acid
