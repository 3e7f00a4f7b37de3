#include "battle.hpp"

#include <chrono>

#include "src/tool/terminal.hpp"

namespace level {
namespace {

using bullet_adapter::to_bullet;
using tool::must;

constexpr float frame_seconds = 1.0F / 60;

struct Contact : btCollisionWorld::ContactResultCallback {
    bool is_found = false;

    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* /*one*/, int /*part*/,
                             int /*index*/, const btCollisionObjectWrapper* /*other*/, int /*other_part*/,
                             int /*other_index*/) override {
        is_found = is_found || point.getDistance() < 0.02F;
        return 0;
    }
};

}  // namespace

Battle::Battle(const Level& level, View& view, double cell)
    : level_(level),
      view_(view),
      carving_(must(mordant::Carving::create(level.to_solid(cell)))),
      world_(level.bounds.min().y()) {
    for (std::uint32_t tile = 0; tile < carving_.solid().tile_count(); ++tile)
        world_.set_tile(tile, must(carving_.collider(tile)));
}

float Battle::random(float low, float high) {
    return low + (high - low) * static_cast<float>(random_() >> 8U) * 0x1p-24F;
}

mordant::Ray Battle::random_ray_down() {
    const Eigen::AlignedBox3f& box = level_.bounds;
    return {{random(box.min().x(), box.max().x()), box.max().y() + 1, random(box.min().z(), box.max().z())},
            {0, -1, 0}};
}

std::optional<Eigen::Vector3f> Battle::throw_grenade(float radius) {
    const std::optional floor = must(carving_.raycast(random_ray_down()));
    if (!floor) return {};
    bullet_adapter::Body grenade(world_.bullet(), std::make_unique<btSphereShape>(0.15F),
                                 bullet_adapter::placed_at(floor->position + Eigen::Vector3f(0, 1.5F, 0)), 1);
    const float heading = random(0, 6.283F);
    grenade.rigid.setLinearVelocity({8 * std::cos(heading), 2, 8 * std::sin(heading)});
    for (int frame = 0; frame < 120; ++frame) {
        world_.step(frame_seconds);
        Contact contact;
        world_.bullet().contactTest(&grenade.rigid, contact);
        if (!contact.is_found) continue;
        burst(grenade.position(), radius);
        return grenade.position();
    }
    return {};
}

void Battle::burst(const Eigen::Vector3f& at, float radius) {
    const auto start = std::chrono::steady_clock::now();
    must(carving_.carve({.from = at, .radius = radius, .roughness = 0.3F}));
    const mordant::Update update = must(carving_.update({.crumb_volume = 0.005}));
    for (const std::uint32_t tile : update.changed_tiles())
        world_.set_tile(tile, must(carving_.collider(tile)));
    for (const mordant::Debris& piece : update.debris()) {
        if (!piece.is_crumb())
            pieces_.push_back(
                {world_.drop(piece, 2 * (piece.centre() - at).normalized()), view_.upload(piece)});
    }
    view_.take(carving_, update);
    seconds_.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

void Battle::wait(float seconds) {
    for (long frames = std::lround(seconds / frame_seconds); frames > 0; --frames) world_.step(frame_seconds);
}

double Battle::check_colliders() {
    constexpr int rays = 4000;
    const float reach = level_.bounds.sizes().y() + 1;  // Down to the ground.
    int agreed = 0;
    for (int i = 0; i < rays; ++i) {
        const mordant::Ray ray = random_ray_down();
        const btVector3 from = to_bullet(ray.from);
        const btVector3 to = to_bullet(ray.from + reach * ray.direction);
        btCollisionWorld::ClosestRayResultCallback found(from, to);
        found.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
        world_.bullet().rayTest(from, to, found);
        const std::optional hit = must(carving_.raycast(ray));
        agreed += std::abs(found.m_closestHitFraction * reach - (hit ? hit->distance : reach)) <
                          2 * carving_.solid().cell()
                      ? 1
                      : 0;
    }
    return static_cast<double>(agreed) / rays;
}

std::vector<View::Placed> Battle::pieces() const {
    std::vector<View::Placed> placed;
    for (const Piece& piece : pieces_)
        placed.push_back({&piece.buffers, mordant::Transform(piece.body->motion())});
    return placed;
}

}  // namespace level
