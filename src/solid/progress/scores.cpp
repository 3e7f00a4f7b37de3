#include "src/solid/progress/scores.hpp"

#include <tuple>

#include "src/base/parallel.hpp"
#include "src/pattern/scoring.hpp"
#include "src/solid/blocks.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/nodes.hpp"
#include "src/solid/progress/holding.hpp"
#include "src/solid/progress/reach.hpp"

namespace mordant::detail {
namespace {

constexpr std::size_t quantile_steps = 1024;

/// The field of a brick that is far from any rim, just above what no damage gives.
constexpr float out_of_reach = float{simd::undamaged + 1} / simd::damage_steps;

/// With a `reach`, the sources are measured by that.
void score_brick(const SolidData& solid, std::uint32_t key, Pattern pattern, const ScoreFrame& frame,
                 const MaterialReach* reach, std::span<float> out) {
    std::array<double, simd::brick_nodes> distances{};
    if (reach != nullptr) {
        distances = reach->of(key);
        pattern.sources = {};
    }
    const NodePlanes planes = planes_in_mesh(solid.lattice, key);
    simd::PointBlock nodes;
    std::array<double, simd::block_size> scores;
    const double per_score = 1 / frame.range;
    const double per_unit = reach != nullptr ? score_per_unit(pattern) : 0;
    for (std::size_t first = 0; first < simd::brick_nodes; first += simd::block_size) {
        load_nodes(planes, first, nodes);
        score_block(pattern, nodes, scores.data());
        for (std::size_t i = 0; i < nodes.count; ++i) {
            const double score = (scores[i] + distances[first + i] * per_unit - frame.middle) * per_score;
            out[first + i] = std::abs(score) < 1e30 ? static_cast<float>(score) : 1e30F;
        }
    }
}

}  // namespace

Result<ScoreFrame> frame_scores(const SolidData& solid, const Pattern& pattern) noexcept {
    if (auto ok = check(pattern); !ok) return pass(ok);
    simd::PointBlock points;
    points.count = simd::max_lanes;  // The corners of all the bricks' nodes, and then the middle.
    for (std::size_t i = 0; i < points.count; ++i) {
        Int3 corner{-1, -1, -1};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if ((i >> axis & 1U) != 0) corner[axis] = solid.lattice.cells[axis] + brick_cells;
        }
        const Float3 point = narrow(i < 8 ? solid.lattice.in_mesh(to_vector(corner)) : solid.centre());
        for (std::size_t axis = 0; axis < 3; ++axis) points.axes[axis][i] = point[axis];
    }
    std::array<double, simd::block_size> scores;
    const bool is_finite = score_block(pattern, points, scores.data());
    ScoreFrame frame{scores[8]};
    for (std::size_t i = 0; i < 8; ++i)
        frame.range = std::max(frame.range, std::abs(scores[i] - frame.middle));
    if (is_finite && std::isfinite(frame.range)) return frame;
    return fail(ErrorCode::overflow,
                "the scores overflow: the pattern's bias, noise_scale or spread is too large for this mesh");
}

bool NodeScores::prepare(const CarvingState& state, const Survey& survey, Crew& crew) noexcept {
    const SolidData& solid = state.data();
    const Allocator& allocator = state.allocator();
    const Pattern& pattern = state.pattern;
    solid_ = &solid;
    survey_ = &survey;
    if (survey.keys.empty()) return is_ready_ = true;
    MaterialReach reach(solid, allocator);
    const bool has_reach = state.through_material && !pattern.sources.empty();
    if (!allocate(bricks_, survey.keys.size(), allocator) ||
        (solid.most_lateness != 0 && !mix_bricks(solid, survey.keys, crew, state.jobs())) ||
        (has_reach && (!solid.bricks.make(solid, survey.keys, crew, state.jobs()) ||
                       !reach.measure(survey.keys, pattern.sources))))
        return false;
    const std::uint32_t tasks = std::clamp(survey.keys.count() / 4, 1U, max_tasks);
    run_tasks(state.jobs(), tasks, [&](std::uint32_t task) {
        for (std::size_t i = task; i < bricks_.size(); i += tasks) {
            score_brick(solid, survey.keys[i], pattern, state.frame, has_reach ? &reach : nullptr,
                        bricks_[i].nodes);
            bricks_[i].measure();
        }
    });
    const auto rank_all = [&] {
        const auto [least, most] = range();
        range_ = most - least;
        return std::ranges::all_of(all_stuff, [&](Stuff stuff) { return rank_samples(stuff, allocator); });
    };
    for (Ranking& ranking : rankings_) ranking.scale = 0;
    measure_slopes();
    delay_anchors(state);
    if (!rank_all()) return false;
    if (std::ranges::any_of(rankings_, &Ranking::has_ties)) {
        break_ties(state);
        if (!rank_all()) return false;
    }
    return is_ready_ = (!state.heeds_anchors() && !state.is_loose) || count_falls(state, crew);
}

/// Among the volumes, or the sheets where there are none.
bool NodeScores::count_falls(const CarvingState& state, Crew& crew) noexcept {
    const SolidData& solid = state.data();
    const Stuff stuff = rankings_[Stuff::volumes].scale != 0 ? Stuff::volumes : Stuff::sheets;
    if (rankings_[stuff].scale == 0) return true;
    if (!tie_bodies(solid, state.jobs()) || !solid.bricks.make(solid, survey_->keys, crew, state.jobs()) ||
        !solid.contacts.make(solid, survey_->keys, crew, state.jobs()))
        return false;
    const Damage undamaged(state.allocator());
    const Subject at_first = state.subject(state.extent ? state.extent->birth : undamaged);
    Holding holding(at_first, *survey_, bricks_, range_, state.heeds_anchors(), state.allocator());
    if (!rank_samples(stuff, state.allocator(), &holding)) return false;
    return !holding.prop_large_pieces(rankings_[stuff].scale) ||
           (rank_samples(stuff, state.allocator(), &holding) &&
            (stuff == Stuff::sheets || rank_samples(Stuff::sheets, state.allocator())));
}

/// A sample gets the score that its tetrahedron gives it, so the shares hold however coarse the cell is.
double NodeScores::score_of(const Sample& sample, double& squared_slopes) const noexcept {
    const auto& [brick, body, cell, at] = sample;
    const std::size_t tet = tet_of(at[0] >= at[1], at[1] >= at[2], at[0] >= at[2]);
    const TetNodes nodes = tet_nodes(cell, tet);
    double score = bricks_[brick].nodes[cell];
    for (std::size_t step = 0; step < 3; ++step) {
        const double slope =
            double{bricks_[brick].nodes[nodes[step + 1]]} - bricks_[brick].nodes[nodes[step]];
        score += slope * (at[tet_axes[tet][step]] * 0x1p-16);
        squared_slopes += slope * slope;
    }
    if (most_delay() == 0) return score;
    const NodeSubstances substances(*solid_, survey_->keys[brick], body);
    const std::array weights =
        tet_weights(to_array(Vector{1.0 * at[0], 1.0 * at[1], 1.0 * at[2]} * 0x1p-16), tet);
    for (std::size_t i = 0; i < 4; ++i)
        score += weights[i] * solid_->substances[substances.at(nodes[i])].lateness * range_;
    return score;
}

/// For the rankings that have none yet.
void NodeScores::measure_slopes() noexcept {
    for (const Stuff stuff : all_stuff) {
        if (rankings_[stuff].scale != 0) continue;
        double squared_slopes = 0;
        for (const Sample& sample : survey_->samples[stuff]) score_of(sample, squared_slopes);
        if (squared_slopes == 0) continue;
        const double scale = std::sqrt(static_cast<double>(survey_->samples[stuff].size()) / squared_slopes);
        rankings_[stuff].scale = static_cast<float>(std::clamp(scale, 1e-30, 1e30));
    }
}

std::pair<float, float> NodeScores::range() const noexcept {
    return {std::ranges::min_element(bricks_, {}, &BrickScores::least)->least,
            std::ranges::max_element(bricks_, {}, &BrickScores::most)->most};
}

/// Raises the scores at the anchors above all the others.
void NodeScores::delay_anchors(const CarvingState& state) noexcept {
    if (!state.heeds_anchors()) return;
    const auto [least, most] = range();
    const float step = (most - least) / 255;
    for (std::size_t brick = 0; brick < bricks_.size(); ++brick) {
        for (std::size_t node = 0; node < simd::brick_nodes; ++node)
            bricks_[brick].nodes[node] += step * static_cast<float>(survey_->lateness[brick][node]);
        bricks_[brick].measure();
    }
}

bool NodeScores::rank_samples(Stuff stuff, const Allocator& allocator, Holding* holding) noexcept {
    const Array<Sample>& samples = survey_->samples[stuff];
    Array<float>& quantiles = rankings_[stuff].quantiles;
    const std::size_t count = samples.size();
    if (count == 0) return true;
    Buffer<double> scores;
    Buffer<std::uint32_t> order;
    Buffer<simd::Keyed> scratch;
    if (!allocate(scores, count, allocator) || !allocate(order, count, allocator) ||
        !allocate(scratch, 2 * count, allocator) || !quantiles.assign(quantile_steps + 1, 0, allocator))
        return false;
    double unused = 0;
    for (std::size_t i = 0; i < count; ++i) scores[i] = score_of(samples[i], unused);
    if (holding != nullptr && !holding->measure(samples, scores)) return false;
    simd::sort_scores(scores, scratch.data(), order.data());
    for (std::size_t i = 1; i < quantile_steps; ++i)
        quantiles[i] = static_cast<float>(scores[order[i * count / quantile_steps]]);
    std::tie(quantiles[0], quantiles.back()) = range();
    quantiles.back() += most_delay();
    return true;
}

/// Whether nearly 1% of it lies closer together than the field can tell apart.
bool NodeScores::Ranking::has_ties() const noexcept {
    for (std::size_t i = 8; i < quantiles.size(); ++i) {
        if ((quantiles[i] - quantiles[i - 8]) * scale < 0x1p-15F) return true;
    }
    return false;
}

/// Tilts the scores, too little to matter beside a slope of their own, so that what is tied goes from the top
/// down. The tilt is skewed, so that no wall or floor is level with it.
void NodeScores::break_ties(const CarvingState& state) noexcept {
    const float scale = std::max(rankings_[Stuff::volumes].scale, rankings_[Stuff::sheets].scale);
    const Vector tilt = Vector{0.2361, -1, 0.1459} * (scale == 0 ? 1 : 1 / (256.0 * scale));
    const Vector middle = to_vector(state.data().lattice.cells) * 0.5;
    for (std::size_t brick = 0; brick < bricks_.size(); ++brick) {
        for_each_in_box({-1, -1, -1}, {brick_span, brick_span, brick_span}, [&](const Int3& at) {
            const Vector place = to_vector(plus(first_node_of(survey_->keys[brick]), at));
            bricks_[brick].nodes[node_number(at)] += static_cast<float>(dot(place - middle, tilt));
        });
        pad_nodes(bricks_[brick].nodes.data());
        bricks_[brick].measure();
    }
    measure_slopes();
    if (scale == 0) delay_anchors(state);
}

Level NodeScores::Ranking::at(double progress) const noexcept {
    const double place = progress * quantile_steps;
    const auto step = static_cast<std::size_t>(place);
    const double from = quantiles[step];
    return {static_cast<float>(from + (quantiles[step + 1] - from) * (place - static_cast<double>(step))),
            scale};
}

/// A stuff that the solid lacks goes with the other.
ByStuff<Level> NodeScores::levels(double progress) const noexcept {
    const Ranking& volumes = rankings_[Stuff::volumes];
    const Ranking& sheets = rankings_[Stuff::sheets];
    return {{(volumes.scale != 0 ? volumes : sheets).at(progress),
             (sheets.scale != 0 ? sheets : volumes).at(progress)}};
}

NodeScores::Effect NodeScores::effect(std::uint32_t key, double progress) const noexcept {
    if (progress == 1) return Effect::all;
    if (progress == 0 || std::ranges::max_element(rankings_, {}, &Ranking::scale)->scale == 0)
        return Effect::nothing;
    const std::uint32_t brick = survey_->position_of(key);
    if (brick == no_number) return Effect::nothing;
    const auto effect_at = [&](const Level& level) {
        if ((bricks_[brick].least - level.threshold) * level.scale >= out_of_reach) return Effect::nothing;
        return (bricks_[brick].most - (level.threshold - most_delay())) * level.scale < 0 ? Effect::all
                                                                                          : Effect::some;
    };
    const ByStuff<Level> both = levels(progress);
    const Effect on_volumes = effect_at(both[Stuff::volumes]);
    return on_volumes == effect_at(both[Stuff::sheets]) ? on_volumes : Effect::some;
}

bool NodeScores::differs(std::uint32_t key, double progress, double other) const noexcept {
    const Effect does = effect(key, other);
    return does == Effect::some || does != effect(key, progress);
}

BrickField NodeScores::field(std::uint32_t key, double progress) const noexcept {
    static constexpr std::array<float, simd::brick_nodes> zeros{};
    const Effect does = effect(key, progress);
    if (does == Effect::nothing) return {};
    if (does == Effect::all) return {zeros.data(), 0, {{Level{1, 1}, Level{1, 1}}}};
    const BrickScores& scores = bricks_[survey_->position_of(key)];
    return {scores.nodes.data(),
            scores.least,
            levels(progress),
            nullptr,
            most_delay() != 0 ? solid_ : nullptr,
            key,
            range_};
}

}  // namespace mordant::detail
