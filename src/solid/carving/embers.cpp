#include "src/solid/carving/embers.hpp"

#include "src/solid/access.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {
namespace {

constexpr double embers_per_square_cell = 4;

/// A convex part of a triangle, as weights of its corners.
struct Remnant {
    std::array<Vector, 6> points{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    std::size_t count = 3;

    /// Where the corners' `values` mix to more than 0.
    Remnant where_positive(const Vector& values) const {
        Remnant kept;
        kept.count = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Vector& next = points[(i + 1) % count];
            const double here = dot(points[i], values);
            const double there = dot(next, values);
            if (here > 0) kept.points[kept.count++] = points[i];
            if ((here > 0) != (there > 0))
                kept.points[kept.count++] = points[i] + (next - points[i]) * (here / (here - there));
        }
        return kept;
    }

    /// Two even shares give an even place. Rounding may have left it no area.
    Vector place(double along, double across) const {
        const auto area = [&](std::size_t i) {
            return std::abs(cross(points[i - 1] - points[0], points[i] - points[0]).x);
        };
        double whole = 0;
        for (std::size_t i = 2; i < count; ++i) whole += area(i);
        along *= whole;
        for (std::size_t i = 2; i < count; along -= area(i++)) {
            if (along >= area(i)) continue;
            const Vector far_side = points[i - 1] + (points[i] - points[i - 1]) * across;
            return points[0] + (far_side - points[0]) * std::sqrt(along / area(i));
        }
        return points[0];
    }
};

std::array<Vector, 3> weights_of(const Brick& brick, const Sliver& sliver) {
    const Fragment fragment = brick.fragments[sliver.fragment];
    const auto at = [&](std::size_t corner) {
        return widen(brick
                         .weights[brick.patches[fragment.patch_number()].sites.first +
                                  brick.corners_of(fragment)[corner].site]
                         .all());
    };
    return {at(0), at(sliver.last_corner - 1), at(sliver.last_corner)};
}

struct BrickSlivers {
    std::size_t size = 0;
    Column<Sliver> slivers;
};

class SliverFinder {
public:
    SliverFinder(const Brick& brick, Lane& lane)
        : brick_(brick), lists_(lane.embers), was_(lists_.earlier_field), is_(lane.field) {}

    bool run(const std::array<BrickField, 2>& fields) {
        lists_.slivers.clear();
        if (!lists_.first_sites.assign(brick_.patches.size(), no_number)) return false;
        for (const Layer& layer : brick_.layers) {
            if (!was_.read(brick_, layer, fields[0]) || !is_.read(brick_, layer, fields[1])) return false;
            if (read_patches(layer) && !(list_fragments(layer) && list_slivers())) return false;
        }
        measure();
        return true;
    }

private:
    /// Returns whether any may have lost something.
    bool read_patches(const Layer& layer) {
        const CellSet& left = was_.cells().left;
        const CellSet& gone = is_.cells().gone;
        bool has_any = false;
        for (std::uint32_t number = layer.patches.first; number < layer.patches.end(); ++number) {
            const Patch& patch = brick_.patches[number];
            if (!every(erodes_in_view(patch.role), left.meets(patch), gone.meets(patch)) ||
                was_.read_sites(brick_, patch.sites).second <= 0 ||
                is_.read_sites(brick_, patch.sites).first > 0)
                continue;
            lists_.first_sites[number] = patch.sites.first;
            has_any = true;
        }
        return has_any;
    }

    bool list_fragments(const Layer& layer) {
        lists_.fragments.clear();
        for (const LayerCell& cell : layer.cells.of(brick_.cells)) {
            if (some(was_.signs[cell.cell] == 0, is_.signs[cell.cell] == 255)) continue;
            if (!lists_.fragments.fits(cell.fragments.count)) return false;
            for (std::uint32_t number = cell.fragments.first; number < cell.fragments.end(); ++number)
                lists_.fragments.add_if(
                    number, lists_.first_sites[brick_.fragments[number].patch_number()] != no_number);
        }
        return true;
    }

    bool list_slivers() {
        if (!lists_.slivers.fits(std::size_t{5} * lists_.fragments.size())) return false;
        for (const std::uint32_t number : lists_.fragments) {
            const Fragment fragment = brick_.fragments[number];
            const std::span corners = brick_.corners_of(fragment);
            const std::uint32_t first = lists_.first_sites[fragment.patch_number()];
            for (std::uint32_t last = 2; last < corners.size(); ++last) {
                const Triangle sites{first + corners[0].site, first + corners[last - 1].site,
                                     first + corners[last].site};
                const Float3 before{was_.sites[sites[0]], was_.sites[sites[1]], was_.sites[sites[2]]};
                const Float3 after{is_.sites[sites[0]], is_.sites[sites[1]], is_.sites[sites[2]]};
                const bool falls = some(after[0] < before[0], after[1] < before[1], after[2] < before[2]);
                lists_.slivers.add_if(
                    {number, last, before, after, 0},
                    every(falls, std::ranges::max(before) > 0, std::ranges::min(after) <= 0));
            }
        }
        return true;
    }

    void measure() {
        simd::TakenColumns& columns = lists_.columns;
        double area = 0;
        for (std::span<Sliver> rest = lists_.slivers; !rest.empty();) {
            const std::span next = rest.first(std::min(rest.size(), columns.shares.size()));
            rest = rest.subspan(next.size());
            for (std::size_t i = 0; i < next.size(); ++i) {
                for (std::size_t corner = 0; corner < 3; ++corner) {
                    columns.before[corner][i] = next[i].before[corner];
                    columns.after[corner][i] = next[i].after[corner];
                }
            }
            simd::measure_taken(next.size(), columns);
            for (std::size_t i = 0; i < next.size(); ++i) {
                const auto [a, b, c] = weights_of(brick_, next[i]);
                const float face_area =
                    brick_.patches[brick_.fragments[next[i].fragment].patch_number()].face_area;
                next[i].end = area +=
                    std::max(columns.shares[i], 0.0F) * face_area * std::abs(cross(b - a, c - a).x);
            }
        }
    }

    const Brick& brick_;
    EmberLists& lists_;
    LayerField& was_;
    LayerField& is_;
};

}  // namespace

void EmberList::clear() noexcept {
    losses_.clear();
    positions_.clear();
    origins_.clear();
    zeros_.clear();
    faces_.clear();
}

bool EmberList::find(const SolidData& solid, std::span<const std::uint32_t> keys, Fields fields,
                     std::uint32_t most, std::uint64_t seed, Crew& crew, const JobSystem& jobs,
                     const Allocator& allocator) noexcept {
    crew.shelf.clear();
    const auto find_slivers = [&](std::size_t i, Lane& lane) {
        const Brick& brick = *solid.bricks.find(keys[i]);
        if (!SliverFinder(brick, lane).run(fields(keys[i]))) return false;
        const Scratch<Sliver>& slivers = lane.embers.slivers;
        const std::optional<std::size_t> offset = crew.shelf.put<BrickSlivers>(
            lane, [&](BrickSlivers& head, const auto& add) { add(head.slivers, slivers); });
        losses_[i] = {&brick, offset.value_or(0), slivers.empty() ? 0 : slivers.end()[-1].end};
        return offset.has_value();
    };
    if (!losses_.assign(keys.size(), {}, allocator) || !crew.share(jobs, keys.size(), 1, find_slivers))
        return false;
    double area = 0;
    for (Loss& loss : losses_) loss.end = area += loss.end;
    const double wanted = std::ceil(area * embers_per_square_cell);
    const auto count = static_cast<std::size_t>(std::min<double>(wanted, most));
    if (!positions_.reserve(count, allocator) || !origins_.reserve(count, allocator) ||
        !zeros_.assign(count, 0, allocator) || !faces_.reserve(count, allocator))
        return false;
    // Steps of the golden ratio and of the root of two, in fixed point, which are even wherever they stop.
    for (std::uint64_t i = 0; i < count; ++i) {
        const auto share = [&](std::uint64_t step) {
            return static_cast<double>((seed + i * step) >> 11U) * 0x1p-53;
        };
        add_ember(solid, crew.shelf, share(0x9E3779B97F4A7C15U) * area, share(0x6A09E667F3BCC909U));
    }
    return true;
}

void EmberList::add_ember(const SolidData& solid, Shelf& shelf, double along, double across) noexcept {
    // Each search leaves the way along what it has found.
    const auto search = [&along](const auto& all, auto end) {
        along = std::min(along, std::nextafter(all.end()[-1].*end, 0.0));
        const auto* found = std::ranges::upper_bound(all, along, {}, end);
        const double start = found == all.begin() ? 0 : found[-1].*end;
        along -= start;
        return std::pair{found, found->*end - start};
    };
    const Loss& loss = *search(losses_, &Loss::end).first;
    const auto [sliver, area] = search(shelf.as<BrickSlivers>(loss.offset).slivers, &Sliver::end);
    const Vector place = Remnant{}
                             .where_positive(widen(sliver->before))
                             .where_positive(widen(sliver->after) * -1)
                             .place(along / area, across);
    const auto [a, b, c] = weights_of(*loss.brick, *sliver);
    const Vector weights = a * place.x + b * place.y + c * place.z;
    const std::uint32_t face =
        loss.brick->patches[loss.brick->fragments[sliver->fragment].patch_number()].face;
    const FaceFrame frame(solid.shell, face);
    positions_.push_back(to_eigen(frame.position(narrow(weights))));
    origins_.push_back(frame.origin(narrow(weights)));
    faces_.push_back(face);
}

Embers EmberList::describe(const SolidData& solid) const noexcept {
    Embers embers{
        .faces = faces_,
        .area = losses_.empty() ? 0 : losses_.end()[-1].end * solid.lattice.cell * solid.lattice.cell};
    embers.points.positions = positions_;
    embers.points.rim_distances = zeros_;
    embers.points.origins = origins_;
    SolidAccess::belong(embers.points, solid);
    return embers;
}

}  // namespace mordant::detail
