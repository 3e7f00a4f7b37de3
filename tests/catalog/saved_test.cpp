#include "tests/support/saved.hpp"

#include "tests/catalog/options.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/twins.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(Saved, ALoadedCatalogBehavesAsTheOriginalThroughFurtherHits) {
    Random random(160);
    for (const std::uint32_t faces : {0U, 1U, 7U, 700U}) {
        const Mesh mesh = scene(random, faces);
        const Pattern pattern{
            .seed = 5, .noise_scale = 0.2, .octaves = 2, .through = {0, 1, 2}, .noise_offset = {3, 4.5, 5}};
        for_each_option(random, faces, [&](CatalogOptions options) {
            for (const bool is_lean : {false, true}) {
                options.lean = is_lean;
                Catalog original = must(Catalog::build(mesh.view(), pattern, options));
                if (!is_lean && faces == 700) original = must(original.hit(0, Source::point({1, 2, 3})));
                const Buffer<std::byte> bytes = must(original.save());
                const Catalog loaded = must(Catalog::load_for(mesh.view(), bytes));
                EXPECT_EQ(hash_behaviour(loaded), hash_behaviour(original));
                EXPECT_TRUE(std::ranges::equal(must(loaded.save()), bytes));
            }
        });
    }
}

TEST(Saved, ALargeFileIsTheSameOnAnyThreadsAndLoadsFromAnyAddress) {
    const Catalog original = must(Catalog::build(grid(200, 150).view(), {}, {.anchors = std::array{0U}}));
    TestHeap heap;  // Its junk would show in any byte left unwritten.
    const Bytes file = to_vector(must(original.save({heap.resources().allocator, with_threads(5).jobs})));
    Bytes again = to_vector(must(original.save()));
    reseal(again);
    EXPECT_TRUE(file == again);
    again.insert(again.begin(), std::byte{});
    const Catalog loaded = must(Catalog::load(std::span{again}.subspan(1), with_threads(3)));
    again = {};
    EXPECT_EQ(hash_drawing(loaded), hash_drawing(original));
}

/// Every part of the format, small enough to spoil each byte of.
struct SavedFile : testing::Test {
    static constexpr std::size_t count = 32;
    Mesh mesh = make_mesh();
    std::vector<float> resistance = make_resistance();
    Catalog catalog =
        must(Catalog::build(mesh.view(), {}, {.resistance = resistance, .anchors = std::array{0U}}));
    Bytes file = to_vector(must(catalog.save()));

    static Mesh make_mesh() {
        Mesh strip = grid(16, 1);
        strip.submeshes = {{0, 84}, {84, 12, 0, {}, Transform{Eigen::Translation3f(0, 5, 0)}}};
        return strip;
    }
    static std::vector<float> make_resistance() {
        std::vector<float> amounts(count);
        amounts[1] = never;
        return amounts;
    }

    template <class T>
    testing::AssertionResult refuses_forged(std::size_t in_body, const T& value,
                                            const std::string& part) const {
        Bytes forged = file;
        poke(forged, body_start + in_body, value);
        reseal(forged);
        return fails(Catalog::load(forged), ErrorCode::bad_data, "is damaged: its " + part);
    }
};

TEST_F(SavedFile, EveryCutAndEveryFlippedBitIsRefusedWithItsCause) {
    for (std::size_t size = 0; size < file.size(); ++size)
        ASSERT_TRUE(fails(Catalog::load(std::span{file}.first(size)), ErrorCode::bad_data, "cut short"))
            << size;
    for (std::size_t bit = 0; bit < 8 * file.size(); ++bit) {
        file[bit / 8] ^= std::byte{1} << bit % 8;
        const auto loaded = Catalog::load(file);
        ASSERT_FALSE(loaded) << bit;
        ASSERT_TRUE(bit / 8 < 20 || fails(loaded, ErrorCode::bad_data, "checksum")) << bit;
        ASSERT_TRUE(bit / 8 >= 8 || fails(loaded, ErrorCode::bad_data, "not a saved catalog")) << bit;
        file[bit / 8] ^= std::byte{1} << bit % 8;
    }
    file.emplace_back();
    EXPECT_TRUE(fails(Catalog::load(file), ErrorCode::bad_data, "was saved with"));
    poke(file, 8, 2U);
    EXPECT_TRUE(fails(Catalog::load(file), ErrorCode::newer_data, "format version 2"));
}

TEST_F(SavedFile, AGoodChecksumDoesNotMakeItTrusted) {
    ASSERT_FALSE(catalog.pieces().empty());
    ASSERT_EQ(catalog.unreached_faces().size(), 4U);
    EXPECT_TRUE(refuses_forged(0, max_faces + 1, "face counts"));
    EXPECT_TRUE(refuses_forged(4, 33U, "face counts"));
    EXPECT_TRUE(refuses_forged(8, 1U, "submeshes"));
    EXPECT_TRUE(refuses_forged(16, ~0U, "connections"));
    EXPECT_TRUE(refuses_forged(20, ~0U, "sizes"));
    EXPECT_TRUE(refuses_forged(28, 64U, "options"));
    EXPECT_TRUE(refuses_forged(28, 33U, "options"));  // Two layouts.
    EXPECT_TRUE(refuses_forged(32, not_a_number, "noise"));
    EXPECT_TRUE(refuses_forged(84, 9U, "noise"));
    EXPECT_TRUE(refuses_forged(88 + 4, 27U, "submeshes"));
    EXPECT_TRUE(refuses_forged(88 + 20 + 8, 0U, "submeshes"));

    std::size_t at = 88 + 2 * 20;
    const auto next_column = [&](std::size_t size) { return std::exchange(at, at + size); };
    EXPECT_TRUE(refuses_forged(at, catalog.faces()[1], "faces and slots"));
    EXPECT_TRUE(refuses_forged(next_column(4 * count), ~0U, "faces and slots"));
    EXPECT_TRUE(refuses_forged(next_column(16 * count), ~0U, "faces and slots"));
    EXPECT_TRUE(refuses_forged(next_column(12 * count), float_nan, "centroids"));
    EXPECT_TRUE(refuses_forged(next_column(12 * count), float_infinity, "normals"));
    for (const double rank : {0.0, 0.99, not_a_number}) EXPECT_TRUE(refuses_forged(at, rank, "ranks"));
    next_column(8 * (count - 1));
    EXPECT_TRUE(refuses_forged(at + 4, 0.0F, "resistances"));
    EXPECT_TRUE(refuses_forged(next_column(4 * count), never, "resistances"));
    EXPECT_TRUE(refuses_forged(next_column(8 * count), 1e308, "areas"));
    EXPECT_TRUE(refuses_forged(next_column(12 * count), 96U, "connections"));
    EXPECT_TRUE(refuses_forged(next_column(count), std::uint8_t{2}, "anchors"));
    EXPECT_TRUE(refuses_forged(at + 4, ~0U, "pieces"));
    EXPECT_TRUE(refuses_forged(next_column(catalog.pieces().size_bytes()), 0U, "pieces"));
    EXPECT_TRUE(refuses_forged(next_column(16), 31U, "unreached"));
    EXPECT_EQ(body_start + at, file.size());
}

TEST_F(SavedFile, ASmallFileThatClaimsTheMostFacesAllocatesNothing) {
    poke(file, body_start, max_faces);
    reseal(file);
    TestHeap heap;
    EXPECT_TRUE(fails(Catalog::load(file, heap.resources()), ErrorCode::bad_data, "sizes"));
    EXPECT_EQ(heap.calls, 0U);
}

TEST_F(SavedFile, OneForAnotherMeshIsRefusedButPositionsMayDiffer) {
    must(Catalog::load_for(
        {.indices = mesh.indices, .submeshes = std::array{Submesh{0, 84}, Submesh{84, 12}}}, file));
    EXPECT_TRUE(
        fails(Catalog::load_for(grid(16, 1).view(), file), ErrorCode::invalid_argument, "another mesh"));
    ++mesh.indices.back();
    EXPECT_TRUE(fails(Catalog::load_for(mesh.view(), file), ErrorCode::invalid_argument, "another mesh"));
}

TEST_F(SavedFile, EachRefusedAllocationIsAnErrorAndNoLeak) {
    const auto there_and_back = [&](const Resources& resources) {
        return catalog.save(resources)
            .and_then([&](const Buffer<std::byte>& bytes) {
                return Catalog::load_for(mesh.view(), bytes, resources);
            })
            .map([](const Catalog& /*loaded*/) {});
    };
    EXPECT_GE(refuse_each_allocation(there_and_back), 5U);
}

}  // namespace
