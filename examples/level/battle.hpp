// Grenades fly through the level, and burst on whatever Bullet says that they hit.
#pragma once

#include <list>
#include <random>

#include "examples/bullet/world.hpp"
#include "view.hpp"

namespace level {

class Battle {
public:
    Battle(const Level& level, View& view, double cell);

    /// From a random place above the floor. Plays until it bursts, and returns where, unless it flies off.
    std::optional<Eigen::Vector3f> throw_grenade(float radius);

    void wait(float seconds);

    /// The share of some rays from above that Bullet and the carving stop within two cells of each other.
    double check_colliders();

    const mordant::Carving& carving() const { return carving_; }
    std::vector<View::Placed> pieces() const;
    /// From carving to the last upload, for each burst.
    std::span<const double> seconds() const { return seconds_; }

private:
    struct Piece {
        std::unique_ptr<bullet_adapter::Body> body;
        View::Buffers buffers;
    };

    void burst(const Eigen::Vector3f& at, float radius);
    float random(float low, float high);
    mordant::Ray random_ray_down();

    const Level& level_;
    View& view_;
    mordant::Carving carving_;
    bullet_adapter::World world_;
    std::list<Piece> pieces_;
    std::vector<double> seconds_;
    std::mt19937 random_;  // Each run is the same battle.
};

}  // namespace level
