#include "src/catalog/baked.hpp"

#include "src/base/fail.hpp"

namespace mordant::detail {
namespace {

/// Calls `visit(member, count)` for each column, in the block's order.
template <class Visit>
void for_each_column(const Recipe& recipe, const Visit& visit) {
    const auto faces_if = [&](bool is_kept) { return is_kept ? recipe.face_count : 0; };
    visit(&Baked::groups, recipe.group_count);
    visit(&Baked::ranks, recipe.is_paced() ? recipe.erodible_count : 0);
    visit(&Baked::resistance, faces_if(recipe.has_resistance));
    visit(&Baked::areas, faces_if(recipe.is_paced()));
    visit(&Baked::is_anchor, faces_if(recipe.has_anchors));
    visit(&Baked::knots, faces_if(recipe.has_anchors));
    visit(&Baked::faces, recipe.face_count);
    // These are filled last, so a workspace borrows them as one run, from `triangles` to `slots`.
    visit(&Baked::triangles, recipe.face_count);
    visit(&Baked::centroids, recipe.face_count);
    visit(&Baked::normals, recipe.face_count);
    visit(&Baked::group_slots, faces_if(recipe.group_count > 1));
    visit(&Baked::slots, recipe.face_count);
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

Result<void> Baked::check_gone_count(std::uint32_t count) const noexcept {
    if (count > erodible_count) {
        return fail(ErrorCode::invalid_argument, "the gone count ", count, " is past the ", erodible_count,
                    " faces that erode");
    }
    if (count == 0 || rank_of_slot(count - 1) < rank_of_slot(count)) return {};
    return fail(ErrorCode::invalid_argument, "the gone count ", count, " parts faces that go together");
}

}  // namespace mordant::detail
