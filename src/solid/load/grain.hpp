// Where each body is within the cells of one brick, at rest. It needs only the faces, so a solid under load
// is not cut for it.
//
// A cell has 64 *probes*, one in each of its 4 × 4 × 4 cubelets, numbered with x fastest. They are staggered,
// so that a flat side sweeps over a few at a time.
#pragma once

#include "src/solid/brick/brick.hpp"
#include "src/solid/work/scratch.hpp"

namespace mordant::detail {

using Probes = std::uint64_t;

/// In 64ths of a cell.
constexpr Int3 probe_place(std::int32_t probe) noexcept {
    const std::int32_t y = probe / 4 % 4;
    const std::int32_t z = probe / 16;
    return {probe % 4 * 16 + probe / 4 * 7 % 16, 16 * y + 4 * z + 2, 16 * z + 4 * (3 - y) + 2};
}

constexpr Int3 cell_in_brick(std::uint32_t place) noexcept {
    const auto bits = static_cast<std::int32_t>(place);
    return {bits % brick_cells, bits / brick_cells % brick_cells, bits / (brick_cells * brick_cells)};
}

/// A cell that a body has any of, however little.
struct GrainCell {
    std::uint16_t place : 9;   ///< In the brick, with x fastest.
    std::uint16_t anchor : 7;  ///< One more than the probe that is nearest to what holds it, or 0.
};

/// What a body has of one substance.
struct GrainBody {
    std::uint32_t body;
    std::uint32_t substance;
    Stretch cells;
};

struct Grain {
    /// The brick has its mixture.
    static std::optional<std::size_t> make(const SolidData& solid, std::uint32_t key, Lane& lane,
                                           Shelf& shelf) noexcept;

    std::size_t size = 0;      ///< In bytes, with its columns.
    Column<GrainBody> bodies;  ///< The strongest first.
    Column<GrainCell> cells;
    Column<Probes> inside;  ///< By cell.
};

struct GrainLists {
    explicit GrainLists(ScratchSet& of) noexcept : set(of) {}

    ScratchSet& set;
    Scratch<std::uint64_t> faces{set};  ///< Each after its body.
    Scratch<GrainBody> bodies{set};
    Scratch<GrainCell> cells{set};
    Scratch<Probes> inside{set};
};

}  // namespace mordant::detail
