// A pattern's scores at a solid's nodes, and the threshold at which each share of its stuff is gone.
#pragma once

#include "mordant/carving.hpp"
#include "src/solid/field.hpp"
#include "src/solid/progress/survey.hpp"

namespace mordant::detail {

struct CarvingState;
class Holding;

/// Scores are kept in float32 as `(score - middle) / range`, so that a large bias costs no precision far from
/// the origin.
struct ScoreFrame {
    double middle = 0;
    double range = 1;
};

/// Fails if the pattern is bad, or overflows anywhere on the lattice.
Result<ScoreFrame> frame_scores(const SolidData& solid, const Pattern& pattern) noexcept;

struct BrickScores {
    std::array<float, simd::brick_nodes> nodes;
    float least;
    float most;

    void measure() noexcept {
        const auto [low, high] = std::ranges::minmax(nodes);
        least = low;
        most = high;
    }
};

class NodeScores {
public:
    bool is_ready() const noexcept { return is_ready_; }

    /// Returns false when there is no memory.
    [[nodiscard]] bool prepare(const CarvingState& state, const Survey& survey, Crew& crew) noexcept;

    /// These two need `prepare` for a progress between 0 and 1.
    bool differs(std::uint32_t key, double progress, double other) const noexcept;
    BrickField field(std::uint32_t key, double progress) const noexcept;

private:
    /// What a progress does to a brick that has no damage.
    enum class Effect : std::uint8_t { nothing, some, all };

    /// Of one stuff.
    struct Ranking {
        Array<float> quantiles;  // Evenly spaced, from the lowest node to the highest. None without samples.
        float scale = 0;         // From a score to cells. 0 where the scores have no slope.

        bool has_ties() const noexcept;
        Level at(double progress) const noexcept;
    };

    float most_delay() const noexcept { return solid_->most_lateness * range_; }
    double score_of(const Sample& sample, double& squared_slopes) const noexcept;
    void measure_slopes() noexcept;
    std::pair<float, float> range() const noexcept;
    void delay_anchors(const CarvingState& state) noexcept;
    bool rank_samples(Stuff stuff, const Allocator& allocator, Holding* holding = nullptr) noexcept;
    bool count_falls(const CarvingState& state, Crew& crew) noexcept;
    void break_ties(const CarvingState& state) noexcept;
    ByStuff<Level> levels(double progress) const noexcept;
    Effect effect(std::uint32_t key, double progress) const noexcept;

    const SolidData* solid_ = nullptr;
    const Survey* survey_ = nullptr;
    float range_ = 0;             // Of the scores, once they are final. A body's lateness is in these.
    Buffer<BrickScores> bricks_;  // In the order of its keys.
    ByStuff<Ranking> rankings_;
    bool is_ready_ = false;
};

}  // namespace mordant::detail
