// A tower is sliced. Its top falls, is sliced again, and is shattered by a grenade. Then all is saved and
// loaded.
#include <list>

#include "jobs.hpp"

namespace cuts {
namespace {

struct Piece {
    mordant::Carving carving;
    std::unique_ptr<Body> body;
};

/// What stands, and what lies round it.
class Ruin {
public:
    Ruin(mordant::Carving standing, float floor) : tower(std::move(standing)), world(floor) {
        set_colliders(tower, world);
    }

    mordant::Carving tower;
    World world;
    std::list<Piece> pieces;
    double dust = 0;

    Piece& largest() {
        if (pieces.empty()) throw std::runtime_error("nothing has fallen");
        return *std::ranges::max_element(pieces, {},
                                         [](const Piece& piece) { return piece.carving.volume(); });
    }

    /// `motion` has taken the carving from mesh space to where it lies.
    void update(mordant::Carving& carving, const Eigen::Isometry3f& motion) {
        const mordant::Update update =
            must(carving.update({.crumb_volume = 2 * std::pow(tower.solid().cell(), 3)}));
        for (const mordant::Debris& piece : update.debris()) {
            if (piece.is_crumb())
                dust += piece.volume();
            else
                pieces.push_back({must(piece.carving()), world.add(must(piece.rigid_shape()), motion)});
        }
    }

    void update(Piece& piece) {
        const Eigen::Isometry3f motion = piece.body->motion();
        update(piece.carving, motion);
        const mordant::RigidShape left = must(piece.carving.rigid_shape());
        if (left.hulls().empty())
            pieces.remove_if([&](const Piece& other) { return &other == &piece; });
        else
            piece.body = world.add(left, motion);
    }

    void blast(const Eigen::Vector3f& from, float speed, float reach) {
        for (const Piece& piece : pieces) {
            const Eigen::Vector3f away = piece.body->position() - from;
            if (away.norm() < reach)
                piece.body->rigid.setLinearVelocity(
                    to_bullet(speed * (away.normalized() + Eigen::Vector3f::UnitY())));
        }
    }

    void snap(Album& album) const {
        album.add(tower);
        for (const Piece& piece : pieces) album.add(piece.carving, piece.body->motion());
        album.snap();
    }
};

/// It is dropped from above a piece. Returns where it first touches that.
Eigen::Vector3f land_grenade(Ruin& ruin, const Piece& target, float height) {
    const Body grenade(ruin.world.bullet(), std::make_unique<btSphereShape>(height / 100),
                       bullet_adapter::placed_at(target.body->position() + Eigen::Vector3f(0, height, 0)), 1);
    for (int frame = 0; frame < 600; ++frame) {
        const float before = grenade.rigid.getLinearVelocity().y();
        ruin.world.step(1.0F / 60);
        if (grenade.rigid.getLinearVelocity().y() > before) return grenade.position();
    }
    throw std::runtime_error("the grenade did not land");
}

bool has_same_triangles(const mordant::Carving& one, const mordant::Carving& other) {
    const std::array meshes{must(one.to_mesh()), must(other.to_mesh())};
    return std::ranges::equal(meshes[0].whole().indices, meshes[1].whole().indices) &&
           std::ranges::equal(meshes[0].whole().vertices.positions, meshes[1].whole().vertices.positions);
}

/// A game would write each carving's bytes to its file, with where its body lies.
void save_and_load(const Asset& asset, const Ruin& ruin, Album& album) {
    const mordant::Solid solid = asset.standing();
    std::size_t size = 0;
    bool is_same = true;
    const auto reloaded = [&](const mordant::Carving& carving) {
        const mordant::Buffer<std::byte> bytes = must(carving.save());
        mordant::Carving loaded = must(mordant::Carving::load(solid, bytes));
        size += bytes.size();
        is_same = is_same && has_same_triangles(loaded, carving);
        return loaded;
    };
    Ruin again(reloaded(ruin.tower), asset.bounds.min().y());
    for (const Piece& piece : ruin.pieces) {
        mordant::Carving loaded = reloaded(piece.carving);
        std::unique_ptr body = again.world.add(must(loaded.rigid_shape()), piece.body->motion());
        again.pieces.push_back({std::move(loaded), std::move(body)});
    }
    again.snap(album);
    check(is_same, fmt::format("the tower and {} pieces load from {} KB to the same triangles",
                               ruin.pieces.size(), size / 1000));
}

}  // namespace

void fell_tower(const Asset& tower, Album& album) {
    const float floor = tower.bounds.min().y();
    const float height = tower.bounds.sizes().y();
    Ruin ruin(must(mordant::Carving::create(tower.standing())), floor);

    const Eigen::Vector3f waist = tower.bounds.center() - Eigen::Vector3f(0, 0.15F * height, 0);
    must(ruin.tower.slice({.point = waist, .normal = {0.7F, 1, 0}}));
    ruin.update(ruin.tower, Eigen::Isometry3f::Identity());
    set_colliders(ruin.tower, ruin.world);
    Piece& top = ruin.largest();
    const float start = top.body->position().y() - floor;
    wait(ruin.world, 0.8);
    ruin.snap(album);
    wait(ruin.world, 6);
    check(top.body->position().y() - floor < 0.75F * start, "the top falls");

    // A piece stays in mesh space, so the blade goes there.
    const Eigen::Isometry3f back = top.body->motion().inverse();
    const std::size_t before = ruin.pieces.size();
    must(top.carving.slice(
        {.point = back * top.body->position(), .normal = back.linear() * Eigen::Vector3f(1, 0.5F, 0)}));
    ruin.update(top);
    check(ruin.pieces.size() > before, "it is sliced again on the ground");
    ruin.blast(top.body->position() - Eigen::Vector3f(0, height / 100, 0), height / 4, height);
    wait(ruin.world, 3);
    ruin.snap(album);

    Piece& target = ruin.largest();
    const Eigen::Vector3f burst = land_grenade(ruin, target, height);
    const std::size_t whole = ruin.pieces.size();
    must(target.carving.shatter(mordant::Brush::ball(target.body->motion().inverse() * burst, height / 4),
                                14));
    ruin.update(target);
    check(ruin.pieces.size() >= whole + 8, "a grenade shatters it");
    ruin.blast(burst - Eigen::Vector3f(0, height / 8, 0), height / 3, height / 5);
    wait(ruin.world, 0.6);
    ruin.snap(album);
    wait(ruin.world, 3);

    double volume = ruin.tower.volume() + ruin.dust;
    for (const Piece& piece : ruin.pieces) volume += piece.carving.volume();
    check(std::abs(volume / ruin.tower.solid().volume() - 1) < 1e-6, "what stands and what fell add up");
    save_and_load(tower, ruin, album);
}

}  // namespace cuts
