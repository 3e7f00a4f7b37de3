// Each is timed from the edit up to vertices of 32 bytes. The solid is warm, as it is for all but a game's
// first.
#include "bench/game.hpp"
#include "bench/uploader.hpp"
#include "bench/wall.hpp"

namespace bench {
namespace {

using namespace mordant;

struct Target {
    Solid solid;
    Pattern pattern;
    std::vector<Eigen::Vector3f> normals;
    std::vector<Eigen::Vector2f> uvs;
};

/// An iteration is a whole play or a whole spray, and the counter `edit` is the mean of its edits.
void add(const std::string& name, const Target& target, bool sprays) {
    const auto run = [target, sprays](benchmark::State& state) {
        const std::array channels{Channel::position(0), Channel::normal(12, target.normals),
                                  Channel::blend(24, 2, target.uvs)};
        const std::uint32_t edits = sprays ? wall::splashes : wall::frames;
        while (state.KeepRunning()) {
            Carving carving =
                must(Carving::create(target.solid, target.pattern,
                                     {.resources = state.range(0) == 1 ? one_thread() : Resources{}}));
            Uploader uploader(channels, 32);
            for (std::uint32_t i = 0; i < edits; ++i) {
                must(sprays ? carving.carve(wall::splash(i)) : carving.set_progress(wall::progress_in(i)));
                must(carving.update());
                uploader.upload(carving);
            }
        }
        state.counters["edit"] = {static_cast<double>(edits), benchmark::Counter::kIsIterationInvariantRate |
                                                                  benchmark::Counter::kInvert};
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it.
    benchmark::RegisterBenchmark(name.c_str(), run)
        ->Arg(0)
        ->Arg(1)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

}  // namespace

void register_game_carves(const char* version, const game::Asset* character) {
    const BoxMesh box = must(make_box(wall::size, 1));
    const Target wall{must(Solid::build(box.view())),
                      wall::pattern,
                      {box.normals.begin(), box.normals.end()},
                      {box.uvs.begin(), box.uvs.end()}};
    add(std::string("carve/spray/") + version, wall, true);
    add(std::string("carve/play/") + version, wall, false);
    if (character == nullptr) return;

    std::vector<Submesh> parts;
    parts.reserve(character->parts.size());
    for (const game::Part& part : character->parts)
        parts.push_back(
            {part.first_index, part.index_count, part.base_vertex, {}, Transform{part.transform}});
    const Solid solid = must(Solid::build({character->positions, character->indices, parts}));
    // Any numbers take as long to blend.
    add(std::string("carve/character/") + version,
        {solid, wall::pattern_for(solid), character->positions,
         std::vector(character->positions.size(), Eigen::Vector2f(0, 1))},
        false);
}

}  // namespace bench
