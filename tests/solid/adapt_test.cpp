// Snapshots on a mesh that has changed since, or at another cell.
#include "tests/solid/invariants.hpp"

namespace {

using namespace mordant;
using namespace support;

/// Of the points that are well inside the mesh, the share at which two carvings differ.
double mismatch(const Mesh& mesh, const Carving& one, const Carving& other) {
    const plain::Faces faces = plain::faces_of(mesh.view());
    const Eigen::AlignedBox3f bounds = plain::bounds(faces).cast<float>();
    Random random(1);
    double all = 0;
    double wrong = 0;
    while (all < 500) {
        const Eigen::Vector3f at = bounds.center() + random.point(0.5).cwiseProduct(bounds.sizes());
        if (plain::winding(faces, at.cast<double>()) == 0) continue;
        ++all;
        wrong += one.contains(at) != other.contains(at) ? 1 : 0;
    }
    return wrong / all;
}

/// With its submeshes in the other order, and each one's faces too.
Mesh reversed(const Mesh& mesh) {
    Mesh turned = mesh;
    std::ranges::reverse(turned.indices);
    for (Submesh& submesh : turned.submeshes)
        submesh.first_index =
            static_cast<std::uint32_t>(mesh.indices.size()) - submesh.first_index - submesh.index_count;
    std::ranges::reverse(turned.submeshes);
    return inside_out(turned);
}

TEST(SolidAdapt, AVertexThatHasMovedByAMillimetreKeepsTheDamage) {
    const Mesh mesh = wall();
    std::vector<Edit> spray;
    for (int i = 0; i < 600; i += 5) spray.push_back({.brush = splash(i)});
    const Carving carving = carved(must(Solid::build(mesh.view())), {.seed = 3}, spray);
    const auto file = must(carving.save());
    for (const Eigen::Vector3f& corner : {Eigen::Vector3f(-6, -4, -0.6F), Eigen::Vector3f(6, 4, 0.6F)}) {
        Mesh patched = mesh;
        for (Eigen::Vector3f& position : patched.positions) position *= position == corner ? 1.00014F : 1;
        const Solid solid = must(Solid::build(patched.view()));
        EXPECT_TRUE(fails(Carving::load(solid, file), ErrorCode::invalid_argument, "another mesh"));
        const Carving kept = must(Carving::adapt(solid, file));
        EXPECT_NEAR(solid.volume() - kept.volume(), carving.solid().volume() - carving.volume(), 0.02);
        EXPECT_LT(mismatch(mesh, carving, kept), 0.003);
        expect_sound(patched, kept);
        EXPECT_EQ(must(Carving::load(solid, must(kept.save()))).hash(), kept.hash());
    }
    EXPECT_EQ(must(Carving::adapt(carving.solid(), file)).hash(), carving.hash());
}

TEST(SolidAdapt, DamageOfOnePartFindsItAfterTheyAreReorderedAndTheMeshHasGrown) {
    const Mesh mesh = joined({wall(), box({-0.3F, -4, -0.3F}, {0.3F, 3, 0.3F})});
    Carving carving = must(Carving::create(must(Solid::build(mesh.view(), {.cell = 0.2}))));
    must(carving.carve({.radius = 2, .only = {.parts = std::array{0U}}}));
    Mesh patched = reversed(mesh);
    append(patched, box({-9.03F, -5.11F, -1}, {-6, 0, 1}));
    const Carving kept =
        must(Carving::adapt(must(Solid::build(patched.view(), {.cell = 0.2})), must(carving.save())));
    EXPECT_TRUE(kept.contains({0, 0, 0}) && !kept.contains({1.9F, 0, 0}) && kept.contains({2.1F, 0, 0}) &&
                kept.contains({-8, -1, 0}));
    EXPECT_TRUE(kept.draws_source(0) && kept.draws_source(2));
}

TEST(SolidAdapt, UnderAnyEditsAndAtAnyCellItIsClosedAndInTheSamePlace) {
    for (std::uint32_t seed = 0; seed < 18; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh mesh = heap(random);
        const Mesh patched = moved(reversed(mesh), random.point(0.001));
        const auto build = [&](const Mesh& of, double cells) {
            const std::vector anchors = seed % 2 == 0 ? low_faces(of, 0.05F) : std::vector<std::uint32_t>{};
            return solid_of(of, cells, {.anchors = anchors});
        };
        const Solid solid = build(mesh, 36);
        const Solid other = build(patched, std::array{36.0, 27.0, 60.0}[seed % 3]);
        std::vector<Carving> all;
        all.push_back(must(Carving::create(solid)));
        for (const Edit& edit : random_cuts(random, mesh, solid.cell(), 4)) must(edit.apply(all[0]));
        const std::span debris = must(all[0].update()).debris();
        if (!debris.empty()) all.push_back(must(largest_of(debris).carving()));
        for (const Carving& carving : all) {
            const Carving kept = must(Carving::adapt(other, must(carving.save())));
            EXPECT_TRUE(is_closed(kept));
            EXPECT_LT(mismatch(mesh, carving, kept), 0.03);
            EXPECT_NEAR(kept.volume(), carving.volume(), 0.03 * solid.volume());
        }
    }
}

TEST(SolidAdapt, APieceKeepsItsSurfaceWhereThatHasGrownPastTheOldLattice) {
    Carving block = must(Carving::create(standing(box({-1, 0, -1}, {1, 4, 1}), 0.1)));
    must(block.slice({{0, 2.5F, 0}, {0, 1, 0}}));
    const auto file = must(must(largest_of(must(block.update()).debris()).carving()).save());
    for (const float half : {1.02F, 1.07F}) {
        const Carving kept =
            must(Carving::adapt(standing(box({-half, 0, -half}, {half, 4, half}), 0.1), file));
        EXPECT_NEAR(plain::area(faces_of(kept, 0)), 4 * half * half + 12 * half, 0.1);
        EXPECT_NEAR(kept.volume(), 6 * half * half, 0.02);
    }
}

TEST(SolidAdapt, ProgressAndPendingCutsComeAlong) {
    Carving carving = eroded(standing(wall(), 0.3), {.seed = 5, .noise_scale = 0.4}, 0.2);
    must(carving.slice({{0, 1, 0}, {0.2F, 1, 0}}));
    Carving kept = must(Carving::adapt(standing(wall(), 0.22), must(carving.save())));
    EXPECT_EQ(kept.progress(), 0.2);
    EXPECT_LT(mismatch(wall(), carving, kept), 0.03);
    EXPECT_NEAR(volume_of(must(kept.update()).debris()), volume_of(must(carving.update()).debris()), 1.2);
}

}  // namespace
