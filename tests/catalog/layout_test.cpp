#include "tests/support/checks.hpp"
#include "tests/support/global_heap.hpp"
#include "tests/support/meshes.hpp"

namespace {

using namespace mordant;
using namespace support;

void expect_present_faces_in_two_ranges_a_submesh(Layout layout) {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        const Mesh mesh = seed % 2 == 0 ? scene(random, 1 + random.below(300)) : soup(random, seed);
        Surface surface{must(Catalog::build(mesh.view(), random_pattern(random), {.layout = layout}))};
        const std::uint32_t faces = surface.catalog().face_count();
        ASSERT_TRUE(layout == Layout::banded ? surface.catalog().index_count() == 6 * faces
                                             : surface.catalog().index_count() <= 48 * faces);
        for (std::uint32_t gone = 0; gone <= faces; ++gone) {
            must(surface.set_progress(static_cast<double>(gone) / faces));
            ASSERT_EQ(surface.is_whole(), gone == 0);
            std::vector<bool> present(faces);
            for (std::uint32_t face = 0; face < faces; ++face) present[face] = surface.is_present(face);
            ASSERT_EQ(drawn(surface.catalog(), surface.draw_ranges()), drawn(mesh.view(), present)) << seed;
            std::map<std::uint32_t, int> ranges;
            for (const DrawRange range : surface.draw_ranges()) ASSERT_LE(++ranges[range.submesh], 2);
        }
    }
}

TEST(Banded, DrawsExactlyThePresentFacesInTwoRangesASubmesh) {
    expect_present_faces_in_two_ranges_a_submesh(Layout::banded);
}

TEST(Stepped, DrawsExactlyThePresentFacesInTwoRangesASubmesh) {
    expect_present_faces_in_two_ranges_a_submesh(Layout::stepped);
}

TEST(Stepped, DrawsAllButAFifteenthInSourceOrderAtAnyProgress) {
    Random random(2);
    Mesh mesh;
    for (std::uint32_t index = 0; index < 3 * 1500; ++index) {
        mesh.positions.push_back(random.point(9));
        mesh.indices.push_back(index);
    }
    Surface surface{must(Catalog::build(mesh.view(), {}, {.layout = Layout::stepped}))};
    std::vector<std::uint16_t> buffer(surface.catalog().index_count());
    must(surface.catalog().write_indices(std::span{buffer}));
    for (std::uint32_t left = 1500; left > 1; --left) {
        must(surface.set_progress(1 - left / 1500.0));
        const DrawRange most = *surface.draw_ranges().begin();
        ASSERT_GE(most.index_count / 3, left * 14 / 15) << left;
        ASSERT_TRUE(std::ranges::is_sorted(std::span{buffer}.subspan(most.first_index, most.index_count)));
    }
}

TEST(Stepped, RefusesAMeshWhoseIndicesWouldPass32Bits) {
    const std::vector<Eigen::Vector3f> positions(1, {0, 0, 0});
    const std::vector<std::uint16_t> indices(3);
    const MeshView mesh{positions, std::span{indices.data(), 3 * ((std::size_t{1} << 26U) + 1)}};
    EXPECT_TRUE(
        fails(Catalog::build(mesh, {}, {.layout = Layout::stepped}), ErrorCode::too_large, "67108864"));
}

TEST(Banded, WholeBandsKeepTheSourceOrder) {
    Mesh mesh = grid(40, 40);
    mesh.positions.clear();
    for (const Mesh shared = grid(40, 40); std::uint32_t& index : mesh.indices) {
        mesh.positions.push_back(shared.positions[index]);
        index = static_cast<std::uint32_t>(mesh.positions.size() - 1);
    }
    Surface surface{must(Catalog::build(mesh.view(), {}, {.layout = Layout::banded}))};
    std::vector<std::uint16_t> buffer(surface.catalog().index_count());
    must(surface.catalog().write_indices(std::span{buffer}));
    must(surface.set_progress(0.3));
    const auto ranges = to_vector(surface.draw_ranges());
    ASSERT_EQ(ranges.size(), 2U);
    EXPECT_EQ(ranges[0].index_count, 11U * 600);
    EXPECT_EQ(ranges[1].index_count, 120U);
    for (std::size_t band = 0; band < 11; ++band) {
        EXPECT_TRUE(
            std::ranges::is_sorted(std::span{buffer}.subspan(ranges[0].first_index + band * 600, 600)));
    }
}

TEST(PatchIndices, CollapsesGoneFacesAndReportsRangesThatCoverThem) {
    Random random(1);
    const Mesh mesh = grid(30, 20);
    Surface surface{must(Catalog::build(mesh.view()))};
    std::vector<std::uint16_t> indices(mesh.indices.begin(), mesh.indices.end());
    for (int round = 0; round < 200; ++round) {
        const std::vector<std::uint16_t> before = indices;
        const Change change = must(surface.set_progress(surface.progress() + random.between(-0.2, 0.2)));
        std::vector<IndexRange> room(1 + random.below(round % 2 == 0 ? 8 : 400));
        const std::size_t allocations = heap_calls();
        const std::span<IndexRange> dirty = must(patch_indices(change, std::span{indices}, room));
        ASSERT_EQ(heap_calls(), allocations);

        std::vector<std::uint16_t> uploaded = before;
        std::int64_t end = -1;
        std::size_t covered = 0;
        for (const IndexRange range : dirty) {
            ASSERT_GT(range.first_index, end);
            end = range.first_index + range.index_count;
            covered += range.index_count;
            std::copy_n(&indices[range.first_index], range.index_count, &uploaded[range.first_index]);
        }
        ASSERT_TRUE(room.size() < change.size() || covered == std::size_t{3} * change.size());
        for (std::uint32_t i = 0; i < indices.size(); ++i) {
            ASSERT_EQ(uploaded[i], mesh.indices[surface.is_present(i / 3) ? i : i - i % 3]);
        }
    }
}

TEST(PatchIndices, AShortOrNarrowBufferIsLeftAlone) {
    const std::vector<Eigen::Vector3f> positions(70'000, {0, 0, 0});
    const std::vector<std::uint32_t> source{0, 1, 2, 3, 4, 69'999};
    Surface surface{must(Catalog::build({positions, source}))};
    const Change change = must(surface.set_progress(1));
    std::vector<std::uint16_t> narrow(6, 9);
    EXPECT_TRUE(fails(patch_indices(change, std::span{narrow}), ErrorCode::overflow, "face 1"));
    EXPECT_TRUE(
        fails(patch_indices(change, std::span{narrow}.first(5)), ErrorCode::invalid_argument, "needs 6"));
    EXPECT_THAT(narrow, testing::Each(9));
}

}  // namespace
