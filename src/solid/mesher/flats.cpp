// Boxes, blades and shards leave caps that are flat. The field is linear round some node of each, which gives
// its plane. A flat needs no vertices within it, and has one normal right up to its edge.
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

/// In cells. The first is the rounding of the damage, and the second what that comes to across a brick.
constexpr float most_curve = 2.1F / simd::damage_steps;
constexpr float most_height = 0.025F;

Place slope_at(const float* node) {
    const auto rise = [&](std::int32_t step) { return (node[step] - node[-step]) / 2; };
    return {rise(node_steps[0]), rise(node_steps[1]), rise(node_steps[2])};
}

bool is_linear(const float* node) {
    return std::ranges::all_of(node_steps, [&](std::int32_t step) {
        return std::abs(node[step] + node[-step] - 2 * *node) < most_curve;
    });
}

/// Sums over the nodes that have one plane.
struct Seeds {
    Place slope;
    Place place;
    float value;
    float count;

    float height_of(const Place& at) const { return (value + dot(slope, at - place * (1 / count))) / count; }
};

}  // namespace

void find_flats(Draft& draft) noexcept {
    MesherLists& lists = draft.lists;
    std::array<Seeds, std::tuple_size_v<decltype(lists.flat_normals)>> seeds;
    std::size_t count = 0;
    // One zero in a few is enough to find a flat that is worth it.
    for (std::uint32_t zero = 0; zero < lists.zeros.size(); zero += count == 0 ? 3 : 1) {
        const std::uint16_t node = node_near(lists.collapser.places[zero]);
        const float* at = &draft.field.whole[node];
        if (!is_linear(at)) continue;
        const Seeds own{slope_at(at), place_of_node(node), *at, 1};
        if (dot(own.slope, own.slope) < 0.25F) continue;
        Seeds* same = std::find_if(seeds.data(), seeds.data() + count, [&](const Seeds& other) {
            const Place off = own.slope - other.slope * (1 / other.count);
            return dot(off, off) < 4e-4F &&
                   std::abs(other.height_of(own.place) - own.value) < 2 * most_height;
        });
        if (same != seeds.data() + count)
            *same = {same->slope + own.slope, same->place + own.place, same->value + own.value,
                     same->count + 1};
        else if (count < seeds.size())
            seeds[count++] = own;
    }
    lists.has_flats = count != 0;
    for (std::size_t flat = 0; flat < count; ++flat) {
        const Place inward = to_place(narrow(normalized(seeds[flat].slope.wide())));
        lists.flat_normals[flat] = {-inward.x, -inward.y, -inward.z};
        for (std::uint32_t zero = 0; zero < lists.zeros.size(); ++zero) {
            const Place& at = lists.collapser.places[zero];
            if (std::abs(seeds[flat].height_of(at)) > most_height) continue;
            const Place slope = slope_at(&draft.field.whole[node_near(at)]);
            const float along = dot(slope, inward);
            if (along > 0 && along * along > 0.1F * dot(slope, slope))
                lists.zeros[zero].flats |= static_cast<std::uint16_t>(1U << flat);
        }
    }
}

}  // namespace mordant::detail
