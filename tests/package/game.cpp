// The spellings that must always compile and work.
#include <iostream>
#include <mordant/mordant.hpp>
#include <mordant/procedural/procedural.hpp>

namespace {

namespace procedural = mordant::procedural;

procedural::Build slab(const procedural::Parameters& /*parameters*/, const Eigen::Vector3f& size,
                       procedural::Geometry& out) {
    co_await procedural::Pause{};
    out.push_back({mordant::Transform::Identity(), size, {}});
}

/// Passes every type that holds an Eigen value, and a callback and a coroutine, across the boundary.
bool print_an_order() {
    auto service = procedural::Service::create({{.name = "Slab", .generator = {{}, slab}}});
    auto model = service.and_then([](auto& made) { return made.spawn("Slab"); });
    if (!model || !model->wait_for_generation() || model->geometry().size() != 1) return false;

    auto box = mordant::make_box({3.3F, 7.1F, 0.9F});
    if (!box) return false;
    mordant::Transform placement;
    placement.matrix() << 0.3F, 1.1F, 0, 5, -0.7F, 0.2F, 0.1F, 0, 0, 0.6F, 1.3F, -2;
    const std::array submeshes{mordant::Submesh{.index_count = 576, .transform = placement}};
    auto fine = mordant::refine({box->positions, box->indices, submeshes}, 0.3);
    const std::array sources{mordant::Source::plane({1, 2, 3}, {0.3F, 1, 0.1F})};
    auto catalog = fine.and_then([&](const auto& mesh) {
        return mordant::Catalog::build(mesh.view(), {.through = {1, 2, 3}, .sources = sources},
                                       {.anchors = std::array{0U}, .pace = mordant::Pace::area});
    });
    if (!catalog) return false;

    mordant::Kit kit;
    const auto print = [](const mordant::GoneFace& face) {
        std::cout << face.number << ' ' << face.mesh_normal.x() << '\n';
    };
    auto surface = kit.add(*catalog, {.on_face_gone = print});
    return surface && kit.play(*surface, 1) && kit.step(1) && !kit.step(-1);
}

}  // namespace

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

    if (!print_an_order()) return 4;

    mordant::CatalogOptions options;
    options.lean = true;
    options.contact_distance = 1e-3F;
    catalog = mordant::Catalog::build(mesh, pattern, options);
    mordant::Result<mordant::Buffer<std::byte>> bytes = catalog->save();
    mordant::Result<mordant::Catalog> loaded = mordant::Catalog::load(*bytes);
    if (!loaded) return 5;

    mordant::Surface surface{*loaded};
    const mordant::Result<mordant::Change> change = surface.set_gone_count(2);
    if (!change || change->size() != 2) return 6;
    if (!surface.set_progress(0.5)) return 6;
    std::uint32_t drawn = 0;
    for (const mordant::DrawRange range : surface.draw_ranges())
        drawn += gpu[range.first_index] * range.index_count;
    return drawn == 6 && surface.is_present(0) && !surface.is_present(1) ? 0 : 3;
}
