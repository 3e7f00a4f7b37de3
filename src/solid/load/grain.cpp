#include "src/solid/load/grain.hpp"

#include "src/base/heap_sort.hpp"
#include "src/solid/blocks.hpp"
#include "src/solid/probes.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {
namespace {

/// Probes along a brick's side.
constexpr std::int32_t brick_probes = 4 * brick_cells;

/// A sheet counts as an eighth of each cell that it crosses.
constexpr Probes sheet_probes = 0x104802004012080U;

/// Calls `visit(cell)` for those of a brick that a triangle comes within `slack` of.
template <class Visit>
void for_each_cell_near(const Corners& corners, double slack, const Visit& visit) {
    const Bounds box = bounds_of(corners);
    auto [low, size] = cells_round(widen(box.low), widen(box.high), slack);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = std::max(low[axis], 0);
        size[axis] = std::min(size[axis], brick_cells - 1) + 1 - low[axis];
    }
    if (std::ranges::min(size) <= 0) return;
    struct Slab {
        Vector normal;
        double least;
        double most;
    };
    std::array<Slab, 10> slabs;
    for (std::uint32_t i = 0; i < slabs.size(); ++i) {
        const Vector way = i == 0 ? area_normal(corners)
                                  : cross(widen(corners[i % 3]) - widen(corners[(i + 1) % 3]),
                                          way_along(1U << (i - 1) / 3).wide());
        const double half = (std::abs(way.x) + std::abs(way.y) + std::abs(way.z)) * (0.5 + slack);
        const auto along = [&](std::size_t corner) { return dot(widen(corners[corner]), way); };
        const auto [least, most] = std::minmax({along(0), along(1), along(2)});
        slabs[i] = {way, least - half, most + half};
    }
    for_each_in_box(low, size, [&](const Int3& cell) {
        const Vector middle = to_vector(cell) + Vector{0.5, 0.5, 0.5};
        if (std::ranges::all_of(slabs, [&](const Slab& slab) {
                return dot(slab.normal, middle) >= slab.least && dot(slab.normal, middle) <= slab.most;
            }))
            visit(cell);
    });
}

/// Winding counts, modulo 8, along the rows of probes. Each row has a word for each bit of the count.
class ProbeRows {
public:
    void add_face(const Corners& corners) {
        const Bounds box = bounds_of(corners);
        const auto row_at = [](float along) {
            return static_cast<std::int32_t>(std::clamp<double>(4.0 * along, 0, brick_probes - 1));
        };
        for (std::int32_t z = row_at(box.low[2]); z <= row_at(box.high[2]); ++z) {
            for (std::int32_t y = row_at(box.low[1]); y <= row_at(box.high[1]); ++y) cross_row(corners, y, z);
        }
    }

    void move_to(std::span<Probes, block_nodes> cells) {
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            const auto [ones, twos, fours] = std::exchange(rows_[row], {});
            const std::size_t y = row % brick_probes;
            const std::size_t z = row / brick_probes;
            std::size_t cell = (z / 4 * brick_cells + y / 4) * brick_cells;
            for (std::uint32_t inside = ones | twos | fours; inside != 0; inside >>= 4U)
                cells[cell++] |= Probes{inside & 15U} << (z % 4 * 16 + y % 4 * 4);
        }
    }

private:
    /// Two faces work their shared edge out from the same numbers, so no row slips between them.
    void cross_row(const Corners& corners, std::int32_t y, std::int32_t z) {
        const Vector start =
            to_vector(plus({0, y / 4 * 64, z / 4 * 64}, probe_place(z % 4 * 16 + y % 4 * 4))) * (1.0 / 64);
        const std::array arms{widen(corners[0]) - start, widen(corners[1]) - start,
                              widen(corners[2]) - start};
        std::array<double, 3> areas{};
        unsigned lefts = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vector& a = arms[(i + 1) % 3];
            const Vector& b = arms[(i + 2) % 3];
            areas[i] = a.y * b.z - a.z * b.y;
            lefts += areas[i] > 0 || (areas[i] == 0 && std::pair{a.z, b.y} > std::pair{b.z, a.y}) ? 1U : 0U;
        }
        const double sum = areas[0] + areas[1] + areas[2];
        if (lefts % 3 != 0 || sum == 0) return;
        const double first =
            std::ceil(4 * (areas[0] * arms[0].x + areas[1] * arms[1].x + areas[2] * arms[2].x) / sum);
        if (first >= brick_probes) return;
        std::uint32_t carry = ~0U << static_cast<std::uint32_t>(std::max(first, 0.0));
        const std::int32_t row = z * brick_probes + y;
        for (std::uint32_t& bits : rows_[static_cast<std::size_t>(row)]) {
            bits ^= carry;
            carry &= lefts == 0 ? ~bits : bits;
        }
    }

    std::array<std::array<std::uint32_t, 3>, std::size_t{brick_probes} * brick_probes> rows_{};
};

class GrainFinder {
public:
    GrainFinder(const SolidData& solid, std::uint32_t key, GrainLists& lists)
        : solid_(solid),
          shell_(solid.shell),
          lists_(lists),
          key_(key),
          first_(to_vector(first_node_of(key))) {}

    bool run() {
        clear_all(lists_.bodies, lists_.cells, lists_.inside);
        if (!list_faces()) return false;
        for (std::uint32_t next = 0; next != lists_.faces.size();) {
            const auto body = static_cast<std::uint32_t>(lists_.faces[next] >> 32U);
            inside_.fill(0);
            marks_.fill({});
            for (; next != lists_.faces.size() && lists_.faces[next] >> 32U == body; ++next)
                add_face(shell_.faces[static_cast<std::uint32_t>(lists_.faces[next])]);
            rows_.move_to(inside_);
            const NodeSubstances substances(solid_, key_, body);
            for (const std::uint32_t kind : substances.kinds()) {
                if (!keep(body, substances, kind)) return false;
            }
        }
        heap_sort(lists_.bodies, [&](const GrainBody& each) {
            return std::pair{-solid_.substances[each.substance].bearing, each.cells.first};
        });
        return true;
    }

private:
    struct Mark {
        bool is_touched = false;
        std::uint8_t anchor = 0;
        float anchor_distance = HUGE_VALF;
    };

    Corners corners_of(const ShellFace& face) const {
        Corners corners = shell_.corners(face);
        for (Float3& corner : corners) corner = narrow(solid_.lattice.in_cells(widen(corner)) - first_);
        return corners;
    }

    /// Those in the brick, and those that its rows pass on their way there.
    bool list_faces() {
        lists_.faces.clear();
        bool has_room = true;
        const Vector more{touch_gap, touch_gap, touch_gap};
        Bounds shadow{narrow(first_ - more),
                      narrow(first_ + more + Vector{brick_cells, brick_cells, brick_cells})};
        shadow.low[0] = -HUGE_VALF;
        const double start = solid_.lattice.in_mesh(first_ - more).x;
        solid_.face_tree.for_each_in(shadow, [&](std::uint32_t number) {
            const ShellFace& face = shell_.faces[number];
            if (solid_.bodies[face.body].bounds.high[0] < start) return;
            if (erodes(face.role)) has_room = has_room && lists_.faces.append(vertex_key(face.body, number));
            if (!is_kept(face.role)) return;
            const Corners corners = corners_of(face);
            for_each_cell_near(corners, touch_gap, [&](const Int3& cell) { hold(corners, cell, held_); });
        });
        heap_sort(lists_.faces);
        return has_room;
    }

    static void hold(const Corners& corners, const Int3& cell, std::span<Mark> marks) {
        Mark& mark = marks[place_in_block(cell)];
        const Touch touch = *PointProbe{to_vector(cell) + Vector{0.5, 0.5, 0.5}}(corners);
        if (touch.distance >= mark.anchor_distance) return;
        mark.anchor_distance = static_cast<float>(touch.distance);
        mark.anchor = 1;
        const Int3 cubelet = cell_at((place_on(corners, touch.weights) - to_vector(cell)) * 4);
        for (std::size_t axis = 0; axis < 3; ++axis)
            mark.anchor =
                static_cast<std::uint8_t>(mark.anchor + (std::clamp(cubelet[axis], 0, 3) << (2 * axis)));
    }

    bool reaches_anchor_box(const ShellFace& face, const Int3& cell) const {
        const Vector low = first_ + to_vector(cell);
        return shell_.reaches_anchor_box(bounds_of(shell_.corners(face)), solid_.lattice.cell) &&
               shell_.reaches_anchor_box({narrow(solid_.lattice.in_mesh(low)),
                                          narrow(solid_.lattice.in_mesh(low + Vector{1, 1, 1}))},
                                         solid_.lattice.cell);
    }

    void add_face(const ShellFace& face) {
        const Corners corners = corners_of(face);
        if (face.encloses) rows_.add_face(corners);
        if (face.duty == Duty::repeats) return;
        for_each_cell_near(corners, 0, [&](const Int3& cell) {
            marks_[place_in_block(cell)].is_touched = true;
            if (face.role == Role::sheet) inside_[place_in_block(cell)] |= sheet_probes;
            if (face.is_anchor && reaches_anchor_box(face, cell)) hold(corners, cell, marks_);
        });
    }

    bool keep(std::uint32_t body, const NodeSubstances& substances, std::uint32_t kind) {
        if (!all_fit(block_nodes, lists_.cells, lists_.inside)) return false;
        const std::uint32_t first = lists_.cells.size();
        for (std::uint32_t place = 0; place < block_nodes; ++place) {
            if ((inside_[place] == 0 && !marks_[place].is_touched) ||
                substances.at(node_number(cell_in_brick(place))) != kind)
                continue;
            const unsigned anchor = marks_[place].anchor != 0 ? marks_[place].anchor : held_[place].anchor;
            GrainCell cell{};
            cell.place = place & 511U;
            cell.anchor = anchor & 127U;
            lists_.cells.add(cell);
            lists_.inside.add(inside_[place]);
        }
        return first == lists_.cells.size() ||
               lists_.bodies.append({body, kind, {first, lists_.cells.size() - first}});
    }

    const SolidData& solid_;
    const Shell& shell_;
    GrainLists& lists_;
    std::uint32_t key_;
    Vector first_;
    std::array<Mark, block_nodes> held_;  // By kept faces.
    // Of the body in hand.
    ProbeRows rows_;
    std::array<Probes, block_nodes> inside_;
    std::array<Mark, block_nodes> marks_;
};

}  // namespace

std::optional<std::size_t> Grain::make(const SolidData& solid, std::uint32_t key, Lane& lane,
                                       Shelf& shelf) noexcept {
    if (!GrainFinder(solid, key, lane.grain).run()) return {};
    return shelf.put<Grain>(lane, [&](Grain& grain, const auto& add) {
        add(grain.bodies, lane.grain.bodies);
        add(grain.cells, lane.grain.cells);
        add(grain.inside, lane.grain.inside);
    });
}

}  // namespace mordant::detail
