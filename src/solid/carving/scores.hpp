// A pattern's scores at a solid's nodes, and the threshold at which each share of its stuff is gone.
#pragma once

#include "mordant/carving.hpp"
#include "src/solid/mesher/field.hpp"

namespace mordant::detail {

/// Scores are kept in float32 as `(score - middle) / range`, so that a large bias costs no precision far from
/// the origin.
struct ScoreFrame {
    double middle = 0;
    double range = 1;
};

/// Fails if the pattern is bad, or overflows anywhere on the lattice.
Result<ScoreFrame> frame_scores(const SolidData& solid, const Pattern& pattern) noexcept;

class NodeScores {
public:
    /// What a progress does to a tile that has no damage.
    enum class Effect : std::uint8_t { nothing, some, all };

    bool is_ready() const noexcept { return is_ready_; }

    /// Returns false when there is no memory.
    [[nodiscard]] bool prepare(const SolidData& solid, const Pattern& pattern, const ScoreFrame& frame,
                               const CarvingOptions& options) noexcept;

    /// These two need `prepare` for a progress between 0 and 1.
    Effect effect(std::uint32_t tile, double progress) const noexcept;
    TileField field(std::uint32_t tile, double progress) const noexcept;

    std::size_t memory() const noexcept {
        return tiles_.size() * sizeof(TileScores) + rankings_[Stuff::volumes].quantiles.bytes() +
               rankings_[Stuff::sheets].quantiles.bytes();
    }

private:
    struct TileScores {
        std::array<float, simd::tile_nodes> nodes;
        float least;
        float most;

        void measure() noexcept {
            const auto [low, high] = std::ranges::minmax(nodes);
            least = low;
            most = high;
        }
    };

    /// Of one stuff.
    struct Ranking {
        Array<float> quantiles;  // Evenly spaced, from the lowest node to the highest. None without samples.
        float scale = 0;         // From a score to cells. 0 where the scores have no slope.

        bool has_ties() const noexcept;
        Level at(double progress) const noexcept;
    };

    double score_of(const Sample& sample, double& squared_slopes) const noexcept;
    void measure_slopes(const SolidData& solid) noexcept;
    std::pair<float, float> range() const noexcept;
    void delay_anchors(const SolidData& solid) noexcept;
    bool rank_samples(const SolidData& solid, Stuff stuff, const Allocator& allocator) noexcept;
    void break_ties(const SolidData& solid) noexcept;
    ByStuff<Level> levels(double progress) const noexcept;

    Buffer<TileScores> tiles_;
    ByStuff<Ranking> rankings_;
    bool is_ready_ = false;
};

}  // namespace mordant::detail
