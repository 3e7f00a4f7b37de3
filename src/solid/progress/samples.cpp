// Spreads points evenly through the material, from which a carving learns how much a threshold takes.
//
// Parallel rays cross each body, and the points are spaced evenly along the stretches that lie inside. That
// is as exact for a wall thinner than a cell as for a ball.
#include <cmath>

#include "src/solid/progress/survey.hpp"

namespace mordant::detail {
namespace {

/// Even where a pattern is too fine for their spacing to help, these give a share to 0.3%, as a standard
/// error.
constexpr double least_samples = 32768;
constexpr double most_samples = 131072;

Vector with_axes_turned(const Vector& p, std::size_t turns) {
    const std::array from = to_array(p);
    return {from[turns % 3], from[(turns + 1) % 3], from[(turns + 2) % 3]};
}

/// A ray is a line of equal y and z in these skewed coordinates, so none runs along a wall. The three views'
/// rays are nearly at right angles.
Vector skewed(const Vector& place, std::size_t view) {
    const Vector p = with_axes_turned(place, view);
    return {p.x, p.y - 0.2541 * p.x + 0.2361 * p.z, p.z + 0.3373 * p.x - 0.3028 * p.y};
}

Vector unskewed(const Vector& p, std::size_t view) {
    const double u = p.y + 0.2541 * p.x;
    const double v = p.z - 0.3373 * p.x;
    constexpr double determinant = 1 + 0.2361 * 0.3028;
    return with_axes_turned({p.x, (u - 0.2361 * v) / determinant, (v + 0.3028 * u) / determinant}, 3 - view);
}

/// Sequences that fill 0 to 1 evenly.
double fraction_of(std::uint32_t number, double step) {
    const double value = (number + 0.5) * step;
    return value - std::floor(value);
}

/// From 0 to 1, with no period that the equal lengths of a box's rays could beat against.
double jitter_of(std::uint32_t number) {
    std::uint64_t bits = (number + std::uint64_t{1}) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32U) * 0x9E3779B97F4A7C15U;
    return static_cast<double>(bits >> 32U) * 0x1p-32;
}

/// Each body has rays of its own, so that the errors of many that are alike do not add up.
Vector shift_of(std::uint32_t body) {
    return {0, fraction_of(body, 0.7548776662466927), fraction_of(body, 0.5698402909980532)};
}

struct RayCrossing {
    std::uint32_t body;
    std::int32_t row;
    std::int32_t column;
    double x;
    std::int32_t step;

    auto operator<=>(const RayCrossing&) const = default;
};

class Sampler {
public:
    Sampler(const SolidData& solid, Survey& survey)
        : shell_(solid.shell), solid_(solid), survey_(survey), allocator_(solid.allocator()) {}

    bool run() {
        return cast_rays() && sample_volume() &&
               (!survey_.samples[Stuff::volumes].empty() || sample_area(Role::outer)) &&
               sample_area(Role::sheet);
    }

private:
    std::array<Vector, 3> places_of(const ShellFace& face) const {
        const auto [a, b, c] = shell_.corners(face);
        const Lattice& lattice = solid_.lattice;
        return {lattice.in_cells(widen(a)), lattice.in_cells(widen(b)), lattice.in_cells(widen(c))};
    }

    /// From the side on which the surface looks largest, since rays that graze a plate tell little of it.
    bool cast_rays() {
        std::array<double, 3> shadows{};
        double reach = std::ranges::max(solid_.lattice.cells);  // With the length of each face.
        for (const ShellFace& face : shell_.faces) {
            if (!Shell::bounds_volume(face)) continue;
            const auto [a, b, c] = places_of(face);
            for (std::size_t view = 0; view < 3; ++view)
                shadows[view] += std::abs(cross(skewed(b - a, view), skewed(c - a, view)).x) / 4;
            reach += length(b - a) + length(c - a);
        }
        view_ = static_cast<std::size_t>(std::ranges::max_element(shadows) - shadows.begin());
        const double shadow = shadows[view_];
        // Enough for each cell and each part that they could tell apart.
        const double rays =
            std::clamp(std::max(3 * shadow, 64.0 * solid_.parts.count()), least_samples / 4, most_samples);
        count_ = static_cast<std::uint32_t>(std::max(rays, least_samples));
        // Slivers cast no shadow, but each row that they span takes time.
        spacing_ = std::max(std::sqrt(shadow / rays), std::min(reach * 0x1p-22, 1.0 / 64));
        for (const ShellFace& face : shell_.faces) {
            if (Shell::bounds_volume(face) && !cross_face(face)) return false;
        }
        std::ranges::sort(crossings_);
        return true;
    }

    /// Each edge is followed from its lower end, so that its two faces agree on where a row meets it.
    bool cross_face(const ShellFace& face) {
        std::array<Vector, 3> corners = places_of(face);
        for (Vector& corner : corners) corner = skewed(corner, view_) * (1 / spacing_) - shift_of(face.body);
        const auto whole = [](double value) { return static_cast<std::int32_t>(std::ceil(value)); };
        const auto [low, high] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
        for (std::int32_t row = whole(low); row < high; ++row) {
            Vector rising;
            Vector falling;
            for (std::size_t i = 0; i < 3; ++i) {
                const bool rises = corners[i].z < corners[(i + 1) % 3].z;
                const Vector& from = corners[rises ? i : (i + 1) % 3];
                const Vector& to = corners[rises ? (i + 1) % 3 : i];
                if (from.z <= row && row < to.z)
                    (rises ? rising : falling) = from + (to - from) * ((row - from.z) / (to.z - from.z));
            }
            const auto [left, right] = std::minmax({rising.y, falling.y});
            for (std::int32_t column = whole(left); column < right; ++column) {
                const double x =
                    rising.x + (falling.x - rising.x) * ((column - rising.y) / (falling.y - rising.y));
                if (!crossings_.append({face.body, row, column, x, rising.y < falling.y ? 1 : -1},
                                       allocator_))
                    return false;
            }
        }
        return true;
    }

    /// `walk(visit)` calls `visit(size, place_at)` for each piece of the material, and is run twice.
    template <class Walk>
    bool spread(Array<Sample>& samples, const Walk& walk) {
        double total = 0;
        walk([&](double size, const auto& /*place_at*/) { total += size; });
        if (total == 0) return true;
        if (!samples.reserve(count_, allocator_)) return false;
        double passed = 0;
        std::uint32_t next = 0;
        walk([&](double size, const auto& place_at) {
            for (; next < count_; ++next) {
                const double ahead = (next + jitter_of(next)) / count_ * total - passed;
                if (ahead >= size) break;
                add(place_at(std::max(ahead / size, 0.0), next), samples);
            }
            passed += size;
        });
        return true;
    }

    bool sample_volume() {
        return spread(survey_.samples[Stuff::volumes], [&](const auto& visit) {
            std::int32_t winding = 0;
            for (std::size_t i = 0; i + 1 < crossings_.size(); ++i) {
                const RayCrossing& from = crossings_[i];
                winding += from.step;
                const double run = crossings_[i + 1].x - from.x;
                // Shorter than this is the rounding between the two faces of a card.
                if (winding <= 0 || run < 1e-7) continue;
                visit(winding * run, [&](double share, std::uint32_t /*number*/) {
                    const Vector at{from.x + run * share, static_cast<double>(from.column),
                                    static_cast<double>(from.row)};
                    return unskewed((at + shift_of(from.body)) * spacing_, view_);
                });
            }
        });
    }

    bool sample_area(Role role) {
        return spread(survey_.samples[stuff_of(role)], [&](const auto& visit) {
            for (const ShellFace& face : shell_.faces) {
                if (face.role != role) continue;
                const std::array<Vector, 3> at = places_of(face);
                const double area = length(cross(at[1] - at[0], at[2] - at[0]));
                if (area == 0) continue;
                visit(area, [&](double share, std::uint32_t number) {
                    const Vector across = at[1] + (at[2] - at[1]) * fraction_of(number, 0.7548776662466927);
                    return at[0] + (across - at[0]) * std::sqrt(share);
                });
            }
        });
    }

    void add(const Vector& place, Array<Sample>& samples) const {
        Sample sample{};
        Int3 cell{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double at = std::max(to_array(place)[axis], 0.0);
            cell[axis] = static_cast<std::int32_t>(at);
            sample.in_cell[axis] = static_cast<std::uint16_t>((at - cell[axis]) * 65536);
        }
        sample.brick = survey_.position_of(brick_key(cell));
        if (sample.brick == no_number) return;
        sample.cell = node_number(minus(cell, first_node_of(brick_key(cell))));
        samples.push_back(sample);
    }

    const Shell& shell_;
    const SolidData& solid_;
    Survey& survey_;
    const Allocator& allocator_;
    Array<RayCrossing> crossings_;  // In units of the spacing.
    std::uint32_t count_ = 0;
    std::size_t view_ = 0;
    double spacing_ = 0;  // Between rays, in cells.
};

}  // namespace

bool scatter_samples(const SolidData& solid, Survey& survey) noexcept {
    return Sampler(solid, survey).run();
}

}  // namespace mordant::detail
