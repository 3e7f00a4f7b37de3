// A kit plays the progress of several carvings, and one call a frame updates them all.
#include <iostream>
#include <mordant/mordant.hpp>
#include <vector>

int main() {
    auto mesh = mordant::make_box({1, 1, 1}, 1);
    if (!mesh) return 1;
    auto solid = mordant::Solid::build(mesh->view(), {.cell = 0.1});
    if (!solid) return 1;
    std::vector<mordant::Carving> crates;
    for (int i = 0; i < 4; ++i) {
        auto crate = mordant::Carving::create(*solid, {.seed = i, .noise_scale = 2});
        if (!crate) return 1;
        crates.push_back(std::move(*crate));
    }

    mordant::Kit kit;
    std::vector<mordant::Carving*> all;
    double seconds = 0;
    for (mordant::Carving& crate : crates) {
        auto surface = kit.add(crate);
        if (!surface || !kit.play(*surface, ++seconds, {.easing = mordant::Easing::in})) return 1;
        all.push_back(&crate);
    }

    std::vector<mordant::Update> updates(all.size());
    for (int frame = 0; frame < 8; ++frame) {
        if (!kit.step(0.25) || !mordant::update_all(all, updates)) return 1;
    }
    for (std::size_t i = 0; i < all.size(); ++i)
        std::cout << all[i]->progress() << " gone, " << updates[i].tiles().size() << " tiles to upload\n";
    return 0;
}
