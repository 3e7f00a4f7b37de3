// Carvings share what their solid has cut, and nothing that they draw depends on who cut it, or when.
#include "tests/solid/invariants.hpp"
#include "tests/support/hosts.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(SolidSharing, TrianglesDoNotDependOnWhatWasCutFirstOrByWhom) {
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = seed % 5 == 0 ? joined({soup(random, 12), ball({0, 0, 0}, 5)}) : heap(random);
        const std::vector anchors = seed % 2 == 0 ? low_faces(mesh, 0.05F) : std::vector<std::uint32_t>{};
        expect_shared_alike(mesh, [&] { return solid_of(mesh, 36, {.anchors = anchors}); }, random);
    }
}

/// It has enough faces for each stage to be shared out, and cracks, overlaps, a sheet and a loose part to
/// give each some work.
TEST(SolidSharing, ALargeMeshBuildsTheSameOnAnyThreads) {
    Mesh cracked = box({-3, 0, -3}, {3, 2, 3}, 24);
    for (std::size_t i = 0; i < cracked.positions.size(); i += 3) cracked.positions[i].y() += 1e-4F;
    const Mesh mesh =
        joined({cracked, ball({0, 4, 0}, 2.5F, 28), ball({0, 8, 0}, 1), moved(grid(2, 2), {-1, 0, 0})});
    const auto play = [&](std::uint32_t workers) {
        const Resources resources = with_threads(workers);
        const Solid solid = solid_of(mesh, 16, {.anchors = low_faces(mesh, 0.01F), .resources = resources});
        Carving carving = must(Carving::create(solid, {}, {.resources = resources}));
        must(carving.set_progress(0.3));
        std::string seen = plain::bytes_of(must(carving.update())) + std::to_string(solid.volume());
        for (const std::string& tile : plain::bytes_of(carving)) seen += tile;
        return seen;
    };
    EXPECT_TRUE(play(1) == play(5));
}

}  // namespace
