// Acid eats a bridge where its load is greatest, until it gives way.
#include "jobs.hpp"

namespace matter {

void eat_bridge(const Asset& bridge, double strength, Album& album) {
    const std::array stone{mordant::Matter{.strength = strength}};
    const mordant::Solid solid = bridge.standing({.matter = stone});
    mordant::Carving carving = must(mordant::Carving::create(solid));
    mordant::Carving endless = must(mordant::Carving::create(bridge.standing()));
    album.set_insides(std::array{Inside{mordant::Channel::paint(0, 2, bridge.uvs)}});
    album.add_strain(carving);
    album.snap();

    Rubble rubble(bridge);
    const double large = solid.volume() / 12;
    mordant::Buffer<std::byte> last_whole;
    int splashes = 0;
    for (; splashes < 2000 && rubble.largest(large) == nullptr; ++splashes) {
        const mordant::Strain worst = carving.greatest_strain();
        const std::optional hit = must(carving.nearest(worst.position));
        if (!hit) break;
        const auto acid =
            mordant::Brush::ball(hit->position, static_cast<float>(2.5 * solid.cell()), 0.3F, 0.3F);
        last_whole = must(carving.save());
        must(carving.carve(acid));
        must(endless.carve(acid));
        rubble.settle(carving);
    }
    check(rubble.largest(large) != nullptr, fmt::format("it gives way, after {} splashes", splashes));
    must(endless.update({.crumb_volume = HUGE_VAL}));
    check(endless.volume() > carving.volume() + large, "with endless strength, it would have stood");

    const mordant::Carving before = must(mordant::Carving::load(solid, last_whole));
    fmt::print("its greatest strain was {:.2f}, one splash earlier\n", before.greatest_strain().value);
    album.add_strain(before);
    album.snap();
    set_colliders(carving, rubble.world);
    for (const double seconds : {0.55, 2.0}) {
        wait(rubble.world, seconds);
        album.add_strain(carving);
        rubble.add_to(album);
        album.snap();
    }
}

}  // namespace matter
