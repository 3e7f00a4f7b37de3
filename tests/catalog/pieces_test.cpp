#include <map>
#include <set>

#include "tests/support/checks.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/plain_model.hpp"

namespace {

using namespace mordant;
using namespace support;

using FaceSet = std::set<std::uint32_t>;

/// Flood fills through shared positions.
class Flood {
public:
    explicit Flood(const MeshView& mesh) : corners_(plain::corners(mesh)) {
        for (std::uint32_t face = 0; face < corners_.size(); ++face) {
            for (const Eigen::Vector3f& p : corners_[face]) faces_at_[{p.x(), p.y(), p.z()}].push_back(face);
        }
    }

    FaceSet from(std::vector<std::uint32_t> open, const std::vector<bool>& present) const {
        FaceSet reached;
        while (!open.empty()) {
            const std::uint32_t face = open.back();
            open.pop_back();
            if (!present[face] || !reached.insert(face).second) continue;
            for (const Eigen::Vector3f& p : corners_[face])
                std::ranges::copy(faces_at_.at({p.x(), p.y(), p.z()}), std::back_inserter(open));
        }
        return reached;
    }

private:
    std::vector<plain::Corners> corners_;
    std::map<std::array<float, 3>, std::vector<std::uint32_t>> faces_at_;
};

FaceSet faces_of(const Catalog& catalog, const Piece& piece) {
    const auto faces = catalog.faces().subspan(piece.first_slot, piece.face_count);
    return {faces.begin(), faces.end()};
}

/// A wall on its bottom row, and an island of 32 faces that never touches it.
struct Ruin {
    Mesh mesh;
    std::vector<std::uint32_t> anchors;

    explicit Ruin(Random& random) : mesh(unwelded_grid(random, 12, 14)) {
        const auto wall = static_cast<std::uint32_t>(mesh.indices.size());
        const Mesh& island = grid(4, 4);
        mesh.indices.insert(mesh.indices.end(), island.indices.begin(), island.indices.end());
        mesh.submeshes = {{.index_count = wall},
                          {.first_index = wall,
                           .index_count = 96,
                           .positions = mesh.own_positions.emplace_back(island.positions),
                           .transform = Transform{Eigen::Translation3f(3, 3, 2)}}};
        for (std::uint32_t face = 0; face < 24; ++face) anchors.push_back(face);
    }
};

TEST(Pieces, EqualWhatAFloodFillAfterEachFaceFinds) {
    Random random(80);
    std::size_t pieces_seen = 0;
    for (int round = 0; round < 8; ++round) {
        const Ruin ruin(random);
        const MeshView mesh = ruin.mesh.view();
        const Pattern pattern = random_pattern(random);
        const Catalog catalog = must(Catalog::build(mesh, pattern, {.anchors = ruin.anchors}));
        const Flood flood(mesh);
        const auto areas = plain::areas(mesh);
        const auto centroids = plain::centroids(mesh);

        const Catalog unanchored = must(Catalog::build(mesh, pattern));
        std::vector<std::uint32_t> order = to_vector(unanchored.faces());
        std::ranges::sort(order, {},
                          [&](std::uint32_t face) { return std::pair{face < 24, unanchored.rank(face)}; });
        std::vector<bool> present(order.size(), true);
        FaceSet held = flood.from(ruin.anchors, present);
        Surface surface{catalog};
        for (const std::uint32_t face : order) {
            if (!present[face]) continue;
            present[face] = false;
            const FaceSet before = std::exchange(held, flood.from(ruin.anchors, present));
            std::set<FaceSet> fallen;
            for (const std::uint32_t other : before) {
                if (!present[other] || held.contains(other)) continue;
                for (const std::uint32_t falls : *fallen.insert(flood.from({other}, present)).first)
                    present[falls] = false;
            }
            ASSERT_TRUE(must(surface.set_progress(catalog.rank(face))).empty());
            const Change change = must(surface.set_progress(std::nextafter(catalog.rank(face), 2.0)));
            ASSERT_EQ(present_faces(surface), present);
            ASSERT_EQ(change.pieces().size(), fallen.size());
            for (const Piece& piece : change.pieces()) {
                ASSERT_EQ(fallen.erase(faces_of(catalog, piece)), 1U);
                double area = 0;
                Eigen::Vector3d moment = Eigen::Vector3d::Zero();
                for (const std::uint32_t member : faces_of(catalog, piece)) {
                    area += areas[member];
                    moment += areas[member] * centroids[member].cast<double>();
                }
                EXPECT_NEAR(piece.area, area, 1e-4);
                EXPECT_LT((piece.centre.cast<double>() - moment / area).norm(), 1e-4);
                ++pieces_seen;
            }
        }
        EXPECT_EQ(must(surface.set_progress(0)).pieces().size(), catalog.pieces().size());
    }
    EXPECT_GT(pieces_seen, 30U);
}

TEST(Pieces, NothingFloatsThroughHitsAreaPaceAndPermanentFaces) {
    Random random(81);
    for (int round = 0; round < 10; ++round) {
        const Ruin ruin(random);
        const Flood flood(ruin.mesh.view());
        std::vector<float> resistance(368);
        std::vector<std::uint32_t> holders = ruin.anchors;
        if (round % 3 == 0) resistance[holders.emplace_back(300)] = never;
        const CatalogOptions options{.resistance = resistance,
                                     .anchors = ruin.anchors,
                                     .pace = round % 2 == 0 ? Pace::area : Pace::faces};
        Surface surface{must(Catalog::build(ruin.mesh.view(), random_pattern(random), options))};
        for (int step = 0; step < 40; ++step) {
            must(surface.set_progress(random.between(-0.05, 1.05)));
            const std::vector<bool> present = present_faces(surface);
            const FaceSet held = flood.from(holders, present);
            for (std::uint32_t face = 0; face < 336; ++face) ASSERT_EQ(present[face], held.contains(face));

            const Catalog before = surface.catalog();
            must(
                surface.set_catalog(must(before.hit(surface.gone_count(), Source::point(random.point(12))))));
            ASSERT_EQ(present_faces(surface), present);
            for (std::size_t i = 0;
                 i < before.pieces().size() && before.pieces()[i].first_slot < surface.gone_count(); ++i) {
                ASSERT_EQ(faces_of(surface.catalog(), surface.catalog().pieces()[i]),
                          faces_of(before, before.pieces()[i]));
                ASSERT_EQ(surface.catalog().pieces()[i].centre, before.pieces()[i].centre);
            }
        }
    }
}

TEST(Pieces, OneCornerConnectsAndZeroHasNoSign) {
    const Mesh mesh{
        .positions =
            {{-1, -1, 0}, {1, -1, 0}, {0, 0, 0}, {-0.0F, 0, 0}, {1, 1, 0}, {-1, 1, 0}, {1, 3, 0}, {2, 3, 0}},
        .indices = {0, 1, 2, 3, 4, 5, 4, 7, 6}};
    const Catalog catalog = must(
        Catalog::build(mesh.view(), {}, {.scores = std::array{0.0, 1.0, 2.0}, .anchors = std::array{0U}}));
    EXPECT_THAT(catalog.faces(), testing::ElementsAre(1, 2, 0));
    ASSERT_EQ(catalog.pieces().size(), 1U);
    EXPECT_EQ(catalog.pieces()[0].area, 1);
    EXPECT_TRUE(fails(catalog.hit(1, Source{}), ErrorCode::invalid_argument, "parts faces that go together"));
}

}  // namespace
