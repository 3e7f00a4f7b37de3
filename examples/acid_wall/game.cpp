#include "game.hpp"

namespace acid {
namespace {

constexpr float chunk_seconds = 12;

mordant::Carving build_wall(const Modules& modules) {
    const auto solid =
        must(mordant::Solid::build(modules.view(), {.cell = 0.16, .anchors = modules.floor_faces}));
    return must(mordant::Carving::create(solid, {.noise_scale = 1.6}));
}

}  // namespace

Game::Game(const ogre_adapter::Stage& stage)
    : scene_(*stage.scene),
      wall_(build_wall(modules_)),
      physics_({-3.5F, Physics::walker_height / 2, 2}),
      scenery_(stage),
      drawn_(scene_, modules_) {
    collide_with_all_tiles();
    drawn_.upload(wall_);
}

Outcome Game::play(const Input& input, float dt) {
    Outcome outcome;
    scenery_.show_jet({0, 0, 0}, {0, 0, 0});
    if (input.loads && !saved_.empty()) {
        wall_ = must(mordant::Carving::load(wall_.solid(), saved_));
        collide_with_all_tiles();
    }
    if (input.spray) outcome.splash = spray(*input.spray);
    if (input.heal) must(wall_.heal(*input.heal));
    refresh(outcome);
    if (input.saves) saved_ = must(wall_.save());

    physics_.walk(input.walk);
    physics_.step(dt);
    scenery_.move_walker(physics_.walker());
    chunks_.remove_if([&](Chunk& chunk) { return (chunk.age += dt) > chunk_seconds; });
    for (const Chunk& chunk : chunks_) chunk.drawn->move(chunk.body->motion());
    return outcome;
}

std::optional<mordant::SolidHit> Game::spray(const mordant::Ray& ray) {
    const auto hit = must(wall_.raycast(ray));
    if (hit)
        must(wall_.carve({.from = hit->position, .radius = 0.45F, .strength = 0.25F, .roughness = 0.3F}));

    const Eigen::Vector3f along = ray.direction.normalized();
    push_ = 3.5F * Eigen::Vector3f(along.x(), 0, along.z());
    scenery_.show_jet({1.8F, 1.9F, 7}, ray.from + along * (hit ? hit->distance : ray.from.norm()));
    return hit;
}

void Game::refresh(Outcome& outcome) {
    const mordant::Update update = must(wall_.update({.crumb_volume = 0.01}));
    for (const std::uint32_t tile : update.changed_tiles())
        physics_.set_tile(tile, must(wall_.collider(tile)));
    for (const mordant::Debris& piece : update.debris()) {
        if (!piece.is_crumb()) drop(piece);
    }

    outcome.changed_tiles = update.tiles().size();
    outcome.uploaded_tiles = drawn_.upload(wall_);
    outcome.chunks =
        static_cast<std::size_t>(std::ranges::count(update.debris(), false, &mordant::Debris::is_crumb));
}

void Game::drop(const mordant::Debris& piece) {
    chunks_.push_back(
        {physics_.drop(piece, push_), std::make_unique<Drawn>(scene_, modules_), piece.volume()});
    chunks_.back().drawn->upload(piece);
}

void Game::collide_with_all_tiles() {
    for (std::uint32_t tile = 0; tile < wall_.solid().tile_count(); ++tile)
        physics_.set_tile(tile, must(wall_.collider(tile)));
}

}  // namespace acid
