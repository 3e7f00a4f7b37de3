// The field in one brick. It is positive where material is left, and counts in cells.
#pragma once

#include "src/solid/brick/brick.hpp"
#include "src/solid/damage/damage.hpp"
#include "src/solid/support/pieces.hpp"
#include "src/solid/work/scratch.hpp"

namespace mordant::detail {

/// The score at which a field is 0, and the cells to a unit of score.
struct Level {
    float threshold = 0;
    float scale = 0;
};

/// All that the field is made of. With nothing given, it is the brick at rest.
struct BrickField {
    const float* scores = nullptr;
    float least_score = 0;
    ByStuff<Level> levels{};
    const BrickDamage* damage = nullptr;
    /// Unless null, each node's score is higher by the lateness of its matter, times `score_range`.
    const SolidData* late = nullptr;
    std::uint32_t key = 0;
    float score_range = 0;

    /// Unless null, the pieces of that field, of which those that are hidden are left out.
    const BrickPieces* pieces = nullptr;
    /// In a carving that has left another: the only bodies that it has, in ascending order.
    const Array<std::uint32_t>* bodies = nullptr;

    bool has_fallen() const noexcept { return bodies != nullptr; }
    bool has(std::uint32_t body) const noexcept {
        return bodies == nullptr || std::ranges::binary_search(*bodies, body);
    }

    /// Whether the field is `rim_band` or more throughout, with no piece hidden. The brick is then as at
    /// rest.
    bool is_quiet() const noexcept;

    void hide(const BrickPieces* own) noexcept {
        pieces = own != nullptr && own->hides_any() ? own : nullptr;
    }

    const std::int16_t* damage_of(std::uint32_t body) const noexcept {
        if (!has(body)) return gone_nodes.data();
        return damage == nullptr ? nullptr : damage->of(body).data();
    }

    /// Whether two bodies surely have the same field, but for their hidden pieces.
    bool is_shared(std::uint32_t body, std::uint32_t other) const noexcept;

    /// A body's own. They lie in `room`, unless they are those that all share.
    const float* scores_of(std::uint32_t body, std::span<float, simd::brick_nodes> room) const noexcept;

    void mix(Stuff stuff, std::uint32_t body, float* nodes) const noexcept {
        simd::mix_field(scores_of(body, std::span<float, simd::brick_nodes>{nodes, simd::brick_nodes}),
                        levels[stuff].threshold, levels[stuff].scale, damage_of(body), nodes);
    }

    /// Turns the field over at a body's hidden pieces. No tetrahedron has its material of two pieces, so this
    /// moves no face of those that stay.
    void leave_out_hidden(std::uint32_t body, float* nodes) const noexcept;
};

/// Some of a brick's cells.
class CellSet {
public:
    /// Those whose corners' signs are not `these`.
    void fill(const std::uint8_t* signs, std::uint8_t these) noexcept;

    /// True if it has any of the patch, and for a few more.
    bool meets(const Patch& patch) const noexcept {
        return (slabs_[patch.slabs[0]][patch.slabs[1]] & patch.columns) != 0;
    }

private:
    std::array<std::array<std::uint64_t, brick_cells>, brick_cells> slabs_;  // From one z to another.
};

/// One layer's field, at the nodes and at its sites.
class LayerField {
public:
    explicit LayerField(ScratchSet& set) noexcept : sites(set) {}

    /// Reads the layers of one brick and one field, in their order, but none of their sites. Returns false if
    /// there is no room.
    [[nodiscard]] bool read(const Brick& brick, const Layer& layer, const BrickField& field) noexcept;

    /// Returns the least and the most of them.
    std::pair<float, float> read_sites(const Brick& brick, const Stretch& some) noexcept {
        return simd::interpolate(nodes.data(), &brick.sites[some.first], some.count, &sites[some.first]);
    }

    /// The cells in which it is somewhere positive, somewhere not, and somewhere below `rim_band`.
    struct Cells {
        CellSet left, gone, near;
    };
    const Cells& cells() noexcept;

    alignas(64) std::array<float, simd::brick_nodes> nodes;
    /// The same, with the pieces that are left out still there. Normals come from this.
    alignas(64) std::array<float, simd::brick_nodes> whole;
    std::array<std::uint8_t, simd::brick_nodes> signs;  ///< Of each cell's corners.
    Scratch<float> sites;                               ///< Numbered as the brick's.

private:
    bool knows_cells_ = false;
    Cells cells_;
};

}  // namespace mordant::detail
