#include "src/solid/brick/map.hpp"

#include "src/base/fail.hpp"
#include "src/base/gather.hpp"
#include "src/base/pool.hpp"
#include "src/solid/brick/cutter.hpp"

namespace mordant::detail {
namespace {

/// Where a body's face crosses a row of the regions' first nodes, which runs along x.
struct RowCrossing {
    std::uint32_t body;
    std::uint32_t row;
    std::int32_t cell;
    std::int32_t step;

    auto operator<=>(const RowCrossing&) const = default;
};

/// A region that a face reaches, and perhaps where it crosses that one's row.
struct Reached {
    std::uint32_t key;
    bool holds;
    RowCrossing crossing;  ///< With no step, if it does not.
};

/// Finds the regions that faces reach, and then those that lie wholly inside a body.
class RegionFinder {
public:
    RegionFinder(const Shell& shell, const Lattice& lattice, std::int32_t side, std::uint32_t most,
                 const Allocator& allocator)
        : shell_(shell), grid_(lattice), side_(side), most_(most), allocator_(allocator) {}

    /// With whether each has an anchor or a kept face.
    Pool<bool> found;

    bool is_too_large() const { return found.keys().size() > most_; }

    bool run(const JobSystem& jobs) {
        const auto find = [&](std::uint32_t face, FunctionRef<bool(const Reached&)> emit) {
            if (shell_.is_in_tiles(shell_.faces[face])) follow(shell_.faces[face], emit);
        };
        const auto take = [&](const Reached& reached) {
            add(reached.key, reached.holds);
            return ok_ =
                       ok_ && (reached.crossing.step == 0 || crossings_.append(reached.crossing, allocator_));
        };
        if (!parallel_gather<Reached>(jobs, shell_.faces.count(), allocator_, find, take)) return false;
        quick_sort(crossings_);
        std::int32_t winding = 0;  // Each row's steps sum to 0.
        for (std::size_t i = 0; i + 1 < crossings_.size(); ++i) {
            winding += crossings_[i].step;
            Int3 node = first_node_of(crossings_[i].row);
            node[0] = (crossings_[i].cell / side_ + 1) * side_;
            for (; ok_ && winding != 0 && node[0] <= crossings_[i + 1].cell; node[0] += side_)
                add(brick_key(node), false);
        }
        return ok_;
    }

private:
    void add(std::uint32_t key, bool holds) {
        // Neighbouring faces mostly lie in one region.
        if (std::exchange(last_, key) == key && !holds) return;
        bool* has_hold = ok_ ? found.claim(key, false, allocator_) : nullptr;
        ok_ = has_hold != nullptr && !is_too_large();
        if (ok_ && holds) *has_hold = true;
    }

    void follow(const ShellFace& face, FunctionRef<bool(const Reached&)> emit) const {
        const Corners corners = shell_.corners(face);
        const FaceCutter cutter(grid_, shell_.knots(face), corners);
        const Lattice& lattice = grid_.lattice;
        const bool is_anchor = face.is_anchor && shell_.reaches_anchor_box(bounds_of(corners), lattice.cell);
        Polygon whole = cutter.whole();
        cutter.slice<0, 2>(whole, side_, cutter.unnamed(), [&](const Polygon& piece) {
            Int3 first = TetPlace(piece.inner_levels()).cell;
            for (std::int32_t& at : first) at -= at % side_;
            const auto corner = [&](std::int32_t by) {
                return narrow(lattice.in_mesh(to_vector(plus(first, {by, by, by}))));
            };
            Reached reached{
                brick_key(first),
                is_kept(face.role) ||
                    (is_anchor && shell_.reaches_anchor_box({corner(0), corner(side_)}, lattice.cell)),
                {}};
            for (std::size_t i = 0; i < piece.count && Shell::bounds_volume(face); ++i) {
                const Levels& levels = piece.points[i].levels;
                if (levels[1] != 2 * first[1] || levels[2] != 2 * first[2]) continue;
                reached.crossing = {face.body, brick_key({0, first[1], first[2]}), levels[0] >> 1,
                                    cutter.meet({1, first[1]}, {2, first[2]}).step};
            }
            emit(reached);
        });
    }

    const Shell& shell_;
    IntegerGrid grid_;
    std::int32_t side_;
    std::uint32_t most_;
    const Allocator& allocator_;
    Array<RowCrossing> crossings_;
    std::uint32_t last_ = no_number;
    bool ok_ = true;
};

/// The first place in a box that is not before `at`, in the order of the keys. All three start regions.
Int3 next_in_box(const Int3& at, const Int3& low, const Int3& high, std::int32_t side) {
    if (at[1] > high[1]) return {low[0], low[1], at[2] + side};
    if (at[1] < low[1]) return {low[0], low[1], at[2]};
    if (at[0] > high[0]) return {low[0], at[1] + side, at[2]};
    return {std::max(at[0], low[0]), at[1], at[2]};
}

}  // namespace

Result<void> BrickMap::build(const Shell& shell, const Lattice& lattice, std::int32_t shift,
                             std::uint32_t most, const Allocator& allocator, const JobSystem& jobs) noexcept {
    cells_ = lattice.cells;
    shift_ = shift;
    RegionFinder finder(shell, lattice, side(), most >> (3 * shift), allocator);
    const bool has_all = finder.run(jobs);
    if (finder.is_too_large()) {
        return fail(ErrorCode::too_large, "a cell of ", static_cast<float>(lattice.cell),
                    " gives the lattice more than ", most, " bricks");
    }
    if (!has_all || !regions_.assign(finder.found.keys(), allocator) ||
        !steps_.reserve(regions_.size(), allocator))
        return out_of_memory();
    std::ranges::sort(regions_);
    for (const std::uint32_t key : regions_) steps_.push_back(finder.found.at(key) ? 0 : far);
    return {};
}

bool BrickMap::count_steps(const Allocator& allocator) noexcept {
    Array<std::uint32_t> reached;
    if (!reached.reserve(regions_.size(), allocator)) return false;
    for (std::uint32_t region = 0; region < regions_.count(); ++region) {
        if (steps_[region] == 0) reached.push_back(region);
    }
    for (std::size_t next = 0; next != reached.size(); ++next) {
        const std::uint32_t from = reached[next];
        for (std::size_t way = 0; way < 6; ++way) {
            Int3 at = first_node_of(regions_[from]);
            at[way / 2] += way % 2 == 0 ? -side() : side();
            const std::uint32_t to =
                at[way / 2] < 0 || at[way / 2] >= cells_[way / 2] ? no_number : region_of(brick_key(at));
            if (to == no_number || steps_[to] != far) continue;
            steps_[to] = static_cast<std::uint16_t>(std::min(steps_[from] + 1, far - 1));
            reached.push_back(to);
        }
    }
    return true;
}

Int3 BrickMap::region_start(const Int3& cell) const noexcept {
    return {cell[0] & -side(), cell[1] & -side(), cell[2] & -side()};
}

std::uint32_t BrickMap::region_from(std::uint32_t key) const noexcept {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(regions_, key) - regions_.begin());
}

std::uint32_t BrickMap::region_of(std::uint32_t key) const noexcept {
    const std::uint32_t start = brick_key(region_start(first_node_of(key)));
    const std::uint32_t region = region_from(start);
    return region != regions_.size() && regions_[region] == start ? region : no_number;
}

std::uint32_t BrickMap::number_of(std::uint32_t key) const noexcept {
    const Int3 first = first_node_of(key);
    std::uint32_t number = region_of(key);
    if (number == no_number || std::ranges::max(minus(first, cells_)) >= 0) return no_number;
    for (const std::int32_t at : first)
        number = number << shift_ | static_cast<std::uint32_t>(at % side() / brick_cells);
    return number;
}

std::uint32_t BrickMap::key_of(std::uint32_t number) const noexcept {
    Int3 within{};
    for (std::size_t axis = 3; axis-- != 0; number >>= shift_)
        within[axis] = static_cast<std::int32_t>(number % (1U << shift_)) * brick_cells;
    return regions_[number] + brick_key(within);
}

void BrickMap::for_each_in(Int3 low, Int3 high, FunctionRef<void(std::uint32_t)> visit) const noexcept {
    if (regions_.empty()) return;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::int32_t* end : {&low[axis], &high[axis]})
            *end = std::clamp(*end, 0, cells_[axis] - 1) & -brick_cells;
    }
    const Int3 first = region_start(low);
    const Int3 last = region_start(high);
    for (std::uint32_t region = region_from(brick_key(first)); region < regions_.size();) {
        const Int3 at = first_node_of(regions_[region]);
        if (at[2] > last[2]) return;
        if (const Int3 next = next_in_box(at, first, last, side()); next != at) {
            region = region_from(brick_key(next));
            continue;
        }
        Int3 from{};
        Int3 size{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            from[axis] = std::max(at[axis], low[axis]) / brick_cells;
            size[axis] = std::min(at[axis] + side() - 1, high[axis]) / brick_cells + 1 - from[axis];
        }
        for_each_in_box(from, size, [&](const Int3& brick) {
            visit(brick_key({brick[0] * brick_cells, brick[1] * brick_cells, brick[2] * brick_cells}));
        });
        ++region;
    }
}

}  // namespace mordant::detail
