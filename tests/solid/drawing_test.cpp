// What an engine gets: tiles, batches, and vertices in its own layout.
#include <cstring>

#include "tests/solid/invariants.hpp"

namespace {

using namespace mordant;
using namespace support;

using Corner = std::array<float, 3>;
using Picture = std::vector<std::pair<std::uint32_t, std::array<Corner, 3>>>;

void add_draws(Picture& picture, std::span<const Eigen::Vector3f> positions,
               std::span<const std::uint32_t> indices, std::span<const DrawRange> draws) {
    for (const DrawRange& draw : draws) {
        ASSERT_LE(draw.first_index + draw.index_count, indices.size());
        for (std::uint32_t i = draw.first_index; i < draw.first_index + draw.index_count; i += 3) {
            if (indices[i] == indices[i + 1]) continue;
            auto& corners = picture.emplace_back(draw.submesh, std::array<Corner, 3>{}).second;
            for (std::uint32_t k = 0; k < 3; ++k) {
                ASSERT_LT(indices[i + k], positions.size());
                std::ranges::copy(positions[indices[i + k]], corners[k].begin());
            }
        }
    }
}

Picture picture_of_tiles(const Carving& carving) {
    Picture picture;
    for (std::uint32_t i = 0; i < carving.solid().tile_count(); ++i) {
        const Tile tile = carving.tile(i);
        add_draws(picture, tile.vertices.positions, tile.indices, tile.draws);
    }
    std::ranges::sort(picture);
    return picture;
}

/// Holds only what the batches told it to upload.
struct Gpu {
    std::vector<Eigen::Vector3f> vertices;
    std::vector<std::uint32_t> indices;
    std::size_t uploaded = 0;

    Picture show(Carving& carving) {
        const Batch batch = must(carving.batch());
        if (batch.vertex_count != vertices.size()) vertices.assign(batch.vertex_count, {-1, -1, -1});
        if (batch.indices.size() != indices.size()) indices.assign(batch.indices.size(), UINT32_MAX);
        uploaded = 0;
        for (const auto& [tile, first] : batch.placed) {
            const CarvedVertices from = carving.tile(tile).vertices;
            must(from.write(std::array{Channel::position(0)},
                            std::as_writable_bytes(std::span{vertices}.subspan(first)), 12));
            uploaded += 12 * from.size();
        }
        for (const auto& [first, count] : batch.dirty) {
            std::ranges::copy(batch.indices.subspan(first, count), &indices[first]);
            uploaded += std::size_t{4} * count;
        }
        EXPECT_LE(batch.draws.size(), carving.solid().inside_submesh() + 1);
        Picture picture;
        add_draws(picture, vertices, indices, batch.draws);
        std::ranges::sort(picture);
        return picture;
    }
};

TEST(SolidDrawing, ABatchDrawsTheTilesWithOneDrawForEachMaterial) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Solid solid = solid_of(mesh, 36);
        Carving carving = must(Carving::create(solid, pattern_for(random, solid.cell())));
        Gpu gpu;
        std::vector<Edit> edits = random_edits(random, mesh, solid.cell(), 24);
        edits[12] = {Edit::Kind::progress, {}, 1};
        edits[14] = {Edit::Kind::progress, {}, 0};
        for (const Edit& edit : edits) {
            must(edit.apply(carving));
            must(carving.update());
            if (random.chance(0.3)) continue;  // An engine skips what is out of sight.
            ASSERT_EQ(gpu.show(carving), picture_of_tiles(carving));
        }
    }
}

TEST(SolidDrawing, ASprayUploadsASmallShareOfTheWall) {
    const Solid solid = must(Solid::build(wall().view()));
    Carving carving = eroded(solid, {}, 0.2);
    Gpu gpu;
    gpu.show(carving);
    const std::size_t whole = gpu.uploaded;
    std::size_t total = 0;
    for (int i = 0; i < 10; ++i) {
        const Eigen::Vector3f at{static_cast<float>(i) - 5, 1, 0.6F};
        must(carving.carve({.from = at, .to = at, .radius = 0.45F}));
        must(carving.update());
        gpu.show(carving);
        total += gpu.uploaded;
    }
    EXPECT_THAT(total / 10, testing::AllOf(testing::Gt(0U), testing::Lt(whole / 10)));
}

TEST(SolidDrawing, TilesHaveTightBoundsAndMakeUpTheMesh) {
    Random random(1);
    const Carving carving = eroded(solid_of(heap(random), 30), {.noise_scale = 0.8}, 0.3);
    for (std::uint32_t i = 0; i < carving.solid().tile_count(); ++i) {
        const Tile tile = carving.tile(i);
        if (tile.indices.empty()) continue;
        Eigen::AlignedBox3f box;
        for (const std::uint32_t index : tile.indices) box.extend(tile.vertices.positions[index]);
        EXPECT_EQ(box.min(), tile.low);
        EXPECT_EQ(box.max(), tile.high);
        EXPECT_LE(box.sizes().maxCoeff(), 8.001 * carving.solid().cell());
    }
    const CarvedMesh mesh = must(carving.to_mesh());
    const MeshView view = mesh.view();
    const std::span indices{static_cast<const std::uint32_t*>(view.indices.data), view.indices.count};
    Picture picture;
    for (std::uint32_t i = 0; i < view.submeshes.size(); ++i)
        add_draws(picture, mesh.whole().vertices.positions, indices,
                  std::array{DrawRange{view.submeshes[i].first_index, view.submeshes[i].index_count, i}});
    std::ranges::sort(picture);
    EXPECT_EQ(picture, picture_of_tiles(carving));
    EXPECT_TRUE(Catalog::build(view));
}

struct Vertex {
    Eigen::Vector3f position;
    Eigen::Vector3f normal;
    std::array<float, 4> tangent;
    std::array<float, 2> uv;
    float rim;
    std::uint32_t untouched;
};

std::vector<Vertex> written(const CarvedVertices& from, std::span<const Channel> channels) {
    std::vector<Vertex> vertices(from.size(), Vertex{{0, 0, 0}, {0, 0, 0}, {}, {}, 0, 77});
    must(from.write(channels, std::as_writable_bytes(std::span{vertices}), sizeof(Vertex)));
    return vertices;
}

TEST(SolidDrawing, AttributesCarryOverWithTheirSeams) {
    const BoxMesh source = must(make_box({4, 4, 4}, 1));
    std::vector<Eigen::Vector4f> tangents;
    for (const Eigen::Vector3f& n : source.normals) tangents.emplace_back(n.y(), n.z(), n.x(), -1);
    // Texture coordinates that differ at each seam, and that a position and a normal predict.
    const auto uv_at = [](const Eigen::Vector3f& p, const Eigen::Vector3f& n) {
        return Eigen::Vector2f{p.x() + 2 * p.y() + 7 * n.z(), p.z() + n.x() + 3 * n.y()};
    };
    std::vector<Eigen::Vector2f> uvs(source.positions.size());
    for (std::size_t i = 0; i < source.positions.size(); ++i)
        uvs[i] = uv_at(source.positions[i], source.normals[i]);

    const CarvedMesh mesh =
        must(eroded(must(Solid::build(source.view(), {.cell = 0.3})), {.noise_scale = 0.7}, 0.4).to_mesh());
    const CarvedVertices& from = mesh.whole().vertices;
    const auto vertices = written(from, std::array{Channel::position(offsetof(Vertex, position)),
                                                   Channel::normal(offsetof(Vertex, normal), source.normals),
                                                   Channel::tangent(offsetof(Vertex, tangent), tangents),
                                                   Channel::blend(offsetof(Vertex, uv), 2, uvs),
                                                   Channel::rim_distance(offsetof(Vertex, rim))});
    const std::size_t first_cap = from.size() - from.cap_normals.size();
    ASSERT_GT(first_cap, 500U);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Vertex& v = vertices[i];
        const Eigen::Vector3f tangent{v.tangent.data()};
        ASSERT_EQ(v.position, from.positions[i]);
        ASSERT_EQ(v.rim, from.rim_distances[i]);
        ASSERT_EQ(v.untouched, 77U);
        ASSERT_NEAR(tangent.norm(), 1, 1e-5);
        ASSERT_NEAR(tangent.dot(v.normal), 0, 1e-5);
        if (i >= first_cap) {
            ASSERT_EQ(v.normal, from.cap_normals[i - first_cap]);
            continue;
        }
        ASSERT_EQ(v.normal.dot(v.position), 2);
        ASSERT_EQ(v.tangent[3], -1);
        ASSERT_LT((Eigen::Vector2f{v.uv.data()} - uv_at(v.position, v.normal)).norm(), 1e-5);
    }
}

TEST(SolidDrawing, SubmeshesBringTheirOwnVerticesAndTransforms) {
    const Mesh round = ball({0, 0, 0}, 1, 8);
    const std::vector<Eigen::Vector3f> nothing(1, Eigen::Vector3f::Zero());
    Mesh mesh{nothing, round.indices, {{0, static_cast<std::uint32_t>(round.indices.size())}}};
    mesh.submeshes[0].positions = round.positions;
    mesh.submeshes[0].transform = Transform{Eigen::Scaling(-3.0F, 1.0F, 1.0F)};
    const CarvedMesh whole = must(eroded(solid_of(mesh, 20), {.noise_scale = 1}, 0.3).to_mesh());
    const std::array<Floats, 1> normals{round.positions};
    Channel channel = Channel::normal(offsetof(Vertex, normal));
    channel.by_submesh = normals;
    const auto vertices = written(whole.whole().vertices, std::array{channel, Channel::position(0)});
    for (const Vertex& v :
         std::span{vertices}.first(vertices.size() - whole.whole().vertices.cap_normals.size()))
        ASSERT_GT(v.normal.dot(v.position.cwiseProduct(Eigen::Vector3f{1, 9, 9}).normalized()), 0.9999F);
}

TEST(SolidDrawing, VerticesNearARimKnowTheirDistanceFromIt) {
    const Solid solid = must(Solid::build(wall().view()));
    const Brush bore{.from = {1, 1, -2}, .to = {1, 1, 2}, .radius = 1.5F};
    const CarvedMesh mesh = must(carved(solid, {}, std::array{Edit{.brush = bore}}).to_mesh());
    const CarvedVertices& vertices = mesh.whole().vertices;
    const MeshView view = mesh.view();
    // In the middle of each face too, as a shader would see it.
    for (std::size_t i = 0; i < view.indices.count; i += 3) {
        plain::Point middle = plain::Point::Zero();
        double glow = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            middle += vertices.positions[view.indices[i + k]].cast<double>() / 3;
            glow += vertices.rim_distances[view.indices[i + k]] / 3;
        }
        ASSERT_NEAR(glow, std::min(plain::distance(bore, middle), rim_band * solid.cell()),
                    0.3 * solid.cell());
    }
}

TEST(SolidDrawing, BadChannelsAreNamedAndWriteNothing) {
    const CarvedMesh mesh = must(eroded(solid_of(wall(), 8), {}, 0.3).to_mesh());
    std::vector<std::byte> out(mesh.whole().vertices.size() * 24);
    const auto write = [&](const Channel& channel, std::size_t stride = 24) {
        return mesh.whole().vertices.write(std::array{Channel::position(0), channel}, out, stride);
    };
    const std::vector<Eigen::Vector2f> few(23, Eigen::Vector2f::Ones());
    const std::vector<Eigen::Vector2f> enough(24, Eigen::Vector2f::Ones());
    const std::array<Floats, 2> two{};
    EXPECT_TRUE(fails(write(Channel::blend(12, 2, few)), ErrorCode::index_out_of_range,
                      "channel 1 has a source of 23"));
    EXPECT_TRUE(fails(write(Channel::normal(12, enough)), ErrorCode::bad_stride, "whose stride is 8"));
    EXPECT_TRUE(
        fails(write(Channel::blend(20, 2, enough)), ErrorCode::bad_stride, "does not fit a stride of 24"));
    EXPECT_TRUE(fails(write(Channel::blend(12, 17)), ErrorCode::invalid_argument, "17 components"));
    EXPECT_TRUE(
        fails(write({.offset = 12, .by_submesh = two}), ErrorCode::invalid_argument, "for 2 submeshes"));
    EXPECT_TRUE(fails(write({.kind = Channel::Kind{10}}), ErrorCode::invalid_argument, "kind of channel 1"));
    EXPECT_TRUE(fails(write(Channel::rim_distance(12), 28), ErrorCode::invalid_argument, "has room for"));
    EXPECT_THAT(out, testing::Each(std::byte{0}));
}

}  // namespace
