// Tells what has an inside from what is only a surface.
#include "src/base/heap_sort.hpp"
#include "src/solid/shell/stages.hpp"

namespace mordant::detail {
namespace {

void measure_hulls(Mending& mending) {
    const Shell& shell = mending.shell;
    const auto apex = [&](const Hull& hull) { return shell.corners(shell.faces[hull.part.first_face])[0]; };
    for (Hull& hull : mending.hulls) hull.bounds = {apex(hull), apex(hull)};
    for (const ShellFace& face : shell.faces) {
        Hull& hull = mending.hulls[face.hull];
        const Corners corners = shell.corners(face);
        const Vector normal = area_normal(corners);
        if (face.duty == Duty::lining) hull.lined_area += length(normal) / 2;
        if (face.duty != Duty::bounds) continue;
        hull.volume += dot(widen(corners[0]) - widen(apex(hull)), normal) / 6;
        if (face.role != Role::fill) hull.area += length(normal) / 2;
        for (const Float3& corner : corners) include(hull.bounds, corner);
    }
    for (Hull& hull : mending.hulls) hull.faces_inward = hull.faces_inward || hull.volume < 0;
}

/// Thicker than its cracks are wide, and than the rounding of its corners.
bool encloses_anything(const Hull& hull) {
    float reach = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
        reach = std::max({reach, -hull.bounds.low[axis], hull.bounds.high[axis]});
    return std::abs(hull.volume) > hull.area / 2 * std::max(hull.gap, reach * 0x1p-24);
}

/// Whether its fills only finish what its faces nearly enclose. A lining shows that the inside is on view.
/// What is shallow needs a flat base, which a mound has and a leaf has not.
bool is_nearly_closed(const Hull& hull) {
    const double fullness = std::abs(hull.volume) / (hull.area * std::sqrt(hull.area));  // A ball's is 0.09.
    const double most_open = hull.lined_area > 0.5 * hull.area ? 0.25 : 2;
    return hull.warped_area <= 0.5 * hull.area && hull.fill_area <= most_open * hull.area &&
           (hull.fill_area <= 0.8 * hull.area ||
            (fullness >= 0.02 && hull.flat_area >= 0.5 * hull.fill_area));
}

/// A dish, or the walls of a room. It is a cavity where a solid part lies round it, and a sheet elsewhere.
bool is_open_hollow(const Hull& hull) {
    return hull.volume < 0 && hull.fill_area > 0.25 * hull.area;
}

/// The ways in which a hull's faces point, with the area of each.
class Directions {
public:
    void add(const Vector& normal) {
        const Vector unit = normalized(normal);
        for (auto& [way, area] : std::span{ways_}.first(count_)) {
            if (dot(way, unit) < same_way) continue;
            area += length(normal) / 2;
            return;
        }
        if (count_ < ways_.size() && dot(unit, unit) != 0) ways_[count_++] = {unit, length(normal) / 2};
    }

    /// Cloth bends a little everywhere. A block has three or more sides at steep angles to one another. They
    /// are flat with little between them, or else one is flat and ends in sharp edges, as an arch's front
    /// does.
    bool is_blocky(double whole_area) {
        const std::span ways = std::span{ways_}.first(count_);
        const bool has_front = std::ranges::any_of(ways, [&](const Way& side) {
            double nearby = 0;
            for (const Way& other : ways) nearby += dot(other.way, side.way) > steep ? other.area : 0;
            return side.area > 0.05 * whole_area && nearby < 1.7 * side.area;
        });
        std::size_t sides = 0;
        double covered = 0;
        for (std::span rest = ways; !rest.empty(); ++sides) {
            const auto [way, area] = std::ranges::max(rest, {}, &Way::area);
            covered += area;
            const auto is_near = [side = way](const Way& other) { return dot(other.way, side) > steep; };
            rest = rest.first(rest.size() - std::ranges::remove_if(rest, is_near).size());
        }
        return sides >= 3 && (has_front || covered > 0.7 * whole_area);
    }

private:
    static constexpr double same_way = 0.99;  // Cosines, of 8 and 65 degrees.
    static constexpr double steep = 0.42;

    struct Way {
        Vector way;
        double area = 0;
    };

    std::array<Way, 64> ways_{};
    std::size_t count_ = 0;
};

/// A block is a solid however many of its sides were left off, so long as those were flat.
bool rescue_blocks(Mending& mending) {
    const Shell& shell = mending.shell;
    Array<std::pair<std::uint32_t, std::uint32_t>> faces;  // With their hulls first.
    for (std::uint32_t number = 0; number < shell.source_faces; ++number) {
        const ShellFace& face = shell.faces[number];
        const Hull& hull = mending.hulls[face.hull];
        if (!hull.is_sheet || hull.chosen || face.duty != Duty::bounds || !encloses_anything(hull) ||
            hull.loose_area > 0.5 * hull.area || hull.fill_area > 2 * hull.area)
            continue;
        if (!faces.append({face.hull, number}, mending.allocator)) return false;
    }
    heap_sort(faces);
    for (std::size_t i = 0; i < faces.size();) {
        Directions directions;
        const std::uint32_t hull = faces[i].first;
        for (; i < faces.size() && faces[i].first == hull; ++i)
            directions.add(area_normal(shell.corners(shell.faces[faces[i].second])));
        mending.hulls[hull].is_sheet = !directions.is_blocky(mending.hulls[hull].area);
    }
    return true;
}

}  // namespace

bool find_sheets(Mending& mending) noexcept {
    measure_hulls(mending);
    for (Hull& hull : mending.hulls) {
        hull.is_sheet = hull.chosen ? *hull.chosen == SolidPart::Kind::sheet
                                    : !encloses_anything(hull) || !is_nearly_closed(hull);
    }
    if (!rescue_blocks(mending)) return false;
    for (Hull& hull : mending.hulls) {
        hull.may_be_cavity = hull.chosen ? *hull.chosen == SolidPart::Kind::cavity : !hull.is_sheet;
        hull.is_sheet = hull.is_sheet || (!hull.chosen && is_open_hollow(hull));
    }
    return true;
}

}  // namespace mordant::detail
