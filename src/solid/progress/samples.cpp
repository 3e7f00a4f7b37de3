// Spreads points evenly through the material, from which a carving learns how much a threshold takes.
//
// They are spaced evenly along the stretches of rays that lie inside each body.
#include <cmath>

#include "src/solid/progress/survey.hpp"
#include "src/solid/rays.hpp"
#include "src/solid/subject.hpp"

namespace mordant::detail {
namespace {

/// Even where a pattern is too fine for their spacing to help, these give a share to 0.3%, as a standard
/// error.
constexpr double least_samples = 32768;
constexpr double most_samples = 131072;

/// From 0 to 1, with no period that the equal lengths of a box's rays could beat against.
double jitter_of(std::uint32_t number) {
    std::uint64_t bits = (number + std::uint64_t{1}) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32U) * 0x9E3779B97F4A7C15U;
    return static_cast<double>(bits >> 32U) * 0x1p-32;
}

class Sampler {
public:
    Sampler(const SolidData& solid, Survey& survey)
        : shell_(solid.shell), solid_(solid), survey_(survey), allocator_(solid.allocator()) {}

    bool run(const JobSystem& jobs) {
        return cast_rays(jobs) && sample_volume() &&
               (!survey_.samples[Stuff::volumes].empty() || sample_area(Role::outer)) &&
               sample_area(Role::sheet);
    }

private:
    bool cast_rays(const JobSystem& jobs) {
        // Enough for each cell and each part that they could tell apart.
        const double rays = std::clamp(std::max(3 * rays_.shadow(), 64.0 * solid_.parts.count()),
                                       least_samples / 4, most_samples);
        count_ = static_cast<std::uint32_t>(std::max(rays, least_samples));
        return rays_.cast(rays, jobs);
    }

    /// `walk(visit)` calls `visit(size, body, place_at)` for each piece of the material, and is run twice.
    template <class Walk>
    bool spread(Array<Sample>& samples, const Walk& walk) {
        double total = 0;
        walk([&](double size, std::uint32_t /*body*/, const auto& /*place_at*/) { total += size; });
        if (total == 0) return true;
        if (!samples.reserve(count_, allocator_)) return false;
        double passed = 0;
        std::uint32_t next = 0;
        walk([&](double size, std::uint32_t body, const auto& place_at) {
            for (; next < count_; ++next) {
                const double ahead = (next + jitter_of(next)) / count_ * total - passed;
                if (ahead >= size) break;
                add(place_at(std::max(ahead / size, 0.0), next), body, samples);
            }
            passed += size;
        });
        return true;
    }

    bool sample_volume() {
        return spread(survey_.samples[Stuff::volumes], [&](const auto& visit) {
            std::int32_t winding = 0;
            for (std::size_t i = 0; i + 1 < rays_.crossings.size(); ++i) {
                const Rays::Crossing& from = rays_.crossings[i];
                winding += from.step;
                const double run = rays_.crossings[i + 1].x - from.x;
                // Shorter than this is the rounding between the two faces of a card.
                if (winding <= 0 || run < 1e-7) continue;
                visit(winding * run * solid_.bodies[from.body].share, from.body,
                      [&](double share, std::uint32_t /*number*/) {
                          return rays_.place_at(from, from.x + run * share);
                      });
            }
        });
    }

    bool sample_area(Role role) {
        return spread(survey_.samples[stuff_of(role)], [&](const auto& visit) {
            for (const ShellFace& face : shell_.faces) {
                if (face.role != role) continue;
                const std::array<Vector, 3> at = places_of(solid_, face);
                const double area = length(cross(at[1] - at[0], at[2] - at[0]));
                if (area == 0) continue;
                visit(area, face.body, [&](double share, std::uint32_t number) {
                    const Vector across = at[1] + (at[2] - at[1]) * fraction_of(number, 0.7548776662466927);
                    return at[0] + (across - at[0]) * std::sqrt(share);
                });
            }
        });
    }

    void add(const Vector& place, std::uint32_t body, Array<Sample>& samples) const {
        Sample sample{0, body, 0, {}};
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
    Rays rays_{solid_, Rays::Aim::through_each};
    std::uint32_t count_ = 0;
};

/// The nodes that are inside it, or else the sites on its surface.
bool sample_layer(const Subject& piece, std::uint32_t position, const Brick& brick, const Layer& layer,
                  bool on_surface, Array<Sample>& samples, const Allocator& allocator) {
    const DamageNodes& damage = piece.damage->of(brick.key, layer.body);
    bool ok = true;
    for (const LayerCell& cell : layer.cells.of(brick.cells)) {
        if (!on_surface && damage[cell.cell] >= 0 && brick.is_inside(layer, cell.cell))
            ok = ok && samples.append({position, layer.body, cell.cell, {}}, allocator);
    }
    for (std::uint32_t i = 0; on_surface && i < layer.sites.count; ++i) {
        const Site& site = brick.sites[layer.sites.first + i];
        double value = 0;
        for_each_node(site,
                      [&](std::uint16_t node, float weight) { value += weight * distance_of(damage[node]); });
        const auto along = [&](std::size_t axis) {
            return static_cast<std::uint16_t>(site.in_cell[axis] * 65535);
        };
        if (value > 0)
            ok = ok &&
                 samples.append({position, layer.body, site.cell, {along(0), along(1), along(2)}}, allocator);
    }
    return ok;
}

}  // namespace

bool scatter_samples(const SolidData& solid, Survey& survey, const JobSystem& jobs) noexcept {
    return Sampler(solid, survey).run(jobs);
}

bool survey_piece(const Subject& piece, Survey& survey, const Allocator& allocator) noexcept {
    if (!survey.keys.assign(piece.map.regions(), allocator)) return false;
    const auto sample = [&](Stuff stuff, bool on_surface) {
        survey.samples[stuff].clear();
        for (std::uint32_t position = 0; position < survey.keys.count(); ++position) {
            const Brick& brick = *piece.solid.bricks.find(survey.keys[position]);
            for (const Layer& layer : brick.layers) {
                if (layer.stuff == stuff && piece.has(layer.body) &&
                    !sample_layer(piece, position, brick, layer, on_surface, survey.samples[stuff],
                                  allocator))
                    return false;
            }
        }
        return true;
    };
    constexpr std::size_t enough = 16;
    return sample(Stuff::volumes, false) &&
           (survey.samples[Stuff::volumes].size() >= enough || sample(Stuff::volumes, true)) &&
           sample(Stuff::sheets, true);
}

}  // namespace mordant::detail
