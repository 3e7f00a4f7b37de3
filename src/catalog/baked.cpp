#include "src/catalog/baked.hpp"

#include "src/base/fail.hpp"

namespace mordant::detail {
namespace {

/// Calls `visit(member, count)` for each column, in the block's order.
template <class Visit>
void for_each_column(const Recipe& recipe, const Visit& visit) {
    const std::uint32_t faces = recipe.face_count;
    const std::uint32_t groups = recipe.group_count;
    const std::uint32_t unless_lean = recipe.is_lean ? 0 : faces;
    visit(&Baked::groups, groups);
    visit(&Baked::groups_by_submesh, groups);
    visit(&Baked::ranks, recipe.is_paced() ? recipe.erodible_count : 0);
    visit(&Baked::resistance, recipe.has_resistance ? unless_lean : 0);
    visit(&Baked::areas, recipe.is_paced() ? unless_lean : 0);
    visit(&Baked::is_anchor, recipe.has_anchors ? unless_lean : 0);
    visit(&Baked::knots, recipe.has_anchors ? unless_lean : 0);
    visit(&Baked::faces, faces);
    // These are filled last, so a workspace borrows them as one run, from `triangles` to `slots`.
    visit(&Baked::triangles, faces);
    visit(&Baked::centroids, unless_lean);
    visit(&Baked::normals, unless_lean);
    visit(&Baked::group_slots, groups > 1 && !recipe.is_tallied() ? faces : 0);
    visit(&Baked::tallies, recipe.is_tallied() ? faces / recipe.slots_per_tally() * groups : 0);
    visit(&Baked::slots, faces);
}

}  // namespace

std::uint64_t Baked::size_for(const Recipe& recipe) noexcept {
    std::uint64_t size = sizeof(Baked);
    for_each_column(recipe, [&]<class T>(Column<T> Baked::* /*member*/, std::uint64_t count) {
        size += padded(count * sizeof(T));
    });
    return size;
}

Baked::Baked(const Recipe& recipe) noexcept : Recipe(recipe) {
    const auto* next = reinterpret_cast<const std::byte*>(this + 1);
    for_each_column(recipe, [&]<class T>(Column<T> Baked::* member, std::uint32_t count) {
        (this->*member).place(next, count);
        next += padded(count * sizeof(T));
    });
}

Result<double> Baked::progress_at(std::uint32_t count) const noexcept {
    if (count > erodible_count) {
        return fail(ErrorCode::invalid_argument, "the gone count ", count, " is past the ", erodible_count,
                    " faces that erode");
    }
    if (count == 0) return 0;
    if (count == erodible_count) return 1;
    if (ranks.empty()) return static_cast<double>(count) / erodible_count;
    const double last_gone = ranks[count - 1];
    const double next = ranks[count];
    if (last_gone == next)
        return fail(ErrorCode::invalid_argument, "the gone count ", count, " parts faces that go together");
    const double middle = (last_gone + next) / 2;
    return middle > last_gone ? middle : next;
}

}  // namespace mordant::detail
