// The sample of the surface that an update took.
#include "tests/solid/invariants.hpp"

namespace {

using namespace mordant;
using namespace support;

double outer_area(const Carving& carving) {
    const CarvedMesh mesh = must(carving.to_mesh());
    plain::Faces faces = plain::faces_of(mesh.view());
    faces.resize(mesh.view().submeshes.back().first_index / 3);
    return plain::area(faces);
}

TEST(SolidEmbers, TheyLieOnTheirFacesWhereTheSurfaceHasJustGone) {
    std::size_t seen = 0;
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = joined({heap(random), grid(4, 4)});
        const plain::Faces source = plain::faces_of(mesh.view());
        const Solid solid = solid_of(mesh, 20);
        Carving carving = must(Carving::create(solid, pattern_for(random, solid.cell())));
        for (const Edit& edit : random_edits(random, mesh, solid.cell(), 6)) {
            const plain::Faces before = faces_of(carving);
            const double area = outer_area(carving);
            must(edit.apply(carving));
            const Embers embers = must(carving.update({.max_embers = 10})).embers();
            // Its area is exact, where rims are drawn to a fraction of a cell.
            ASSERT_NEAR(embers.area, std::max(area - outer_area(carving), 0.0), 3e-3 * area);
            ASSERT_EQ(embers.points.size(),
                      std::min(10.0, std::ceil(4 * embers.area / solid.cell() / solid.cell())));
            std::vector<Eigen::Vector3f> blended(embers.points.size());
            must(embers.points.write(std::array{Channel::blend(0, 3, mesh.positions)},
                                     std::as_writable_bytes(std::span{blended}), 12));
            for (std::size_t i = 0; i < embers.points.size(); ++i, ++seen) {
                const plain::Point point = embers.points.positions[i].cast<double>();
                EXPECT_LT((blended[i] - embers.points.positions[i]).norm(), 1e-5F);
                EXPECT_LT(plain::distance({source[embers.faces[i]]}, point), 1e-5);
                EXPECT_LT(plain::distance(before, point), 0.1 * solid.cell());
            }
        }
    }
    EXPECT_GT(seen, 200U);
}

/// One side of the box has many times the other's faces.
TEST(SolidEmbers, AnyNumberFromTheStartAreEvenByArea) {
    const Mesh mesh = joined({box({-5, 0, 0}, {-1, 4, 1}, 12), box({1, 0, 0}, {5, 4, 1})});
    Carving carving = must(Carving::create(solid_of(mesh, 40)));
    must(carving.set_progress(1));
    const Embers embers = must(carving.update({.max_embers = 1000})).embers();
    EXPECT_NEAR(embers.area, 96, 1e-3);
    for (const std::size_t count : {100U, 1000U}) {
        const auto share = [&](const auto& is_in) {
            return static_cast<double>(std::ranges::count_if(embers.points.positions.first(count), is_in)) /
                   static_cast<double>(count);
        };
        const double slack = 1 / std::sqrt(static_cast<double>(count));
        EXPECT_NEAR(share([](const Eigen::Vector3f& p) { return p.x() < 0; }), 0.5, slack);
        EXPECT_NEAR(share([](const Eigen::Vector3f& p) { return p.y() < 1; }), 14.0 / 48, slack);
    }
}

TEST(SolidEmbers, TheyComeOnlyOnRequestAndNotFromWhatFallsOrIsKept) {
    const Mesh mesh = joined({box({-1, 0, -0.3F}, {1, 9, 0.3F}), box({3, 0, -0.3F}, {4, 3, 0.3F})});
    const Solid solid = solid_of(mesh, 48, {.kept_submeshes = std::array{1U}, .anchors = floor_faces(mesh)});
    Carving carving = must(Carving::create(solid));
    must(carving.carve({.from = {0, 7, 0}, .radius = 0.5F}));
    EXPECT_EQ(must(carving.update()).embers().points.size(), 0U);

    must(carving.carve({{-9, 2, 0}, {9, 2, 0}, 1}));
    const Update update = must(carving.update({.max_embers = 200}));
    ASSERT_EQ(update.debris().size(), 1U);
    ASSERT_EQ(update.embers().points.size(), 200U);
    for (const Eigen::Vector3f& p : update.embers().points.positions)
        EXPECT_TRUE(p.x() < 1.01F && std::abs(p.y() - 2) < 1);
    EXPECT_EQ(must(carving.update({.max_embers = 200})).embers().points.size(), 0U);
}

}  // namespace
