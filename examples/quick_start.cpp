#include <iostream>
#include <mordant/mordant.hpp>

int main() {
    auto wall = mordant::make_box({8, 6, 1});  // Or a MeshView of your own buffers.
    if (!wall) return 1;
    auto catalog = mordant::Catalog::build(wall->view(), {.seed = 7, .bias = {0.0F, 0.6F, 0.0F}});
    if (!catalog) return 1;

    std::vector<std::uint32_t> gpu(catalog->index_count());
    if (!catalog->write_indices(std::span{gpu})) return 1;  // Upload once.

    mordant::Surface surface{*catalog};
    if (!surface.set_progress(0.5)) return 1;  // Constant time.
    for (const mordant::DrawRange range : surface.draw_ranges())
        std::cout << "draw " << range.index_count << " indices from " << range.first_index << '\n';
}
