#include "src/catalog/saved/soundness.hpp"

#include <algorithm>
#include <functional>

#include "src/base/parallel.hpp"
#include "src/base/prefetch.hpp"
#include "src/pattern/scoring.hpp"

namespace mordant::detail {
namespace {

/// No face with float32 corners has an area outside these, but for 0. Within them no sum or share overflows.
constexpr double smallest_area = 0x1p-300;
constexpr double largest_area = 0x1p260;

template <class T, class Holds>
bool each_value(const Column<T>& column, const JobSystem& jobs, const Holds& holds) {
    return parallel_all_of(jobs, column.size(), [&](std::uint32_t i) { return holds(column[i]); });
}

bool groups_cover(const Baked& baked) {
    std::uint64_t covered = 0;
    for (const Group& group : baked.groups) {
        if (group.first_face != covered || group.face_count == 0 || group.submesh >= baked.submesh_count)
            return false;
        covered += group.face_count;
    }
    return covered == baked.face_count;
}

/// If `slots` undoes `faces` everywhere, each is a permutation.
bool is_an_order(const Baked& baked, const JobSystem& jobs) {
    const std::span<const std::uint32_t> faces = baked.faces;
    const std::span<const std::uint32_t> slots = baked.slots;
    return parallel_all_blocks(jobs, baked.face_count, [=](std::uint32_t first, std::uint32_t count) {
        const std::span block = faces.subspan(first, count);
        std::uint32_t wrong = 0;
        for (const std::uint32_t face : block) wrong |= face < slots.size() ? 0U : 1U;
        if (wrong != 0) return false;
        for (const std::uint32_t face : block) prefetch(&slots[face]);
        for (const std::uint32_t face : block) wrong |= slots[face] ^ first++;
        return wrong == 0;
    });
}

bool ranks_rise(const Column<double>& ranks, const JobSystem& jobs) {
    return parallel_all_of(jobs, ranks.size(), [&](std::uint32_t slot) {
        return ranks[slot] < 1 && (slot == 0 ? ranks[slot] >= rank_margin : ranks[slot] >= ranks[slot - 1]);
    });
}

bool resistance_fits_order(const Baked& baked, const JobSystem& jobs) {
    return parallel_all_of(jobs, baked.resistance.size(), [&](std::uint32_t face) {
        const float amount = baked.resistance[face];
        return baked.slots[face] < baked.erodible_count ? std::isfinite(amount) : amount == never;
    });
}

/// Each piece follows a face that cuts it, and shares that face's rank.
bool pieces_fit_order(const Baked& baked, std::span<const Piece> pieces) {
    std::uint32_t free = 1;
    for (const Piece& piece : pieces) {
        const std::uint64_t end = std::uint64_t{piece.first_slot} + piece.face_count;
        if (piece.first_slot < free || piece.face_count == 0 || end > baked.ranks.size()) return false;
        free = static_cast<std::uint32_t>(end);
        if (baked.ranks[piece.first_slot - 1] != baked.ranks[free - 1]) return false;
        if (!is_finite(to_float3(piece.centre)) || !(piece.area >= 0)) return false;
    }
    return true;
}

bool are_ascending_faces(const Baked& baked, std::span<const std::uint32_t> faces) {
    return faces.empty() || (faces.back() < baked.face_count &&
                             std::ranges::adjacent_find(faces, std::greater_equal{}) == faces.end());
}

}  // namespace

const char* find_unsound(const Recipe& recipe) noexcept {
    if (recipe.face_count > max_faces || recipe.erodible_count > recipe.face_count) return "face counts";
    if (recipe.layout == Layout::stepped && recipe.face_count > max_stepped_faces) return "face counts";
    if (recipe.erodible_count != recipe.face_count && !recipe.has_resistance) return "face counts";
    if (recipe.submesh_count == 0 || recipe.submesh_count > max_faces ||
        recipe.group_count > recipe.face_count)
        return "submeshes";
    return check(recipe.noise.pattern()) ? nullptr : "noise settings";
}

const char* find_unsound(const CatalogData& data, const JobSystem& jobs) noexcept {
    const Baked& baked = data.baked;
    const auto is_area = [](double area) {
        return area == 0 || (area >= smallest_area && area <= largest_area);
    };
    const auto are_knots = [&](const Triangle& knots) { return std::ranges::max(knots) < baked.knot_count; };
    if (!groups_cover(baked)) return "submeshes";
    if (!is_an_order(baked, jobs)) return "faces and slots";
    if (!ranks_rise(baked.ranks, jobs)) return "ranks";
    if (!resistance_fits_order(baked, jobs)) return "resistances";
    if (!each_value(baked.areas, jobs, is_area)) return "areas";
    if (baked.knot_count > 3 * baked.knots.size() || !each_value(baked.knots, jobs, are_knots))
        return "connections";
    if (!each_value(baked.is_anchor, jobs, [](std::uint8_t flag) { return flag <= 1; })) return "anchors";
    if (!baked.has_anchors && data.falls.pieces.size() + data.falls.unreached.size() != 0) return "anchors";
    if (!pieces_fit_order(baked, data.falls.pieces)) return "pieces";
    return are_ascending_faces(baked, data.falls.unreached) ? nullptr : "unreached faces";
}

bool has_distinct_submeshes(const Baked& baked) noexcept {
    const auto submesh_at = [&](std::uint32_t i) { return baked.groups[i].submesh; };
    return std::ranges::adjacent_find(baked.groups_by_submesh, {}, submesh_at) ==
           baked.groups_by_submesh.end();
}

}  // namespace mordant::detail
