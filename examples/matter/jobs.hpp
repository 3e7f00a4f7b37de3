// The three examples. Each prints what it finds, and throws if that is wrong.
#pragma once

#include <list>

#include "examples/studio/studio.hpp"

namespace matter {

using namespace studio;

// In props.cpp. They are in metres, and stand on y = 0.
tool::Scene make_wall();
tool::Scene make_bridge();
tool::Scene make_tree();
/// Sets steel bars upright in the middle of a model, as its last part.
tool::Scene with_bars(tool::Scene scene);

void strip_to_bars(const Asset& wall, Album& album);
void eat_bridge(const Asset& bridge, double strength, Album& album);
void fell_tree(const Asset& tree, double strength, Album& album);

/// What has fallen, in Bullet.
class Rubble {
public:
    struct Piece {
        mordant::Carving carving;
        std::unique_ptr<Body> body;
    };

    explicit Rubble(const Asset& asset) : world(asset.bounds.min().y()) {}

    /// A game would update once a frame instead, for as long as it collapses.
    void settle(mordant::Carving& carving) {
        const double crumb = std::pow(carving.solid().cell(), 3);
        for (bool goes_on = true; goes_on; goes_on = carving.is_collapsing()) {
            const mordant::Update update = must(carving.update({.crumb_volume = crumb}));
            for (const mordant::Debris& piece : update.debris()) {
                if (!piece.is_crumb())
                    pieces.push_back({must(piece.carving()), world.add(must(piece.rigid_shape()))});
            }
        }
    }

    /// Null unless one has that much volume.
    const Piece* largest(double least) const {
        const auto found =
            std::ranges::max_element(pieces, {}, [](const Piece& piece) { return piece.carving.volume(); });
        return found != pieces.end() && found->carving.volume() >= least ? &*found : nullptr;
    }

    void add_to(Album& album) const {
        for (const Piece& piece : pieces) album.add(piece.carving, piece.body->motion());
    }

    World world;
    std::list<Piece> pieces;
};

}  // namespace matter
