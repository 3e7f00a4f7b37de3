// Carvings share what their solid has cut, and nothing that they draw depends on who cut it, or when.
#include "tests/solid/invariants.hpp"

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

}  // namespace
