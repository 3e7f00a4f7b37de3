// What an artist would call solid is solid, however it was saved, and cloth is not.
#include <bit>
#include <functional>
#include <numbers>

#include "tests/solid/invariants.hpp"

namespace {

using namespace mordant;
using namespace support;

const Eigen::Vector3f crate_size{3, 2.5F, 2};

/// Those whose bits are set, of +x, -x, +y, -y, +z and -z.
Mesh sides_of(const Eigen::Vector3f& low, const Eigen::Vector3f& high, unsigned sides,
              std::uint32_t cells = 1) {
    Mesh mesh = box(low, high, static_cast<std::int32_t>(cells));
    for (std::uint32_t side = 6; side-- != 0;) {
        if ((sides >> side & 1U) == 0)
            mesh = without_faces(mesh, side * 2 * cells * cells, 2 * cells * cells);
    }
    return mesh;
}

Mesh as_one(Mesh mesh) {
    mesh.submeshes.clear();
    return mesh;
}

Mesh crate_with_t_junctions(Random& random) {
    Mesh mesh;
    for (unsigned side = 0; side < 6; ++side)
        append(mesh, sides_of({0, 0, 0}, crate_size, 1U << side, 1 + random.below(5)));
    return as_one(mesh);
}

/// Each face gets corners of its own.
Mesh cracked(const Mesh& mesh, Random& random, double reach) {
    Mesh apart;
    for (const std::uint32_t index : mesh.indices) {
        apart.indices.push_back(static_cast<std::uint32_t>(apart.positions.size()));
        apart.positions.emplace_back(mesh.positions[index] + random.point(reach));
    }
    return apart;
}

Mesh with_some_reversed(Mesh mesh, Random& random, double share) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        if (random.chance(share)) std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
    }
    return mesh;
}

/// The back of each quad, split along its other diagonal.
Mesh backs_of_quads(const Mesh& mesh) {
    Mesh backs{mesh.positions};
    for (std::size_t i = 0; i < mesh.indices.size(); i += 6) {
        const std::span first{&mesh.indices[i], 3};
        const std::span second{&mesh.indices[i + 3], 3};
        const auto tip_of = [](auto face, auto other) {
            return static_cast<std::size_t>(
                std::ranges::find_if(face,
                                     [&](std::uint32_t v) { return std::ranges::count(other, v) == 0; }) -
                face.begin());
        };
        const std::size_t tip = tip_of(first, second);
        const std::uint32_t far = second[tip_of(second, first)];
        backs.indices.insert(backs.indices.end(),
                             {first[tip], far, first[(tip + 1) % 3], first[tip], first[(tip + 2) % 3], far});
    }
    return backs;
}

/// Part of a cone round the y axis, which faces outward.
Mesh cloak(float degrees, float height, float flare = 0, std::uint32_t columns = 12) {
    Mesh mesh = grid(columns, 4);
    for (Eigen::Vector3f& p : mesh.positions) {
        const float angle = p.x() / static_cast<float>(columns) * degrees * std::numbers::pi_v<float> / 180;
        const float radius = 1 + flare * (1 - p.y() / 4);
        p = {radius * std::sin(angle), p.y() / 4 * height, radius * std::cos(angle)};
    }
    return mesh;
}

bool has_only(const Solid& solid, SolidPart::Kind kind) {
    return std::ranges::all_of(solid.parts(), [&](const SolidPart& part) { return part.kind == kind; });
}

/// `whole` is the same thing as it should have been saved. The two must lose the same material.
void expect_solid_like(const Mesh& mesh, const Mesh& whole, bool is_closed = true) {
    const double volume = plain::volume(plain::faces_of(whole.view()));
    const Solid solid = solid_of(mesh, 12);
    EXPECT_TRUE(has_only(solid, SolidPart::Kind::solid));
    ASSERT_NEAR(solid.volume(), volume, 2e-3 * volume);
    const Pattern pattern{.noise_scale = 0.2 / solid.cell()};
    const Carving carving = eroded(solid, pattern, 0.4);
    EXPECT_NEAR(carving.volume(), 0.6 * volume, 0.01 * volume);
    const double caps =
        plain::area(faces_of(eroded(solid_of(whole, 12), pattern, 0.4),
                             static_cast<std::uint32_t>(std::max<std::size_t>(whole.submeshes.size(), 1))));
    EXPECT_NEAR(plain::area(faces_of(carving, solid.inside_submesh())), caps, 0.03 * caps);
    // What is drawn encloses that only if each face is there once, and the right way round.
    if (is_closed) {
        EXPECT_NEAR(plain::volume(faces_of(carving)), carving.volume(), 0.01 * volume);
    }
}

/// At several angles and sizes, which rounding treats differently.
void expect_mended(const Mesh& whole, const std::function<Mesh(Random&)>& spoil, bool is_closed = true) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        const auto place = [&](Mesh mesh) {
            Random angles(seed);
            for (Eigen::Vector3f& p : mesh.positions) p *= std::array{1.0F, 0.01F, 300.0F}[seed % 3];
            return seed < 2 ? mesh : tilted(mesh, angles);
        };
        Random random(seed);
        expect_solid_like(place(spoil(random)), place(whole), is_closed);
    }
}

TEST(SolidMending, TJunctionsClose) {
    expect_mended(box({0, 0, 0}, crate_size), crate_with_t_junctions);
}

TEST(SolidMending, HairlineCracksClose) {
    for (const Mesh& whole :
         {box({0, 0, 0}, crate_size), ball({0, 0, 0}, 2, 3), box({0, 0, 0}, {4, 3, 0.05F}, 2)}) {
        for (const double reach : {1e-6, 3e-5})
            expect_mended(whole, [&](Random& random) { return cracked(whole, random, reach); });
    }
}

TEST(SolidMending, ReversedFacesTurn) {
    for (const Mesh& whole : {box({0, 0, 0}, crate_size), ring(2, 0.8F)}) {
        for (const double share : {0.15, 0.5, 0.85})
            expect_mended(whole, [&](Random& random) { return with_some_reversed(whole, random, share); });
    }
}

TEST(SolidMending, DoubledFacesCountOnce) {
    const Mesh whole = box({0, 0, 0}, crate_size, 2);
    for (const Mesh& mesh : {joined({whole, inside_out(whole)}), joined({inside_out(whole), whole}),
                             as_one(joined({whole, whole})), joined({whole, backs_of_quads(whole)}),
                             joined({whole, inside_out(without_faces(whole, 0, 30))})})
        expect_mended(whole, [&](Random&) { return mesh; });
}

TEST(SolidMending, AllOfThoseAtOnce) {
    expect_mended(box({0, 0, 0}, crate_size), [](Random& random) {
        return cracked(with_some_reversed(crate_with_t_junctions(random), random, 0.3), random, 1e-6);
    });
    expect_mended(box({0, 0, 0}, crate_size), [](Random& random) {
        const Mesh front = crate_with_t_junctions(random);
        return cracked(joined({front, inside_out(front)}), random, 1e-6);
    });
}

TEST(SolidMending, ABlockNeedsOnlyThreeSidesThatHangTogether) {
    for (const Eigen::Vector3f& size : {crate_size, Eigen::Vector3f{4, 0.3F, 0.5F}}) {
        for (unsigned sides = 0; sides < 64; ++sides) {
            if (std::popcount(sides) < 3) continue;
            SCOPED_TRACE(sides);
            Random random(sides);
            const Mesh mesh = sides_of({0, 0, 0}, size, sides, 1 + sides % 3);
            // Two ends and one side of a beam enclose too little to say.
            if (size.x() == 4 && std::popcount(sides) == 3 && sides % 4 == 3) continue;
            EXPECT_NEAR(solid_of(mesh, 4).volume(), size.prod(), 1e-4);
            // A corner that no side has stops at the mesh's bounds.
            const bool lacks_a_corner =
                std::popcount((sides | sides >> 1U) & 0b010101U) == std::popcount(sides);
            EXPECT_NEAR(solid_of(tilted(mesh, random), 4).volume() / size.prod(), 1,
                        lacks_a_corner ? 0.3 : 1e-3);
        }
    }
}

TEST(SolidMending, ARailWithNoBaseAndNoEndsHasCaps) {
    expect_mended(
        box({0, 0, 0}, {4, 0.5F, 0.3F}),
        [](Random&) { return sides_of({0, 0, 0}, {4, 0.5F, 0.3F}, 0b110100); }, false);
}

TEST(SolidMending, AnOpenCrateWithAReversedSideIsSolid) {
    expect_mended(
        box({0, 0, 0}, crate_size),
        [](Random&) {
            return joined(
                {sides_of({0, 0, 0}, crate_size, 0b110110), inside_out(sides_of({0, 0, 0}, crate_size, 1))});
        },
        false);
}

TEST(SolidMending, AHollowBoxThatIsInsideOutKeepsItsHollow) {
    const Mesh hollow =
        as_one(joined({box({0, 0, 0}, {2, 2, 2}), inside_out(box({0.2F, 0.2F, 0.2F}, {1.8F, 1.8F, 1.8F}))}));
    const Solid solid = solid_of(inside_out(hollow), 24);
    EXPECT_NEAR(solid.volume(), 3.904, 1e-5);
    EXPECT_TRUE(stays_within(hollow, eroded(solid, {.noise_scale = 1}, 0.3)));
}

TEST(SolidMending, AModuleThatIsInsideOutDoesNotCancelItsNeighbour) {
    const Mesh first = box({0, 0, 0}, {2, 2, 2});
    for (const Eigen::Vector3f& step : {Eigen::Vector3f{2, 0, 0}, {2, 2, 0}, {2, 2, 2}}) {
        SCOPED_TRACE(step.sum());
        const Mesh second = moved(first, step);
        const Mesh whole = joined({first, second});
        expect_mended(whole, [&](Random&) { return joined({first, inside_out(second)}); });
        expect_mended(whole, [&](Random&) { return as_one(joined({inside_out(first), second})); });
    }
}

TEST(SolidMending, AnOutlineStillFacesInwardAndErodesAsASheet) {
    for (const auto& [body, shell] :
         {std::pair{box({-1, -1, -1}, {1, 1, 1}), box({-1.05F, -1.05F, -1.05F}, {1.05F, 1.05F, 1.05F})},
          {ball({0, 0, 0}, 1), ball({0, 0, 0}, 1.03F)}}) {
        const Solid solid = solid_of(joined({body, inside_out(shell)}), 24);
        EXPECT_EQ(solid.parts()[1].kind, SolidPart::Kind::sheet);
        EXPECT_NEAR(solid.volume(), plain::volume(plain::faces_of(body.view())), 1e-6);
        const plain::Faces left = faces_of(eroded(solid, {.noise_scale = 1}, 0.3), 1);
        EXPECT_NEAR(plain::area(left) / plain::area(plain::faces_of(shell.view())), 0.7, 0.01);
        for (const plain::Face& face : left)
            ASSERT_LT((face[1] - face[0]).cross(face[2] - face[0]).dot(face[0]), 1e-7);
    }
}

TEST(SolidMending, ASkyOrARoomDoesNotSwallowWhatIsInIt) {
    const Mesh crate = box({-1, 0, -1}, {1, 2, 1});
    for (const Mesh& round : {ball({0, 0, 0}, 50), box({-4, 0, -3}, {4, 3, 3})})
        EXPECT_NEAR(solid_of(as_one(joined({crate, inside_out(round)})), 4).volume(), 8, 1e-6);
}

TEST(SolidMending, ClothStaysASheet) {
    Random random(1);
    Mesh flag = grid(16, 6);
    for (Eigen::Vector3f& p : flag.positions) p.z() = std::sin(p.x());
    Mesh leaf = grid(2, 6);
    for (Eigen::Vector3f& p : leaf.positions)
        p = {(p.x() - 1) * p.y() * (6 - p.y()) / 6, p.y(), std::abs(p.x() - 1) * p.y() * (6 - p.y()) / 12};
    Mesh curtain = grid(9, 1);
    for (Eigen::Vector3f& p : curtain.positions) p = {p.x(), 6 * p.y(), std::fmod(p.x(), 2.0F)};
    for (const Mesh& cloth :
         {flag, leaf, curtain, cloak(90, 3), cloak(180, 3), cloak(180, 2, 1), cloak(200, 1.5F, 0.5F, 6),
          cloak(150, 3, 0, 3), sides_of({0, 0, 0}, crate_size, 0b010001)}) {
        SCOPED_TRACE(cloth.positions.back().transpose());
        for (const Mesh& mesh :
             {cloth, inside_out(cloth), cracked(cloth, random, 1e-6), joined({cloth, inside_out(cloth)})}) {
            EXPECT_TRUE(has_only(solid_of(mesh, 4), SolidPart::Kind::sheet));
            EXPECT_TRUE(has_only(solid_of(tilted(mesh, random), 4), SolidPart::Kind::sheet));
        }
    }
}

TEST(SolidMending, EachSideOfALinedCapeKeepsItsMaterial) {
    Random random(2);
    const Mesh cape = cloak(170, 3, 0.4F);
    for (int i = 0; i < 12; ++i) {
        const Mesh mesh =
            tilted(joined({cape, i % 2 == 0 ? inside_out(cape) : backs_of_quads(cape)}), random);
        const Solid solid = solid_of(mesh, 12);
        EXPECT_TRUE(has_only(solid, SolidPart::Kind::sheet));
        const Carving carving = eroded(solid, {.noise_scale = 1}, 0.3);
        EXPECT_TRUE(is_faithful(mesh, carving));
        for (const std::uint32_t side : {0U, 1U})
            EXPECT_NEAR(plain::area(faces_of(carving, side)) / plain::area(plain::faces_of(cape.view())), 0.7,
                        0.01);
    }
}

/// Its sloping edges lie along those of the roof's open end, and it faces the other way from the roof's
/// underside.
TEST(SolidMending, AGableUnderARoofIsNotTurned) {
    for (const float half : {1.5F, 2.0F}) {
        Mesh roof;
        const std::array<Eigen::Vector2f, 6> section{
            {{-2, 0}, {0, 2}, {2, 0}, {2, 0.4F}, {0, 2.4F}, {-2, 0.4F}}};
        for (std::uint32_t i = 0; i < 6; ++i) {
            for (const float z : {0.0F, 3.0F}) roof.positions.emplace_back(section[i].x(), section[i].y(), z);
            const std::uint32_t next = (2 * i + 2) % 12;
            roof.indices.insert(roof.indices.end(), {2 * i, next, next + 1, 2 * i, next + 1, 2 * i + 1});
        }
        const Mesh mesh =
            joined({roof, Mesh{{{-half, 2 - half, 3}, {half, 2 - half, 3}, {0, 2, 3}}, {0, 1, 2}}});
        const Solid solid = solid_of(mesh, 12);
        EXPECT_NEAR(solid.volume(), 4.8, 1e-5);
        const plain::Faces gable = faces_of(eroded(solid, {.noise_scale = 1}, 0.2), 1);
        EXPECT_GT(gable.size(), 10U);
        for (const plain::Face& face : gable)
            ASSERT_GT((face[1] - face[0]).cross(face[2] - face[0]).z(), -1e-7);
    }
}

}  // namespace
