// A flipbook as each format version wrote it, and what it drew then. Users have such files, so never write
// one of these again, and never change a figure.
#include "tests/released/frozen.hpp"
#include "tests/support/flipbooks.hpp"
#include "tests/support/shapes.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(SavedFlipbookOfVersion1, WithTwoInsidesATurnedPartAndASheet) {
    const Mesh mesh = joined({wall(), inside_out(box({6, -4, 0}, {9, -1, 2})), grid(2, 2)});
    const Solid solid = must(Solid::build(
        mesh.view(), {.cell = 2, .matter = std::array<mordant::Matter, 3>{{{}, {.inside = 1}, {}}}}));
    const Bytes file = frozen("flipbook_1.bin");
    const Flipbook book = must(Flipbook::load(solid, file));
    ASSERT_EQ(book.steps(), 3U);
    const CarvedVertices vertices = book.vertices();
    Hash hash;
    hash.add(vertices.positions)
        .add(vertices.rim_distances)
        .add(vertices.origins)
        .add(vertices.cap_normals)
        .add(book.indices());
    for (const double progress : {0.0, 0.3, 0.7, 1.0}) hash.add(book.draws(progress));
    EXPECT_EQ(hash.value, 0x04C41D7C97F56973U) << std::hex << hash.value;
    EXPECT_EQ(book.draws(0.3).back().submesh, 4U);
    const std::vector all = attributes_of(vertices, mesh);
    for (std::size_t i = all.size() - vertices.cap_normals.size(); i < all.size(); ++i) {
        const bool has_paint_of_block = all[i][9] >= 6 && all[i][10] <= -1 && all[i][11] >= 0;
        ASSERT_EQ(has_paint_of_block, vertices.origins[i].submesh == 1);
    }
}

}  // namespace
