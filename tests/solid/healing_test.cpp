// A weak heal closes a hole from its rim, in about one over its strength uses.
#include "tests/solid/invariants.hpp"
#include "tests/support/hosts.hpp"

namespace {

using namespace mordant;
using namespace support;
using testing::AllOf;
using testing::Ge;
using testing::Le;

/// The share of what is missing that is back after each use, up to the one that leaves no damage.
std::vector<double> regrow(Carving& carving, const Brush& brush) {
    const std::uint64_t whole = must(Carving::create(carving.solid())).hash();
    const double before = carving.volume();
    std::vector<double> shares;
    while (carving.hash() != whole && shares.size() < 400) {
        must(carving.heal(brush));
        must(carving.update());
        shares.push_back((carving.volume() - before) / (carving.solid().volume() - before));
    }
    return shares;
}

void expect_even(const std::vector<double>& shares, float strength) {
    EXPECT_THAT(static_cast<float>(shares.size()) * strength, AllOf(Ge(0.7F), Le(1.35F)));
    double last = 0;
    for (const double share : shares) {
        EXPECT_THAT(share - last, AllOf(Ge(-1e-6), Le(4.5 * strength)));
        last = share;
    }
    EXPECT_GT(shares[0], 0.4 * strength);
    EXPECT_THAT(shares[shares.size() / 2], AllOf(Ge(0.5), Le(0.99)));
}

TEST(SolidHealing, TakesAboutOneOverItsStrengthUsesAtAnySize) {
    const Solid solid = must(Solid::build(wall().view()));
    const Eigen::Vector3f at{0.3F, -0.2F, 0.6F};
    for (const Brush& hole :
         {Brush::ball(at, 0.6F), Brush::ball(at, 1.5F), Brush::ball(at, 3, 1, 0.2F),
          Brush::capsule({1, 1, -2}, {1, 1, 2}, 1), Brush::capsule({-4, 0, 0}, {4, 1, 0}, 0.9F)}) {
        for (const auto& [radius, strength] : {std::pair{6.0F, 0.05F}, {1000.0F, 0.125F}}) {
            SCOPED_TRACE(testing::Message() << hole.radius << " by " << radius);
            Carving carving = carved(solid, {}, std::array{Edit{.brush = hole}});
            expect_even(regrow(carving, Brush::ball({0, 0, 0}, radius, strength)), strength);
            EXPECT_EQ(carving.volume(), solid.volume());
        }
    }
}

TEST(SolidHealing, TheBrushThatMadeAHoleClosesIt) {
    const Solid solid = must(Solid::build(wall().view()));
    for (const float roughness : {0.0F, 0.3F}) {
        Carving carving =
            carved(solid, {}, std::array{Edit{.brush = Brush::ball({1, 0, 0}, 2, 1, roughness)}});
        expect_even(regrow(carving, Brush::ball({1, 0, 0}, 2, 0.1F, roughness)), 0.1F);
    }
}

TEST(SolidHealing, TheRimMovesInwardAndStaysRound) {
    const Solid solid = must(Solid::build(wall().view(), {.cell = 0.15}));
    const Brush hole = Brush::capsule({0, 0, -2}, {0, 0, 2}, 2);
    Carving carving = carved(solid, {}, std::array{Edit{.brush = hole}});
    for (int use = 1; use < 8; ++use) {
        must(carving.heal(Brush::ball({3, 1, 0}, 20, 0.1F)));
        must(carving.update());
        for (const plain::Face& face : faces_of(carving, solid.inside_submesh()))
            ASSERT_NEAR(face[0].head<2>().norm(), 2 - 0.2 * use, 0.15) << use;
    }
    expect_sound(wall(), carving);
}

TEST(SolidHealing, EachHoleHasItsOwnPace) {
    const Solid solid = must(Solid::build(wall().view()));
    const Eigen::Vector3f small{4.5F, 2.5F, 0};
    const Eigen::Vector3f large{-2.5F, -0.5F, 0};
    Carving carving =
        carved(solid, {},
               std::array{Edit{.brush = Brush::ball(small, 0.7F)}, Edit{.brush = Brush::ball(large, 2.8F)}});
    for (int use = 1; use <= 25; ++use) {
        must(carving.heal(Brush::ball({0, 0, 0}, 50, 0.05F)));
        must(carving.update());
        if (use != 12 && use != 25) continue;
        EXPECT_EQ(carving.contains(small), use == 25);
        EXPECT_EQ(carving.contains(large), use == 25);
    }
}

TEST(SolidHealing, EndsWhereFullStrengthDoes) {
    const Solid solid = solid_of(wall(), 40);
    const Edit hole{.brush = Brush::ball({0, 0, 0}, 3.5F)};
    // Across the rim, and then with nothing to grow from.
    for (const Brush& patch : {Brush::ball({3, 0, 0}, 2), Brush::ball({0, 0, 0}, 2)}) {
        std::vector<Edit> edits(25, {Edit::Kind::heal, Brush::ball(patch.from, patch.radius, 0.1F)});
        edits[0] = hole;
        const double full = carved(solid, {}, std::array{hole, Edit{Edit::Kind::heal, patch}}).volume();
        const double none = carved(solid, {}, std::array{hole}).volume();
        const auto share_after = [&](std::size_t uses) {
            return (carved(solid, {}, std::span{edits}.first(1 + uses)).volume() - none) / (full - none);
        };
        EXPECT_THAT(share_after(4), AllOf(Ge(0.1), Le(0.9)));
        EXPECT_NEAR(share_after(24), 1, 0.01);
    }
}

TEST(SolidHealing, WhatIsWhollyGoneTakesAsLong) {
    const Solid solid = solid_of(wall(), 32);
    for (const float radius : {8.0F, 1000.0F}) {
        Carving carving = carved(solid, {}, std::array{Edit{.brush = {.radius = 20}}});
        std::size_t uses = 0;
        for (; carving.volume() < 0.999 * solid.volume() && uses < 100; ++uses) {
            must(carving.heal(Brush::ball({0, 0, 0}, radius, 0.05F)));
            must(carving.update());
        }
        EXPECT_THAT(uses, AllOf(Ge(14U), Le(27U))) << radius;
    }
}

TEST(SolidHealing, WhatFellGrowsBackFromItsStump) {
    const Mesh post = box({0, 0, 0}, {1, 8, 1});
    const Solid solid = solid_of(post, 40, {.anchors = floor_faces(post)});
    Carving carving = carved(solid, {}, std::array{Edit{.brush = Brush::ball({0.5F, 2, 0.5F}, 1)}});
    for (int use = 0; use < 5; ++use) {
        must(carving.heal(Brush::ball({0, 4, 0}, 9, 0.1F)));
        EXPECT_TRUE(must(carving.update()).debris().empty());
    }
    EXPECT_THAT(plain::bounds(faces_of(carving)).max().y(), AllOf(Ge(4), Le(6.5)));
    EXPECT_TRUE(carving.contains({0.5F, 2, 0.5F}));
}

TEST(SolidHealing, AWeakerOneDoesNotStopAcid) {
    const Solid solid = must(Solid::build(wall().view()));
    Carving carving = must(Carving::create(solid));
    for (int use = 0; use < 20; ++use) {
        must(carving.carve(Brush::ball({0, 0, 0}, 1, 0.1F)));
        must(carving.heal(Brush::ball({0, 0, 0}, 100, 0.01F)));
    }
    must(carving.update());
    EXPECT_FALSE(carving.contains({0, 0, 0}));
}

TEST(SolidHealing, ASnapshotHalfwayGoesOnToTheSameEnd) {
    const Solid solid = solid_of(wall(), 40);
    const Edit balm{Edit::Kind::heal, Brush::ball({0, 0, 0}, 9, 0.1F)};
    Carving carving = carved(solid, {}, std::array{Edit{.brush = {.radius = 2}}, balm, balm, balm, balm});
    Carving loaded = must(Carving::load(solid, must(carving.save())));
    EXPECT_EQ(regrow(loaded, balm.brush), regrow(carving, balm.brush));
}

TEST(SolidHealing, EachAllocationMayFailAndAWarmOneMakesNone) {
    TestHeap heap;
    const Solid solid = solid_of(wall(), 24, {.resources = heap.resources()});
    const std::array hole{Edit{.brush = {.radius = 2}}};
    const Brush balm = Brush::ball({0, 0, 0}, 9, 0.1F);
    Carving carving = carved(solid, {}, hole, heap.resources());
    const std::uint64_t before = carving.hash();
    std::size_t refusals = 0;
    for (;; ++refusals) {
        heap.refuse_call = heap.calls + refusals;
        const Result<void> healed = carving.heal(balm);
        if (healed) break;
        ASSERT_EQ(healed.error().code, ErrorCode::out_of_memory);
        ASSERT_EQ(carving.hash(), before);
    }
    EXPECT_GT(refusals, 5U);
    EXPECT_EQ(carving.hash(), carved(solid, {}, std::array{hole[0], Edit{Edit::Kind::heal, balm}}).hash());
    heap.refuse_call = heap.calls;
    EXPECT_TRUE(carving.heal(balm));
}

}  // namespace
