// What caps look like.
#include <numeric>

#include "tests/solid/invariants.hpp"

namespace {

using namespace mordant;
using namespace support;

template <class Value>
std::vector<Value> written(const CarvedVertices& vertices, const Channel& channel) {
    std::vector<Value> values(vertices.size());
    must(vertices.write(std::array{channel}, std::as_writable_bytes(std::span{values}), sizeof(Value)));
    return values;
}

/// Calls `visit(submesh, corners)`.
template <class Visit>
void for_each_cap(const Solid& solid, const Tile& tile, const Visit& visit) {
    for (const DrawRange& draw : tile.draws) {
        for (std::uint32_t i = 0; draw.submesh >= solid.inside_submesh() && i < draw.index_count; i += 3)
            visit(draw.submesh, tile.indices.subspan(draw.first_index + i, 3));
    }
}

TEST(SolidInside, EachMatterHasItsOwnSubmeshEverywhere) {
    const Mesh mesh =
        joined({box({0, 0, 0}, {2, 4, 2}), box({2.1F, 0, 0}, {4, 4, 2}), box({4.1F, 0, 0}, {6, 4, 2})});
    const std::array matter{Matter{.inside = 3}, Matter{}, Matter{.inside = 3}};
    const Solid solid = standing(mesh, 0.5, {.matter = matter});
    EXPECT_EQ(std::pair(solid.inside_submesh(), solid.inside_count()), std::pair(3U, 4U));
    Carving carving = must(Carving::create(solid));
    must(carving.slice({{0, 3, 0}, {0, 1, 0}}));
    const Update update = must(carving.update());
    const auto submeshes = [](std::span<const DrawRange> draws) {
        std::vector<std::uint32_t> numbers;
        for (const DrawRange& draw : draws) numbers.push_back(draw.submesh);
        return numbers;
    };
    using testing::ElementsAre;
    EXPECT_THAT(submeshes(must(carving.batch()).draws), ElementsAre(0, 1, 2, 3, 6));
    EXPECT_THAT(submeshes(must(carving.batch(std::array{2U})).draws), ElementsAre(2, 6));
    EXPECT_EQ(must(carving.to_mesh()).view().submeshes.size(), 7U);
    EXPECT_EQ(update.debris()[0].view().submeshes.size(), 7U);
    EXPECT_NEAR(plain::area(faces_of(carving, 3)), 3.8, 0.01);
    EXPECT_NEAR(plain::area(faces_of(carving, 6)), 7.8, 0.01);
    for (const auto& [x, submesh] : {std::pair{1.0F, 6U}, {3.0F, 3U}})
        EXPECT_EQ(must(carving.raycast({{x, 9, 1}, {0, -1, 0}})).value_or(SolidHit{}).submesh, submesh);
    std::size_t caps = 0;
    for (const Debris& piece : update.debris()) {
        for_each_cap(
            solid, piece.whole(), [&](std::uint32_t submesh, std::span<const std::uint32_t> corners) {
                EXPECT_EQ(submesh, 3 + matter[piece.whole().vertices.origins[corners[0]].submesh].inside);
                ++caps;
            });
    }
    EXPECT_GT(caps, 6U);
}

TEST(SolidInside, PaintGivesAllOfAPartsCapsItsMostUsualValue) {
    // Two boxes in one submesh. Each side has a swatch of an atlas, and the two large ones share theirs.
    Mesh mesh = joined({box({0, 0, 0}, {4, 4, 1.5F}, 2), box({5, 0, 0}, {9, 4, 1.5F}, 2)});
    mesh.submeshes.clear();
    std::vector<Eigen::Vector2f> uvs(mesh.positions.size());
    const plain::Faces faces = plain::faces_of(mesh.view());
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const plain::Face& face = faces[i / 3];
        const Eigen::Vector3f normal =
            (face[1] - face[0]).cross(face[2] - face[0]).normalized().cast<float>();
        uvs[mesh.indices[i]] = normal.z() != 0 ? Eigen::Vector2f(0.9F, face[0].x() < 4.5 ? 0.1F : 0.7F)
                                               : 0.3F * normal.head<2>();
    }
    const Solid solid = must(Solid::build(mesh.view(), {.cell = 0.25}));
    Carving carving = eroded(solid, {.noise_scale = 0.7}, 0.4);
    const auto check = [&](const CarvedVertices& vertices) {
        const std::vector painted = written<Eigen::Vector2f>(vertices, Channel::paint(0, 2, uvs));
        const std::vector blended = written<Eigen::Vector2f>(vertices, Channel::blend(0, 2, uvs));
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            const bool is_cap = i >= vertices.size() - vertices.cap_normals.size();
            ASSERT_EQ(painted[i], is_cap
                                      ? Eigen::Vector2f(0.9F, vertices.positions[i].x() < 4.5F ? 0.1F : 0.7F)
                                      : blended[i]);
        }
    };
    const CarvedMesh whole = must(carving.to_mesh());
    EXPECT_GT(whole.whole().vertices.cap_normals.size(), 500U);
    check(whole.whole().vertices);
    std::ranges::for_each(must(carving.batch(std::array{0U})).vertices, check);
}

TEST(SolidInside, CapsGetEvenUvsWithinARectangle) {
    const Mesh mesh = box({-4, -3, -2}, {4, 3, 2});
    const Solid solid = must(Solid::build(mesh.view(), {.cell = 0.25}));
    const Carving carving = carved(
        solid, {.noise_scale = 0.6},
        std::array{Edit{Edit::Kind::progress, {}, 0.3}, Edit{.brush = Brush::box({0, 0, 2}, {3, 2, 3})}});
    const CarvedMesh whole = must(carving.to_mesh());
    const CarvedVertices& vertices = whole.whole().vertices;
    const Eigen::AlignedBox2f rectangle(Eigen::Vector2f(0.5F, 0.25F), Eigen::Vector2f(0.75F, 0.5F));
    const std::vector tangents = written<Eigen::Vector4f>(vertices, Channel::tangent(0));
    // The lattice is five bricks long.
    for (const auto& [span, covers] : {std::pair{0.0, 10.0F}, {4.3, 4.0F}}) {
        const std::vector uvs =
            written<Eigen::Vector2f>(vertices, Channel::uv(0, mesh.positions, rectangle, span));
        EXPECT_EQ(uvs[0], vertices.positions[0].head<2>());
        int count = 0;
        int askew = 0;  // Tangents run with u, but go by the smooth normal.
        for_each_cap(solid, whole.whole(), [&](std::uint32_t, std::span<const std::uint32_t> corners) {
            const auto edge = [&](const auto& column, std::size_t to) {
                return (column[corners[to]] - column[corners[0]]).eval();
            };
            const float area = edge(vertices.positions, 1).cross(edge(vertices.positions, 2)).norm();
            const float mapped = (edge(uvs, 1).x() * edge(uvs, 2).y() - edge(uvs, 1).y() * edge(uvs, 2).x()) *
                                 16 * covers * covers;
            for (const std::uint32_t corner : corners) ASSERT_TRUE(rectangle.contains(uvs[corner]));
            if (area < 1e-3F) return;
            ASSERT_NEAR(std::abs(mapped) / area, 0.75, 0.27);
            const Eigen::Vector3f along_u = edge(vertices.positions, 1) * edge(uvs, 2).y() -
                                            edge(vertices.positions, 2) * edge(uvs, 1).y();
            ++count;
            askew += covers == 10 && along_u.normalized().dot(tangents[corners[0]].head<3>()) < 0.5F ? 1 : 0;
        });
        EXPECT_GT(count, 1000);
        EXPECT_LT(askew, count / 50);
    }
    std::vector<std::byte> out(8 * vertices.size());
    EXPECT_TRUE(fails(vertices.write(std::array{Channel::uv(0, {}, rectangle, -1)}, out, 8),
                      ErrorCode::invalid_argument, "span"));
    EXPECT_TRUE(fails(
        vertices.write(std::array{Channel::uv(0, {}, {Eigen::Vector2f(0, 0), Eigen::Vector2f(float_nan, 1)})},
                       out, 8),
        ErrorCode::not_finite, "rectangle"));
}

TEST(SolidInside, ACopyIsTheNearestCornersWordWhateverItsBits) {
    const Mesh mesh = box({-2, -2, -2}, {2, 2, 2});
    std::vector<std::uint32_t> words(mesh.view().positions.count);
    std::iota(words.begin(), words.end(), 0x7F800001U);  // As floats, these are signalling NaNs.
    const Solid solid = must(Solid::build(mesh.view(), {.cell = 0.2}));
    const CarvedMesh left =
        must(carved(solid, {}, std::array{Edit{.brush = Brush::ball({1, 1, 2}, 1.5F)}}).to_mesh());
    const CarvedVertices& vertices = left.whole().vertices;
    const std::vector copies =
        written<std::uint32_t>(vertices, Channel::copy(0, 1, {words.data(), words.size(), 4}));
    ASSERT_GT(vertices.cap_normals.size(), 50U);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const auto& [submesh, parents, weights] = vertices.origins[i];
        const auto parent =
            static_cast<std::size_t>(std::ranges::find(parents, copies[i] - words[0]) - parents.begin());
        ASSERT_LT(parent, 3U);
        EXPECT_EQ(weights[parent], std::ranges::max(weights));
    }
}

TEST(SolidInside, DepthIsRightAcrossEveryCapEvenAFlatOne) {
    for (const Mesh& mesh : {box({-1.2F, -3, -2}, {1.2F, 3, 2}), ball({0, 0, 0}, 2)}) {
        const plain::Faces surface = plain::faces_of(mesh.view());
        const Solid solid = must(Solid::build(mesh.view(), {.cell = 0.2}));
        Carving carving = carved(solid, {}, std::array{Edit{.brush = Brush::ball({0, -2, 0}, 1.5F)}});
        must(carving.slice({{0, 1, 0}, {0.1F, 1, 0.2F}}));
        const Update update = must(carving.update());
        const CarvedMesh left = must(carving.to_mesh());
        for (const Tile& tile : {left.whole(), largest_of(update.debris()).whole()}) {
            const std::vector depths = written<float>(tile.vertices, Channel::depth(0));
            EXPECT_EQ(depths[0], 0);
            double deepest = 0;
            for_each_cap(solid, tile, [&](std::uint32_t, std::span<const std::uint32_t> corners) {
                plain::Point middle = plain::Point::Zero();
                double depth = 0;
                for (const std::uint32_t corner : corners) {
                    middle += tile.vertices.positions[corner].cast<double>() / 3;
                    depth += depths[corner] / 3;
                }
                deepest = std::max(deepest, depth);
                ASSERT_NEAR(depth, plain::distance(surface, middle), 0.5 * solid.cell() + depth / 6);
            });
            EXPECT_GT(deepest, 0.75);
        }
    }
}

/// Of the places where a ball within a box has its cap, the share at which the other's shows or lies as near
/// as a depth buffer could confuse.
double share_lost(const Edit& edit, std::uint32_t winner) {
    const Mesh mesh = joined({box({-3, -3, -3}, {3, 3, 0}), ball({0.3F, 0, -1.4F}, 1.3F)});
    std::array<Matter, 2> matter;
    matter[winner].inside = 1;
    const Solid solid = must(Solid::build(mesh.view(), {.cell = 0.15, .matter = matter}));
    const Carving carving = carved(solid, {}, std::array{edit});
    const plain::Rays rays(Eigen::AlignedBox3d(plain::Point(-0.2, -0.5, -3), plain::Point(0.8, 0.5, 0)),
                           {0, 0, -1}, 150);
    const std::vector losing = rays.cross(faces_of(carving, 2));
    const std::vector winning = rays.cross(faces_of(carving, 3));
    double both = 0;
    double lost = 0;
    for (std::size_t ray = 0; ray < losing.size(); ++ray) {
        if (losing[ray].empty() || winning[ray].empty()) continue;
        both += 1;
        lost += losing[ray][0].depth < winning[ray][0].depth + solid.cell() / 1000 ? 1 : 0;
    }
    EXPECT_GT(both, 1000);
    return lost / both;
}

TEST(SolidInside, WherePartsOverlapTheCapsOfOneLieOnTop) {
    for (const std::uint32_t winner : {0U, 1U}) {
        EXPECT_EQ(share_lost({.brush = Brush::box({0, 0, 0}, {9, 9, 2.5F})}, winner), 0);
        EXPECT_EQ(share_lost({.kind = Edit::Kind::slice, .blade = {{0, 0, -1.2F}, {0.2F, 0.1F, 1}}}, winner),
                  0);
        EXPECT_LT(share_lost({.brush = Brush::ball({0, 0.3F, 1}, 2.6F, 1, 0.2F)}, winner), 0.05);
    }
}

}  // namespace
