// The game in Bullet: the wall and its chunks, and a capsule that walks.
#pragma once

#include "examples/bullet/world.hpp"

namespace acid {

using bullet_adapter::Body;

class Physics : public bullet_adapter::World {
public:
    static constexpr float walker_radius = 0.4F;
    static constexpr float walker_height = 1.8F;

    explicit Physics(const Eigen::Vector3f& walker_at)
        : World(0),
          walker_(bullet(),
                  std::make_unique<btCapsuleShape>(walker_radius, walker_height - 2 * walker_radius),
                  bullet_adapter::placed_at(walker_at), 80) {
        walker_.rigid.setFriction(0);
        walker_.rigid.setActivationState(DISABLE_DEACTIVATION);
    }

    void walk(const Eigen::Vector3f& velocity) {
        walker_.rigid.setLinearVelocity({velocity.x(), walker_.rigid.getLinearVelocity().y(), velocity.z()});
    }

    Eigen::Vector3f walker() const { return walker_.position(); }

private:
    Body walker_;
};

}  // namespace acid
