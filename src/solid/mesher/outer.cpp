// What is left of the source's surface. Only a plate that the field cuts is drawn as fragments. Its coarser
// neighbours then take in the sites along the edges that they share with it, which keeps the surface closed.
#include "src/solid/mesher/draft.hpp"

namespace mordant::detail {
namespace {

double squared_gap(const PolygonPoint& a, const PolygonPoint& b) {
    const Vector gap = widen(a.position) - widen(b.position);
    return dot(gap, gap);
}

/// Triangulates a convex polygon that has points along its straight sides, with no triangle on one side
/// alone. It zigzags from a corner, and keeps a corner in what remains.
template <class Emit>
void zigzag(std::span<const PolygonPoint> points, const Emit& emit) {
    const std::size_t count = points.size();
    const auto after = [count](std::size_t i) { return i + 1 == count ? 0 : i + 1; };
    const auto before = [count](std::size_t i) { return (i == 0 ? count : i) - 1; };
    const auto corner = [&](std::size_t i) { return points[i].is_corner ? 1 : 0; };
    std::size_t tip = 0;
    int corners = 0;
    for (std::size_t i = 0; i < count; ++i) {
        corners += corner(i);
        if (points[i].is_corner && !points[after(i)].is_corner) tip = i;
    }
    std::size_t left = before(tip);
    std::size_t right = after(tip);
    emit(points[left], points[tip], points[right]);
    corners -= corner(left) + corner(tip) + corner(right);
    while (after(right) != left) {
        bool goes_right = squared_gap(points[left], points[after(right)]) <=
                          squared_gap(points[before(left)], points[right]);
        if (corners == 1 && points[goes_right ? after(right) : before(left)].is_corner)
            goes_right = !goes_right;
        const std::size_t next = goes_right ? after(right) : before(left);
        emit(points[left], points[right], points[next]);
        corners -= corner(next);
        (goes_right ? right : left) = next;
    }
}

/// Debris shows its fills as flat caps.
std::uint32_t fill_vertex(Draft& draft, const Patch& patch, const Float3& position,
                          const VertexOrigin& origin) {
    return draft.draws(patch) ? draft.lane.caps.add({position, patch.normal, origin}) | CapVertex::flag : 0;
}

void add_site(Draft& draft, const Patch& patch, std::uint32_t site, bool is_corner) {
    const std::uint32_t vertex = patch.role == Role::fill
                                     ? fill_vertex(draft, patch, draft.positions[site], draft.origins[site])
                                     : draft.site_vertex(site, patch.role);
    draft.lane.polygon.add({draft.positions[site], vertex, is_corner});
}

void add_rim(Draft& draft, const Patch& patch, std::uint32_t rim) {
    const Rim& at = draft.lane.rims[rim];
    const std::uint32_t vertex = patch.role == Role::fill
                                     ? fill_vertex(draft, patch, at.position, draft.origin_of(at))
                                     : draft.rim_vertex(rim, patch.role);
    draft.lane.polygon.add({at.position, vertex, true});
}

/// Draws the lane's polygon, which has material behind it.
void draw_polygon(Draft& draft, const Patch& patch) {
    const bool has_volume =
        patch.role != Role::sheet && patch.role != Role::lining && patch.role != Role::fixed;
    const std::uint32_t draw = patch.role == Role::fill ? draft.cap_draw() : patch.draw;
    zigzag(draft.lane.polygon, [&](const PolygonPoint& a, const PolygonPoint& b, const PolygonPoint& c) {
        if (draft.draws(patch)) draft.lane.faces.add({{a.vertex, b.vertex, c.vertex}, draw});
        if (has_volume)
            draft.add_volume(a.position, b.position, c.position);
        else if (draft.debris != nullptr)
            draft.debris->add_sheet({a.position, b.position, c.position});
    });
    draft.lane.polygon.clear();
}

/// Draws the lane's polygon, which is skin with nothing behind it, and a back for it.
void draw_bare_skin(Draft& draft, const Patch& patch) {
    Lane& lane = draft.lane;
    const std::uint32_t first = lane.caps.size() | CapVertex::flag;
    for (const PolygonPoint& point : lane.polygon)
        lane.caps.add({point.position, narrow(widen(patch.normal) * -1), lane.outer[point.vertex].origin});
    const auto back = [&](const PolygonPoint& point) {
        return first + static_cast<std::uint32_t>(&point - lane.polygon.data());
    };
    zigzag(lane.polygon, [&](const PolygonPoint& a, const PolygonPoint& b, const PolygonPoint& c) {
        lane.faces.add({{a.vertex, b.vertex, c.vertex}, patch.draw});
        lane.faces.add({{back(a), back(c), back(b)}, draft.cap_draw()});
    });
    lane.polygon.clear();
}

/// Rounding can change the sign more than twice round a fragment, so each run of sites is a polygon.
void draw_runs(Draft& draft, const Patch& patch, std::span<const BorderEntry> border) {
    const std::size_t count = border.size();
    const auto at = [&](std::size_t i) { return border[i < count ? i : i - count]; };
    for (std::size_t i = 0; i < count; ++i) {
        if (draft.is_left(at(i).site()) || !draft.is_left(at(i + 1).site())) continue;
        const std::uint32_t entry = draft.rim_between(at(i + 1).site(), at(i).site());
        add_rim(draft, patch, entry);
        std::size_t last = i;
        while (draft.is_left(at(last + 1).site())) add_site(draft, patch, at(++last).site(), true);
        const std::uint32_t exit = draft.rim_between(at(last).site(), at(last + 1).site());
        add_rim(draft, patch, exit);
        draw_polygon(draft, patch);
        draft.lane.ends.add({entry, at(i).side(), patch.face});
        draft.lane.ends.add({exit, at(last).side(), patch.face});
    }
}

void draw_between_runs(Draft& draft, const Patch& patch, std::span<const BorderEntry> border) {
    for (std::size_t i = 0; i < border.size(); ++i) {
        const std::uint32_t site = border[i].site();
        const std::uint32_t next = border[(i + 1) % border.size()].site();
        if (!draft.is_left(site)) add_site(draft, patch, site, true);
        if (draft.is_left(site) == draft.is_left(next)) continue;
        add_rim(draft, patch,
                draft.is_left(site) ? draft.rim_between(site, next) : draft.rim_between(next, site));
    }
    draw_bare_skin(draft, patch);
}

/// Whether the patch can be drawn in one piece.
bool is_uniform(const Patch& patch, std::span<const PlateState> plates) {
    const auto [least, most] = std::ranges::minmax(plates);
    const bool needs_rim_distances = !patch.is_small && erodes_in_view(patch.role);
    return most == PlateState::gone ||
           least >= (needs_rim_distances ? PlateState::distant : PlateState::whole);
}

/// Calls `visit(patch, border, is_left)` for each patch or plate to draw in one piece.
template <class Visit>
void for_each_uncut(const Draft& draft, const Visit& visit) {
    for (std::size_t number = 0; number < draft.patches.size(); ++number) {
        const Patch& patch = draft.patches[number];
        if (patch.role == Role::plug || (is_kept(patch.role) && draft.debris != nullptr)) continue;
        const bool is_coarse = draft.lane.is_coarse[number];
        const std::uint32_t end = patch.plates.first + (is_coarse ? 1 : patch.plates.count);
        for (std::uint32_t plate = patch.plates.first; plate < end; ++plate) {
            const PlateState state = draft.lane.plates[plate];
            if (state == PlateState::cut || (state == PlateState::gone && patch.role != Role::skin)) continue;
            visit(patch, draft.border(is_coarse ? patch.border : draft.plates[plate].border),
                  state != PlateState::gone);
        }
    }
}

PlateState judge_plate(const Draft& draft, const Plate& plate, Stuff stuff) {
    if (draft.lane.signs[stuff][plate.cell] == 0) return PlateState::gone;
    float least = draft.lane.values[plate.centre];
    float most = least;
    for (const BorderEntry entry : draft.border(plate.border)) {
        least = std::min(least, draft.lane.values[entry.site()]);
        most = std::max(most, draft.lane.values[entry.site()]);
    }
    if (least > 0) return least >= rim_band ? PlateState::distant : PlateState::whole;
    return most > 0 ? PlateState::cut : PlateState::gone;
}

}  // namespace

void judge_plates(Draft& draft) noexcept {
    Lane& lane = draft.lane;
    for (const Patch& patch : draft.patches) {
        for (const Plate& plate : draft.plates.subspan(patch.plates.first, patch.plates.count))
            lane.plates.add(has_fragments(patch.role) ? judge_plate(draft, plate, stuff_of(patch.role))
                                                      : PlateState::distant);
        lane.is_coarse.add(is_uniform(patch, std::span{lane.plates}.subspan(patch.plates.first)));
    }
}

void clip_fragments(Draft& draft, std::span<const Fragment> fragments) noexcept {
    Lane& lane = draft.lane;
    lane.ends.clear();
    for (const Fragment& fragment : fragments) {
        if (lane.plates[fragment.plate] != PlateState::cut) continue;
        const std::span border = draft.border(fragment);
        if (!lane.fits(4 * border.size(), lane.rims, lane.outer, lane.caps, lane.faces, lane.polygon,
                       lane.ends))
            return;
        const Patch& patch = draft.patches[fragment.patch];
        std::size_t left = 0;
        for (const BorderEntry entry : border) {
            left += draft.is_left(entry.site()) ? 1U : 0U;
            if (draft.draws(patch)) lane.is_drawn[draft.twin(entry.site())] = true;
        }
        if (left == border.size()) {
            for (const BorderEntry entry : border) add_site(draft, patch, entry.site(), true);
            draw_polygon(draft, patch);
            continue;
        }
        if (left != 0) draw_runs(draft, patch, border);
        if (patch.role == Role::skin) draw_between_runs(draft, patch, border);
    }
}

void draw_uncut(Draft& draft) noexcept {
    Lane& lane = draft.lane;
    for_each_uncut(draft, [&](const Patch& patch, std::span<const BorderEntry> border, bool /*is_left*/) {
        if (!draft.draws(patch)) return;
        for (const BorderEntry entry : border) {
            if (entry.is_corner()) lane.is_drawn[draft.twin(entry.site())] = true;
        }
    });
    for_each_uncut(draft, [&](const Patch& patch, std::span<const BorderEntry> border, bool is_left) {
        if (!lane.fits(2 * border.size(), lane.outer, lane.caps, lane.faces, lane.polygon)) return;
        for (const BorderEntry entry : border) {
            // What the next tile draws is not known here, so both take every site that they share.
            const bool is_shared = (draft.twins[entry.site()] & Sites::on_tile_border) != 0;
            if (entry.is_corner() || is_shared || lane.is_drawn[draft.twin(entry.site())])
                add_site(draft, patch, entry.site(), entry.is_corner());
        }
        (is_left ? draw_polygon : draw_bare_skin)(draft, patch);
    });
}

}  // namespace mordant::detail
