// Damaged structures, and the strength that each needs by statics worked by hand. A section of area A and
// modulus Z, under a force N and a moment M, needs N / A + M / Z to bear pressure, and twice its tension.
#pragma once

#include <string>

#include "tests/solid/invariants.hpp"

namespace support {

struct Structure {
    std::string name;
    Mesh mesh;
    Eigen::AlignedBox3f ground;
    std::vector<mordant::Brush> damage;
    double needs;
    double falls;              ///< The volume that its weakest place holds.
    Eigen::AlignedBox3f weak;  ///< Round that place.

    mordant::Solid solid(double cell, double strength, const mordant::Resources& resources = {}) const {
        const mordant::Matter matter{.strength = strength};
        return must(mordant::Solid::build(
            mesh.view(),
            {.cell = cell, .anchor_box = ground, .resources = resources, .matter = {&matter, 1}}));
    }

    /// Not yet updated.
    mordant::Carving damaged(const mordant::Solid& of, const mordant::Resources& resources = {}) const {
        mordant::Carving carving = must(mordant::Carving::create(of, {}, {.resources = resources}));
        for (const mordant::Brush& brush : damage) must(carving.carve(brush));
        return carving;
    }
};

inline Eigen::AlignedBox3f between(const Eigen::Vector3f& low, const Eigen::Vector3f& high) {
    return {low, high};
}

inline mordant::Brush taking(const Eigen::Vector3f& low, const Eigen::Vector3f& high) {
    return mordant::Brush::box((low + high) / 2, high - low);
}

inline const Eigen::AlignedBox3f floor_level = between({-99, -1, -99}, {99, 0, 99});

/// They leave a square of 1 × 1 round the y axis.
inline std::vector<mordant::Brush> waist(float low, float high) {
    return {taking({0.5F, low, -9}, {9, high, 9}), taking({-9, low, -9}, {-0.5F, high, 9}),
            taking({-9, low, 0.5F}, {9, high, 9}), taking({-9, low, -9}, {9, high, -0.5F})};
}

/// 4 × 4 × 7.5 and the neck itself, on an area of 1.
inline Structure neck_under_block() {
    return {"neck", box({-2, 0, -2}, {2, 10, 2}),      floor_level, waist(1, 2.5F), 121.5,
            120,    between({-1, 0.5F, -1}, {1, 3, 1})};
}

inline Structure hanging_weight() {
    return {"hanging",
            box({-2, -10, -2}, {2, 0, 2}),
            between({-9, 0, -9}, {9, 1, 9}),
            waist(-2.5F, -1),
            2 * 121.5,
            120,
            between({-1, -3, -1}, {1, -0.5F, 1})};
}

/// 2 × 2 × 7.5 at an arm of 4.75, and the notch's own 2 × 0.8 × 1 at 0.5, on Z = 2 × 0.8² / 6.
inline Structure notched_cantilever() {
    return {"cantilever",
            box({0, 0, -1}, {10, 2, 1}),
            between({-1, -9, -9}, {0, 9, 9}),
            {taking({1.5F, 0.8F, -9}, {2.5F, 9, 9})},
            2 * (30 * 4.75 + 1.6 * 0.5) / (2 * 0.64 / 6),
            30,
            between({1, -0.5F, -1.5F}, {3, 1.5F, 1.5F})};
}

/// A slab of 6 × 3 × 6 = 108, on legs of 1 × 3 × 1 at x, z = ±2, of which some are cut through. Four share it
/// evenly. Of three, the two on the diagonal carry it, as they do alone. Two on one side hold it at an arm
/// of 2, on Z = 2 / 6, and one at 2 along each axis, on Z = 1 / 6.
inline Structure slab_on_legs(std::initializer_list<unsigned> lost) {
    Structure slab{"legs", joined({box({-3, 3, -3}, {3, 6, 3})}), floor_level, {}, 0,
                   108,    between({-3, -0.5F, -3}, {3, 3.5F, 3})};
    const auto foot = [](unsigned leg) {
        return Eigen::Vector3f(leg % 2 == 0 ? -2 : 2, 0, leg / 2 == 0 ? -2 : 2);
    };
    for (unsigned leg = 0; leg < 4; ++leg)
        append(slab.mesh,
               box(foot(leg) - Eigen::Vector3f(0.5F, 0, 0.5F), foot(leg) + Eigen::Vector3f(0.5F, 3, 0.5F)));
    unsigned sum = 0;
    for (const unsigned leg : lost) {
        slab.damage.push_back(mordant::Brush::box(foot(leg) + Eigen::Vector3f(0, 1.5F, 0), {2, 1.6F, 2}));
        slab.name += std::to_string(leg);
        sum += leg;
    }
    const double on_two = lost.size() == 2 && sum != 3 ? 2 * (108 * 2 * 3 - 54) : 108 / 2 + 3;
    slab.needs = std::array{108.0 / 4 + 3, on_two, on_two, 2 * (2 * 108 * 2 * 6 - 108.0)}[lost.size()];
    return slab;
}

/// 4 × 4 × 14, on what a cut from the side of +x leaves of its base.
inline Structure undercut_tower(float depth) {
    const double left = 4 - double{depth};
    const double pressure = 224 / (4 * left);
    const double bending = 224 * (depth / 2.0) / (4 * left * left / 6);
    return {"tower" + std::to_string(static_cast<int>(depth)),
            box({-2, 0, -2}, {2, 16, 2}),
            floor_level,
            {taking({2 - depth, 1, -9}, {9, 2, 9})},
            std::max(bending + pressure, 2 * (bending - pressure)),
            224,
            between({-2.5F, 0.4F, -2.5F}, {2.5F - depth, 2.6F, 2.5F})};
}

inline std::vector<Structure> all_structures() {
    return {neck_under_block(),      hanging_weight(),     notched_cantilever(),
            slab_on_legs({0}),       slab_on_legs({0, 3}), slab_on_legs({0, 1}),
            slab_on_legs({0, 1, 2}), undercut_tower(2.6F), undercut_tower(1.3F)};
}

struct Collapse {
    int updates = 0;
    double fallen = 0;
    double largest = 0;
    Eigen::Vector3f centre = Eigen::Vector3f::Zero();  ///< Of that.
};

/// Updates until nothing more gives way.
inline Collapse settle(mordant::Carving& carving) {
    Collapse collapse;
    do {
        for (const mordant::Debris& piece : must(carving.update()).debris()) {
            collapse.fallen += piece.volume();
            if (piece.volume() > collapse.largest)
                collapse = {collapse.updates, collapse.fallen, piece.volume(), piece.centre()};
        }
    } while (++collapse.updates < 1000 && carving.is_collapsing());
    EXPECT_FALSE(carving.is_collapsing());
    return collapse;
}

}  // namespace support
