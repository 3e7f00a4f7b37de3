// Each edit is timed through its update and its batch, up to vertices of 32 bytes and indices.
#include <functional>

#include "bench/game.hpp"
#include "bench/uploader.hpp"
#include "bench/wall.hpp"

namespace bench {
namespace {

using namespace mordant;
using Clock = std::chrono::steady_clock;

/// A mesh with its attributes. Any numbers take as long to blend.
class Target {
public:
    explicit Target(const game::Asset& asset)
        : asset_(asset), uvs_(asset.positions.size(), Eigen::Vector2f(0, 1)) {
        for (const game::Part& part : asset.parts) {
            parts_.push_back(
                {part.first_index, part.index_count, part.base_vertex, {}, Transform{part.transform}});
            for (std::uint32_t i = part.first_index; i < part.first_index + part.index_count; ++i)
                corners_.emplace_back(
                    part.transform *
                    asset.positions[asset.indices[i] + static_cast<std::uint32_t>(part.base_vertex)]);
        }
        for (const Eigen::Vector3f& corner : corners_) bounds_.extend(corner);
    }

    MeshView view() const { return {asset_.positions, asset_.indices, parts_}; }
    const game::Asset& asset() const { return asset_; }
    const Eigen::AlignedBox3f& bounds() const { return bounds_; }

    Uploader uploader() const {
        return {{Channel::position(0), Channel::normal(12, asset_.positions), Channel::blend(24, 2, uvs_)},
                32};
    }

    std::vector<std::uint32_t> faces_below(float height) const {
        std::vector<std::uint32_t> faces;
        for (std::uint32_t i = 0; i < corners_.size(); ++i) {
            if (corners_[i].y() <= height && (faces.empty() || faces.back() != i / 3)) faces.push_back(i / 3);
        }
        return faces;
    }

private:
    game::Asset asset_;
    std::vector<Eigen::Vector2f> uvs_;
    std::vector<Submesh> parts_;
    std::vector<Eigen::Vector3f> corners_;
    Eigen::AlignedBox3f bounds_;
};

using TargetJob = std::function<void(benchmark::State&, const Target&, const Resources&)>;

/// Returns the triangles that were written.
double show(Carving& carving, Uploader& uploader, std::uint32_t embers = 0) {
    must(carving.update({.max_embers = embers}));
    return uploader.upload(carving);
}

/// A used solid has cut its bricks for an earlier carving. A new one has that still to do.
enum class Age : std::uint8_t { used, fresh };

/// Times `edits(state, carving, uploader)`, and not the solid's build.
template <class Edits>
TargetJob on_solid(Age age, Edits edits) {
    return [age, edits](benchmark::State& state, const Target& target, const Resources& resources) {
        const auto build = [&] { return must(Solid::build(target.view(), {.resources = resources})); };
        Solid solid = build();
        const auto run = [&] {
            Carving carving =
                must(Carving::create(solid, wall::pattern_for(solid), {.resources = resources}));
            Uploader uploader = target.uploader();
            edits(state, carving, uploader);
        };
        if (age == Age::used) {
            run();
            state.counters.clear();
        }
        while (state.KeepRunning()) {
            run();
            if (age == Age::used) continue;
            state.PauseTiming();
            solid = build();
            state.ResumeTiming();
        }
    };
}

TargetJob spray(Age age) {
    return on_solid(age, [](benchmark::State& state, Carving& carving, Uploader& uploader) {
        wall::time_spray(state, [&](std::uint32_t number) {
            must(carving.carve(wall::splash(number)));
            return show(carving, uploader);
        });
    });
}

TargetJob play(Age age, std::uint32_t embers) {
    return on_solid(age, [embers](benchmark::State&, Carving& carving, Uploader& uploader) {
        for (std::uint32_t frame = 0; frame < wall::frames; ++frame) {
            must(carving.set_progress(wall::progress_in(frame)));
            show(carving, uploader, embers);
        }
    });
}

/// Rays from the front, spread over a character at a quarter of its progress. Each joint has its own turn.
void posed_rays(benchmark::State& state, const Target& target, const Resources& resources) {
    const Solid solid = must(Solid::build(target.view()));
    Carving carving = must(Carving::create(solid, wall::pattern_for(solid), {.resources = resources}));
    must(carving.set_progress(0.25));
    must(carving.update());
    const Eigen::AlignedBox3f& bounds = target.bounds();
    const std::array skins{SkinWeights{target.asset().joints, target.asset().weights}};
    std::vector<Transform> matrices;
    for (int joint = 0; joint <= std::ranges::max(target.asset().joints); ++joint) {
        const auto angle = static_cast<float>(joint);
        const Eigen::AngleAxisf turn(0.3F, Eigen::Vector3f(std::sin(angle), 0, std::cos(angle)));
        matrices.emplace_back(Eigen::Translation3f(bounds.center()) * turn *
                              Eigen::Translation3f(-bounds.center()));
    }
    for (std::uint32_t ray = 0; state.KeepRunning(); ++ray) {
        const Eigen::Vector3f share(static_cast<float>(2 + ray % 7) / 10,
                                    static_cast<float>(1 + ray % 9) / 10, 2);
        benchmark::DoNotOptimize(must(carving.raycast(
            {bounds.min() + bounds.sizes().cwiseProduct(share), {0, 0, -1}}, {skins, matrices})));
    }
}

// These start from the mesh.

void first_frame(benchmark::State& state, const Target& target, const Resources& resources) {
    while (state.KeepRunning()) {
        const Solid solid = must(Solid::build(target.view(), {.resources = resources}));
        Carving carving = must(Carving::create(solid, wall::pattern_for(solid), {.resources = resources}));
        Uploader uploader = target.uploader();
        must(carving.set_progress(wall::progress_in(0)));
        show(carving, uploader);
    }
}

/// It goes right through, and is four cells wide.
void bullet_hole(benchmark::State& state, const Target& target, const Resources& resources) {
    const auto at = [&](float depth) -> Eigen::Vector3f {
        return target.bounds().min() +
               target.bounds().sizes().cwiseProduct(Eigen::Vector3f(0.43F, 0.56F, depth));
    };
    while (state.KeepRunning()) {
        const Solid solid = must(Solid::build(target.view(), {.cell = 0.025, .resources = resources}));
        Carving carving = must(Carving::create(solid, {}, {.resources = resources}));
        Uploader uploader = target.uploader();
        must(carving.carve({.from = at(1), .to = at(0), .radius = 0.05F}));
        show(carving, uploader);
    }
}

/// The level is held up by its lowest centimetre. The counters are of the grenades alone.
TargetJob throw_grenades(std::span<const Eigen::Vector3f> places) {
    return [places](benchmark::State& state, const Target& target, const Resources& resources) {
        Eigen::AlignedBox3f ground(target.bounds().min().array() - 1, target.bounds().max().array() + 1);
        ground.max().y() = target.bounds().min().y() + 0.01F;
        const std::vector anchors = target.faces_below(ground.max().y());
        while (state.KeepRunning()) {
            const Solid solid = must(Solid::build(
                target.view(),
                {.cell = 0.1, .anchors = anchors, .anchor_box = ground, .resources = resources}));
            Carving carving = must(Carving::create(solid, {}, {.resources = resources}));
            Uploader uploader = target.uploader();
            std::vector<double> seconds;
            for (const Eigen::Vector3f& place : places) {
                const Clock::time_point start = Clock::now();
                must(carving.carve({.from = place, .to = place, .radius = 0.5F, .roughness = 0.3F}));
                show(carving, uploader);
                seconds.push_back(std::chrono::duration<double>(Clock::now() - start).count());
            }
            state.counters["first"] = seconds[0];
            std::ranges::sort(seconds);
            state.counters["median"] = seconds[seconds.size() / 2];
            state.counters["slowest"] = seconds.back();
        }
    };
}

}  // namespace

void register_game_carves(const char* version, const game::Assets& assets) {
    const auto add = [&](const std::string& name, const game::Asset& asset, const TargetJob& job) {
        const auto run = [target = Target(asset), job](benchmark::State& state) {
            job(state, target, state.range(0) == 1 ? one_thread() : Resources{});
        };
        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it.
        benchmark::RegisterBenchmark(("carve/" + name + "/" + version).c_str(), run)
            ->Arg(0)
            ->Arg(1)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    };
    const BoxMesh box = must(make_box(wall::size, 1));
    const game::Asset wall{{box.positions.begin(), box.positions.end()},
                           {box.indices.begin(), box.indices.end()},
                           {{0, static_cast<std::uint32_t>(box.indices.size())}}};
    for (const auto& [prefix, age] : {std::pair{std::string(), Age::used}, {"new_", Age::fresh}}) {
        add(prefix + "spray", wall, spray(age));
        add(prefix + "play", wall, play(age, 0));
        if (assets.character) add(prefix + "character", *assets.character, play(age, 32));
    }
    add("first_frame", wall, first_frame);
    if (assets.character) {
        add("character_first_frame", *assets.character, first_frame);
        add("posed_ray", *assets.character, posed_rays);
    }
    if (assets.module) add("bullet", *assets.module, bullet_hole);
    if (assets.level) {
        add("level", *assets.level, throw_grenades(std::span{assets.grenades}.first(10)));
        add("grenades", *assets.level, throw_grenades(assets.grenades));
    }
}

}  // namespace bench
