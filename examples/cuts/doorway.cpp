// A ball bounces off a wall. A box cuts a doorway, and the next ball rolls through.
#include "jobs.hpp"

namespace cuts {
namespace {

/// Toward +z, from `start`. It takes a picture at each of these seconds, and returns where it got to.
Eigen::Vector3f roll(World& world, const Eigen::Vector3f& start, float radius, const mordant::Carving& wall,
                     std::initializer_list<double> pauses, Album& album) {
    constexpr float mass = 5;
    Body ball(world.bullet(), std::make_unique<btSphereShape>(radius), bullet_adapter::placed_at(start), mass,
              btVector3(1, 1, 1) * 0.4F * mass * radius * radius);
    ball.rigid.setLinearVelocity({0, 0, 4 * radius});
    ball.rigid.setAngularVelocity({4, 0, 0});
    for (const double seconds : pauses) {
        wait(world, seconds);
        album.add(wall);
        album.add_ball(ball.position(), radius);
        album.snap();
    }
    return ball.position();
}

}  // namespace

void cut_doorway(const Asset& wall, Album& album) {
    mordant::Carving carving = must(mordant::Carving::create(wall.standing()));
    const Eigen::AlignedBox3f& all = wall.bounds;
    World world(all.min().y());
    set_colliders(carving, world);
    const float height = 0.7F * all.sizes().y();
    const float radius = height / 4;
    const Eigen::Vector3f sill(all.center().x(), all.min().y(), all.center().z());
    const Eigen::Vector3f start(sill.x(), sill.y() + radius, all.min().z() - 3 * radius);
    check(roll(world, start, radius, carving, {2.5}, album).z() < all.min().z(),
          "the wall stops the first ball");

    const Eigen::Vector3f size(0.6F * height, 2 * height,
                               2 * all.sizes().z());  // Half of it is under the floor.
    must(carving.carve(mordant::Brush::box(sill, size)));
    const mordant::Update update = must(carving.update());
    for (const std::uint32_t tile : update.changed_tiles())
        world.set_tile(tile, must(carving.collider(tile)));

    double worst = 0;
    for (int step = 1; step < 10; ++step) {
        for (const float side : {-1.0F, 1.0F}) {
            const Eigen::Vector3f from = sill + Eigen::Vector3f(0, height * static_cast<float>(step) / 10, 0);
            const std::optional jamb = must(carving.raycast({from, {side, 0, 0}}));
            worst = std::max(worst, jamb ? std::abs(jamb->distance - size.x() / 2) : HUGE_VAL);
        }
    }
    check(worst < carving.solid().cell() / 20, "the doorway's sides are flat to a twentieth of a cell");
    fmt::print("the wall has {} triangles\n", must(carving.to_mesh()).whole().indices.size() / 3);
    check(roll(world, start, radius, carving, {0.8, 1.7}, album).z() > all.max().z() + radius,
          "the second ball rolls through");
}

}  // namespace cuts
