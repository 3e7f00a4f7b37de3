#include "world.hpp"

#include <Eigen/Eigenvalues>
#include <list>

namespace bullet_adapter {
namespace {

constexpr float density = 1800;

/// Bullet only borrows the children.
struct Compound : btCompoundShape {
    std::list<btConvexHullShape> hulls;
};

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
std::unique_ptr<Body> World::add(Hulls hulls, double mass, const Eigen::Vector3f& centre,
                                 const Eigen::Matrix3d& inertia) {
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> principal;
    principal.computeDirect(inertia);
    Eigen::Matrix3f axes = principal.eigenvectors().cast<float>();
    axes.col(2) = axes.col(0).cross(axes.col(1));
    auto shape = std::make_unique<Compound>();
    for (const std::span points : hulls) {
        btConvexHullShape& hull = shape->hulls.emplace_back();
        for (const Eigen::Vector3f& point : points)
            hull.addPoint(to_bullet(axes.transpose() * (point - centre)));
        shape->addChildShape(btTransform::getIdentity(), &hull);
    }
    auto body = std::make_unique<Body>(world_, std::move(shape), placed_at(centre, Eigen::Quaternionf(axes)),
                                       density * static_cast<float>(mass),
                                       density * to_bullet(principal.eigenvalues().cast<float>()));
    body->rigid.setActivationState(DISABLE_DEACTIVATION);  // What it rests on may be eaten away.
    return body;
}

std::unique_ptr<Body> World::drop(const mordant::Debris& piece, const Eigen::Vector3f& push) {
    auto body = add(std::array{piece.hull()}, piece.mass(), piece.centre(), piece.inertia());
    body->rigid.setLinearVelocity(to_bullet(push));
    body->rigid.setAngularVelocity(to_bullet(0.3F * Eigen::Vector3f::UnitY().cross(push)));
    return body;
}

std::unique_ptr<Body> World::add(const mordant::RigidShape& shape, const Eigen::Isometry3f& motion) {
    auto body = add(shape.hulls(), shape.mass(), shape.centre(), shape.inertia());
    body->rigid.setCenterOfMassTransform(
        placed_at(motion.translation(), Eigen::Quaternionf(motion.linear())) *
        body->rigid.getWorldTransform());
    return body;
}

}  // namespace bullet_adapter
