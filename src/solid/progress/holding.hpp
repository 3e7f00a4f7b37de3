// Up to which threshold each sample is held up, so that progress can count what falls.
//
// The nodes of all members are the vertices of a graph, joined as support/pieces.hpp joins them. An edge
// lasts until the threshold passes its own level. In the spanning tree of the highest edges, the way from any
// vertex to the anchors is the one that lasts longest.
#pragma once

#include "src/solid/subject.hpp"

namespace mordant::detail {

/// Those that return a bool return false when there is no memory.
class Holding {
public:
    /// The survey's bricks have their contacts. Without anchors, all hangs on the sample that goes last.
    /// `score_range` is as a `BrickField` has it.
    Holding(const Subject& subject, const Survey& survey, std::span<BrickScores> scores, float score_range,
            bool heeds_anchors, const Allocator& allocator) noexcept
        : subject_(subject),
          survey_(survey),
          scores_(scores),
          score_range_(score_range),
          heeds_anchors_(heeds_anchors),
          allocator_(allocator) {}

    /// Lowers each sample's score to the threshold at which it falls, if that comes first.
    [[nodiscard]] bool measure(std::span<const Sample> samples, std::span<double> sample_scores) noexcept;

    /// After that. Raises the scores along the way from each large piece to the anchors, until the piece has
    /// become small, and returns whether there was any. `scale` is in cells to a unit of score.
    bool prop_large_pieces(float scale) noexcept;

private:
    struct Edge {
        std::uint32_t from;
        std::uint32_t to;
        float level;
    };
    struct Vertex {
        std::uint32_t parent = no_number;  // Toward the anchors.
        float level = 0;                   // Of the edge to there.
        float held_until = HUGE_VALF;
        float propped_until = -HUGE_VALF;
    };

    class BrickEdges;

    bool list_edges() noexcept;
    void link_bricks(std::uint32_t position) noexcept;
    std::uint32_t vertex_of(const Sample& sample) const noexcept;
    template <class OnJoin>
    void keep_forest(std::size_t first_edge, std::span<std::uint32_t> sets, const OnJoin& on_join) noexcept;
    void hang_tree() noexcept;
    void raise_round(std::uint32_t vertex, float level, float scale) noexcept;

    const Subject& subject_;
    const Survey& survey_;
    std::span<BrickScores> scores_;
    float score_range_;
    bool heeds_anchors_;
    const Allocator& allocator_;
    bool ok_ = true;
    Array<std::uint32_t>
        firsts_;  // The first vertex of each brick, and then of the samples. Vertex 0 is the anchors.
    Array<Edge> edges_;
    Array<Edge> tie_ends_;  // Each with its vertex and level.
    Array<std::uint32_t> sets_;
    Array<Vertex> vertices_;
    Array<std::pair<std::uint32_t, float>>
        large_;  // A vertex of each, and the threshold up to which it is large.
    Array<double> levels_;
    Array<std::uint32_t> order_;
    Array<simd::Keyed> scratch_;
    Array<Edge> kept_;
};

}  // namespace mordant::detail
