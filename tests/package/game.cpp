// The spellings that must always compile and work.
#include <iostream>
#include <mordant/mordant.hpp>
#include <mordant/procedural/procedural.hpp>

int main(int argc, char** /*argv*/) {
    const std::vector<Eigen::Vector3f> positions{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 9, 0}, {1, 9, 0}};
    const std::vector<Eigen::Vector3f> centroids{{0, 9, 0}, {0, 0, 0}};
    const std::vector<std::uint16_t> indices{2, 4, 3, 0, 1, 2};
    const auto seed = static_cast<std::uint32_t>(argc);

    const mordant::Pattern pattern{.seed = seed, .noise_scale = 0.35, .bias = {0.0F, 0.6F, 0.0F}};
    const mordant::Result<std::vector<double>> ranks = mordant::order(centroids, pattern);
    if (!ranks || *ranks != std::vector{0.75, 0.25}) return 1;

    const mordant::MeshView mesh{.positions = positions, .indices = indices};
    mordant::Result<mordant::Catalog> catalog = mordant::Catalog::build(mesh, pattern);
    if (!catalog) std::cerr << catalog.error().message;

    std::vector<std::uint32_t> gpu(catalog->index_count());
    if (!catalog->write_indices(std::span{gpu})) return 2;

    auto service = mordant::procedural::Service::create({mordant::procedural::crate()});
    if (!service || !service->spawn("Crate", {.params = {{"Blocks", 8}}})) return 4;

    mordant::Surface surface{*catalog};
    surface.set_progress(0.5);
    std::uint32_t drawn = 0;
    for (const mordant::DrawRange range : surface.draw_ranges())
        drawn += gpu[range.first_index] * range.index_count;
    return drawn == 6 && surface.is_present(0) && !surface.is_present(1) ? 0 : 3;
}
