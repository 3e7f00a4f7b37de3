// A pattern's scores at a solid's nodes, and the threshold at which each share of the volume is gone.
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

    bool is_ready() const noexcept { return !quantiles_.empty(); }

    /// Returns false when there is no memory.
    [[nodiscard]] bool prepare(const SolidData& solid, const Pattern& pattern, const ScoreFrame& frame,
                               const CarvingOptions& options) noexcept;

    /// These two need `prepare` for a progress between 0 and 1.
    Effect effect(std::uint32_t tile, double progress) const noexcept;
    TileField field(std::uint32_t tile, double progress) const noexcept;

    std::size_t memory() const noexcept { return tiles_.size() * sizeof(TileScores) + quantiles_.bytes(); }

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

    double score_of(const Sample& sample, double& squared_slopes) const noexcept;
    void measure_slope(const SolidData& solid) noexcept;
    std::pair<float, float> range() const noexcept;
    void delay_anchors(const SolidData& solid) noexcept;
    bool rank_samples(const SolidData& solid, const Allocator& allocator) noexcept;
    float threshold(double progress) const noexcept;

    Buffer<TileScores> tiles_;
    Array<float> quantiles_;  // Evenly spaced, from the lowest node to the highest.
    float scale_ = 0;         // From a score to cells. 0 where all are tied.
};

}  // namespace mordant::detail
