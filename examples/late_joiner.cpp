// A player joins a game in which a wall is already damaged, and stays in step with the host.
#include <iostream>
#include <mordant/mordant.hpp>

namespace {

mordant::Result<void> shoot(mordant::Carving& wall, int shot) {
    const Eigen::Vector3f aim{static_cast<float>(shot * 7 % 11 - 5), static_cast<float>(shot * 3 % 7 - 3), 0};
    const auto hit = wall.raycast({.from = {0, 0, 9}, .direction = aim - Eigen::Vector3f(0, 0, 9)});
    if (!hit) return tl::unexpected{hit.error()};
    if (!*hit) return {};
    return wall.carve({.from = (*hit)->position, .radius = 0.7F}).and_then([&] {
        return wall.update().map([](auto&&) {});
    });
}

}  // namespace

int main() {
    auto mesh = mordant::make_box({12, 8, 1.2F}, 1);
    if (!mesh) return 1;
    auto solid = mordant::Solid::build(mesh->view());
    if (!solid) return 1;
    auto host = mordant::Carving::create(*solid, {.seed = 7});
    if (!host) return 1;
    for (int shot = 0; shot < 20; ++shot) {
        if (!shoot(*host, shot)) return 1;
    }

    auto bytes = host->save();  // Write them to a file, or send them.
    if (!bytes) return 1;
    auto joiner = mordant::Carving::load(*solid, *bytes);  // The joiner builds the same solid for itself.
    if (!joiner) return 1;

    for (int shot = 20; shot < 100; ++shot) {  // From here on, only the edits travel.
        if (!shoot(*host, shot) || !shoot(*joiner, shot)) return 1;
        if (joiner->hash() != host->hash()) return 1;  // A game would ask for a new snapshot.
    }
    std::cout << "in step after a snapshot of " << bytes->size() << " bytes\n";
    return 0;
}
