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
};

}  // namespace

void EmberList::clear() noexcept {
    slivers_.clear();
    positions_.clear();
    origins_.clear();
    zeros_.clear();
    faces_.clear();
}

bool EmberList::add_brick(const SolidData& solid, const Brick& brick, const std::array<BrickField, 2>& fields,
                          Lane& lane, const Allocator& allocator) noexcept {
    LayerField& was = lane.earlier_field;
    LayerField& is = lane.field;
    const auto add_fragment = [&](const Fragment& fragment) {
        const Patch& patch = brick.patches[fragment.patch_number()];
        if (!erodes_in_view(patch.role)) return true;
        FanTriangle fan{};
        for (std::size_t i = 0; i < fragment.corner_count; ++i) {
            const std::uint32_t site = patch.sites.first + brick.corners_of(fragment)[i].site;
            if (i > 2) fan[1] = fan[2];
            fan[std::min<std::size_t>(i, 2)] = {brick.weights[site].all(), was.sites[site], is.sites[site]};
            if (i >= 2 && !add_taken(solid, fan, patch.face, allocator)) return false;
        }
        return true;
    };
    for (const Layer& layer : brick.layers) {
        if (!was.read(brick, layer, fields[0]) || !is.read(brick, layer, fields[1])) return false;
        for (const LayerCell& cell : layer.cells.of(brick.cells)) {
            if (was.signs[cell.cell] == 0 || is.signs[cell.cell] == 255) continue;
            if (!std::ranges::all_of(cell.fragments.of(brick.fragments), add_fragment)) return false;
        }
    }
    return true;
}

bool EmberList::add_taken(const SolidData& solid, const FanTriangle& fan, std::uint32_t face,
                          const Allocator& allocator) noexcept {
    const Float3 before{fan[0].before, fan[1].before, fan[2].before};
    const Float3 after{fan[0].after, fan[1].after, fan[2].after};
    const bool falls = after[0] < before[0] || after[1] < before[1] || after[2] < before[2];
    if (!falls || std::ranges::max(before) <= 0 || std::ranges::min(after) > 0) return true;
    const Remnant taken = Remnant{}.where_positive(widen(before)).where_positive(widen(after) * -1);

    const auto at = [&](std::size_t i) {
        const auto [a, b, c] = taken.points[i];
        return widen(fan[0].weights) * a + widen(fan[1].weights) * b + widen(fan[2].weights) * c;
    };
    const double face_area = length(area_normal(solid.shell.corners(solid.shell.faces[face]))) / 2;
    for (std::size_t i = 2; i < taken.count; ++i) {
        const Sliver sliver{face,
                            {narrow(at(0)), narrow(at(i - 1)), narrow(at(i))},
                            area() + face_area * std::abs(cross(at(i - 1) - at(0), at(i) - at(0)).x)};
        if (sliver.end > area() && !slivers_.append(sliver, allocator)) return false;
    }
    return true;
}

bool EmberList::scatter(const SolidData& solid, std::uint32_t most, std::uint64_t seed,
                        const Allocator& allocator) noexcept {
    if (slivers_.empty()) return true;
    const double wanted =
        std::ceil(area() / solid.lattice.cell / solid.lattice.cell * embers_per_square_cell);
    const auto count = static_cast<std::size_t>(std::min<double>(wanted, most));
    if (!positions_.reserve(count, allocator) || !origins_.reserve(count, allocator) ||
        !zeros_.assign(count, 0, allocator) || !faces_.reserve(count, allocator))
        return false;
    // Steps of the golden ratio and of the root of two, in fixed point, which are even wherever they stop.
    for (std::uint64_t i = 0; i < count; ++i) {
        const auto share = [&](std::uint64_t step) {
            return static_cast<double>((seed + i * step) >> 11U) * 0x1p-53;
        };
        add_ember(solid, share(0x9E3779B97F4A7C15U) * area(), share(0x6A09E667F3BCC909U));
    }
    return true;
}

void EmberList::add_ember(const SolidData& solid, double along, double across) noexcept {
    const Sliver* sliver = std::ranges::lower_bound(slivers_, along, {}, &Sliver::end);
    const double start = sliver == slivers_.begin() ? 0 : sliver[-1].end;
    const auto corner = [&](std::size_t i) { return widen(sliver->corners[i]); };
    const Vector far_side = corner(1) + (corner(2) - corner(1)) * across;
    const Vector weights =
        corner(0) + (far_side - corner(0)) * std::sqrt((along - start) / (sliver->end - start));
    const FaceFrame frame(solid.shell, sliver->face);
    positions_.push_back(to_eigen(frame.position(narrow(weights))));
    origins_.push_back(frame.origin(narrow(weights)));
    faces_.push_back(sliver->face);
}

Embers EmberList::describe(const SolidData& solid) const noexcept {
    Embers embers{.faces = faces_, .area = area()};
    embers.points.positions = positions_;
    embers.points.rim_distances = zeros_;
    embers.points.origins = origins_;
    SolidAccess::belong(embers.points, solid);
    return embers;
}

}  // namespace mordant::detail
