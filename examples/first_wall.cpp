#include <iostream>
#include <mordant/mordant.hpp>

int main() {
    auto mesh = mordant::make_box({12, 8, 1.2F}, 1);  // 12 faces. Or a MeshView of your own buffers.
    if (!mesh) return 1;
    auto solid = mordant::Solid::build(mesh->view());  // Once, for every wall of this shape.
    if (!solid) return 1;
    auto wall = mordant::Carving::create(*solid, {.seed = 7});
    if (!wall) return 1;

    if (!wall->set_progress(0.2)) return 1;  // Noise takes a fifth of the volume.
    if (!wall->carve({.from = {2, 1, -1}, .to = {2, 1, 1}, .radius = 1.5F})) return 1;  // Right through.
    auto update = wall->update();
    if (!update) return 1;
    std::cout << update->tiles().size() << " tiles to upload, and a volume of " << wall->volume() << '\n';
}
