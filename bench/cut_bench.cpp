// Slices, boxes and shatters, each up to vertices that are ready for upload.
// Usage: mordant_cut_bench [BENCHMARK_FLAG...] [MODEL]
#include "bench/cuts.hpp"
#include "bench/uploader.hpp"
#include "src/tool/effects/model.hpp"
#include "src/tool/formats.hpp"
#include "src/tool/scene/pose.hpp"

namespace {

using namespace bench;
using namespace mordant;

enum class Job : std::uint8_t { slice, box, shatter, piece };

Result<void> edit(Carving& carving, const CutSubject& subject, Job job) {
    if (job == Job::box) return carving.carve(subject.box);
    if (job == Job::shatter)
        return carving.shatter(Brush::ball(subject.box.from, subject.box.size.x() / 2), 10);
    return carving.slice(subject.blade);
}

/// Unless `is_warm`, each cut is the first that the solid meets after the spray.
void our_cut(benchmark::State& state, const CutSubject& subject, Job job, bool is_warm) {
    const std::vector channels{Channel::position(0)};
    Solid solid = must(Solid::build(subject.mesh));
    Carving sprayed = must(Carving::create(solid));
    for (std::uint32_t number = 0; number < subject.splashes; ++number)
        must(sprayed.carve(wall::splash(number)));
    const Buffer<std::byte> snapshot = must(sprayed.save());
    must(edit(sprayed, subject, job));
    must(sprayed.update());
    std::vector<std::byte> gpu(1U << 24U);
    while (state.KeepRunning()) {
        if (!is_warm) solid = must(Solid::build(subject.mesh));
        Carving carving = must(Carving::load(solid, snapshot));
        Uploader uploader(channels, 12);
        must(carving.update());
        uploader.upload(carving);
        if (job == Job::piece) {
            must(edit(carving, subject, job));
            const Debris fallen = std::ranges::max(must(carving.update()).debris(), {}, &Debris::mass);
            time_cut(state, [&] {
                state.counters["held"] = static_cast<double>(must(fallen.carving()).memory());
                return fallen.whole().indices.size() / 3;
            });
            continue;
        }
        time_cut(state, [&] {
            must(edit(carving, subject, job));
            const Update update = must(carving.update());
            uploader.upload(carving);
            std::size_t indices = 0;
            for (const std::uint32_t tile : update.tiles()) indices += carving.tile(tile).indices.size();
            for (const Debris& piece : update.debris()) {
                gpu.resize(std::max(gpu.size(), 12 * piece.whole().vertices.size()));
                must(piece.whole().vertices.write(channels, gpu, 12));
                indices += piece.whole().indices.size();
            }
            return indices / 3;
        });
    }
}

template <class Run, class... Arguments>
void add(const std::string& name, const Run& run, const Arguments&... arguments) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it.
    benchmark::RegisterBenchmark(name.c_str(), run, arguments...)
        ->Iterations(8)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
}

/// The blade goes through the middle, at a slant. The box is a quarter as wide as the subject, and half as
/// tall.
void add_subject(const std::string& name, const MeshView& mesh, const Eigen::AlignedBox3f& bounds,
                 std::uint32_t splashes) {
    const CutSubject subject{
        mesh,
        splashes,
        {bounds.center(), {0.3F, 1, 0.1F}},
        Brush::box(bounds.center(), bounds.sizes().cwiseProduct(Eigen::Vector3f(0.25F, 0.5F, 2)))};
    for (const auto& [job, word] :
         {std::pair{Job::slice, "/slice"}, {Job::box, "/box"}, {Job::shatter, "/shatter"}}) {
        add(name + word + "/warm", our_cut, subject, job, true);
        add(name + word + "/cold", our_cut, subject, job, false);
#ifdef MORDANT_WITH_MANIFOLD
        if (job != Job::shatter) add(name + word + "/manifold", manifold_cut, subject, job == Job::slice);
#endif
    }
    add(name + "/piece", our_cut, subject, Job::piece, true);
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    const BoxMesh box = must(make_box(wall::size, 1));
    add_subject("wall", box.view(), {-wall::size / 2, wall::size / 2}, wall::splashes);
    std::optional<tool::Model> model;
    if (argc > 1) {
        tool::Sources sources;
        const tool::Scene scene = tool::read_scene(argv[1], sources);
        add_subject("model", model.emplace(scene).view(),
                    tool::bounds_of(scene, Eigen::Affine3d::Identity()).cast<float>(), 0);
    }
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
