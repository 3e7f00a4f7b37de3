#include "bench/game.hpp"

#include <functional>
#include <memory>
#include <string>

#include "bench/workload.hpp"

namespace bench {
namespace {

using namespace mordant;
using Job = std::function<void(benchmark::State&, const Resources&)>;

constexpr std::uint32_t game_faces = 30'000;

/// A mesh, with what a game would bind it with.
struct Subject {
    MeshView mesh;
    Pattern pattern{};
    CatalogOptions options{};
};

/// The lowest tenth of the height.
std::vector<std::uint32_t> base_of(const MeshView& mesh) {
    const Catalog catalog = must(Catalog::build(mesh));
    Eigen::AlignedBox3f bounds;
    for (const Eigen::Vector3f& centroid : catalog.centroids()) bounds.extend(centroid);
    std::vector<std::uint32_t> faces;
    for (std::uint32_t face = 0; face < catalog.face_count(); ++face) {
        if (catalog.centroids()[catalog.slots()[face]].y() < bounds.min().y() + bounds.sizes().y() / 10)
            faces.push_back(face);
    }
    return faces;
}

Job bind(const Subject& subject) {
    return [subject](benchmark::State& state, const Resources& resources) {
        auto [mesh, pattern, options] = subject;
        options.resources = resources;
        std::vector<std::uint32_t> indices(2 * mesh.indices.count);
        for (std::uint32_t run = 0; state.KeepRunning(); ++run) {
            pattern.seed = run % 512;
            must(must(Catalog::build(mesh, pattern, options)).write_indices(std::span{indices}));
        }
    };
}

Job fit(const MeshView& mesh) {
    return [mesh](benchmark::State& state, const Resources& resources) {
        while (state.KeepRunning()) benchmark::DoNotOptimize(must(fit_pattern(mesh, {}, resources)));
    };
}

Job refine_to(const MeshView& mesh, std::size_t faces) {
    return [mesh, max_edge = edge_for(mesh, faces)](benchmark::State& state, const Resources& resources) {
        while (state.KeepRunning()) benchmark::DoNotOptimize(must(refine(mesh, max_edge, resources)));
    };
}

void order_a_million(benchmark::State& state, const Resources& resources) {
    const std::vector<Eigen::Vector3f>& centroids = torus(1'000'000).centroids;
    std::vector<double> ranks(centroids.size());
    for (std::uint32_t run = 0; state.KeepRunning(); ++run) {
        must(order(centroids, {.seed = run % 512}, resources, ranks));
    }
}

void order_equal_scores(benchmark::State& state, const Resources& resources) {
    const std::vector<Eigen::Vector3f>& centroids = torus(1'000'000).centroids;
    std::vector<double> ranks(centroids.size());
    while (state.KeepRunning()) must(order(centroids, {.noise_scale = 0}, resources, ranks));
}

/// Of 10,000 small surfaces, whose plays never end.
void step_a_kit(benchmark::State& state, const Resources& resources) {
    Kit kit({.resources = resources});
    const Catalog catalog = must(Catalog::build(torus(192).view()));
    for (int i = 0; i < 10'000; ++i) must(kit.play(must(kit.add(catalog)), 1e4 + i));
    while (state.KeepRunning()) must(kit.step(1.0 / 60));
}

/// Keeps what the jobs borrow.
class Suite {
public:
    explicit Suite(const char* version) : version_(version) {}

    void add(const std::string& name, const Job& job) const {
        const auto run = [job](benchmark::State& state) {
            job(state, state.range(0) == 1 ? one_thread() : Resources{});
        };
        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it.
        benchmark::RegisterBenchmark((name + "/" + version_).c_str(), run)->Arg(0)->Arg(1)->UseRealTime();
    }

    template <class T>
    const T& keep(T value) {
        const auto kept = std::make_shared<T>(std::move(value));
        kept_.push_back(kept);
        return *kept;
    }

    void add_parts(const std::string& name, const MeshView& mesh, const Eigen::Vector3f& wound) {
        Pattern pattern = must(fit_pattern(mesh));
        add(name + "/parts", bind({mesh, pattern}));
        add(name + "/fit", fit(mesh));
        pattern.sources = keep(std::array{Source::point(wound)});
        add(name + "/wounded", bind({mesh, pattern, {.pace = Pace::area, .layout = Layout::banded}}));
    }

    void add_anchors(const std::string& name, const MeshView& mesh) {
        add(name + "/anchors", bind({mesh, must(fit_pattern(mesh)), {.anchors = keep(base_of(mesh))}}));
    }

private:
    std::string version_;
    std::vector<std::shared_ptr<void>> kept_;
};

void add_million(Suite& suite) {
    Subject large{torus(1'000'000).view()};
    suite.add("million/plain", bind(large));
    suite.add("million/fit", fit(large.mesh));
    suite.add("million/refine", refine_to(torus(1'000).view(), 1'000'000));
    suite.add("million/order", order_a_million);
    suite.add("million/equal", order_equal_scores);
    suite.add("kit/step", step_a_kit);
    const auto& bytes = suite.keep(must(must(Catalog::build(large.mesh)).save()));
    suite.add("million/load", [&bytes](benchmark::State& state, const Resources& resources) {
        while (state.KeepRunning()) benchmark::DoNotOptimize(must(Catalog::load(bytes, resources)));
    });
    large.options.lean = true;
    suite.add("million/lean", bind(large));
}

void add_torus(Suite& suite) {
    MeshView mesh = torus(game_faces).view();
    suite.add("torus/plain", bind({mesh}));
    suite.add("torus/refine", refine_to(torus(1'000).view(), game_faces));
    suite.add_anchors("torus", mesh);
    std::array<Submesh, 15> parts;
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        const auto turn = static_cast<float>(i) / 50;
        parts[i] = {.first_index = i * game_faces / 5,
                    .index_count = game_faces / 5,
                    .transform = Transform{Eigen::Translation3f(turn, 0, 1) *
                                           Eigen::AngleAxisf(turn, Eigen::Vector3f::UnitY())}};
    }
    mesh.submeshes = suite.keep(parts);
    suite.add_parts("torus", mesh, {8, 0, 0});
}

void add_character(Suite& suite, const game::Asset& asset) {
    std::vector<Submesh> parts;
    parts.reserve(asset.parts.size());
    for (const game::Part& part : asset.parts)
        parts.push_back(
            {part.first_index, part.index_count, part.base_vertex, {}, Transform{part.transform}});
    const MeshView coarse{asset.positions, asset.indices, suite.keep(std::move(parts))};
    suite.add("character/refine", refine_to(coarse, game_faces));
    const MeshView fine = suite.keep(must(refine(coarse, edge_for(coarse, game_faces)))).view();
    suite.add_parts("character", fine, must(Catalog::build(coarse)).centroids()[0]);
    suite.add_anchors("character", fine);
}

}  // namespace

void register_game_binds(const char* version, const game::Asset* character) {
    static Suite suite(version);
    add_million(suite);
    add_torus(suite);
    if (character != nullptr) add_character(suite, *character);
}

}  // namespace bench
