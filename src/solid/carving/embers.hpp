// The surface that one update took, and an even sample of it.
#pragma once

#include "mordant/update.hpp"
#include "src/solid/field.hpp"

namespace mordant::detail {

class Crew;
class Shelf;

/// A triangle of a fragment's fan, of which some was taken.
struct Sliver {
    std::uint32_t fragment;
    std::uint32_t last_corner;
    Float3 before;
    Float3 after;
    double end;  ///< Its area, and then that taken of all in its brick up to and including it.
};

/// The embers' share of a lane.
struct EmberLists {
    explicit EmberLists(ScratchSet& set) noexcept
        : earlier_field(set), slivers(set), fragments(set), first_sites(set) {}

    LayerField earlier_field;
    Scratch<Sliver> slivers;
    Scratch<std::uint32_t> fragments;
    Scratch<std::uint32_t> first_sites;  ///< By patch, or `no_number` for one that has lost nothing.
    simd::TakenColumns columns;
};

/// Those that return a bool return false when there is no memory.
class EmberList {
public:
    void clear() noexcept;

    /// Samples the surface of some bricks at which the first of `fields(key)` is positive and the second is
    /// not. `seed` keeps one update's points from lining up with the last's.
    using Fields = FunctionRef<std::array<BrickField, 2>(std::uint32_t key)>;
    [[nodiscard]] bool find(const SolidData& solid, std::span<const std::uint32_t> keys, Fields fields,
                            std::uint32_t most, std::uint64_t seed, Crew& crew, const JobSystem& jobs,
                            const Allocator& allocator) noexcept;

    Embers describe(const SolidData& solid) const noexcept;

private:
    struct Loss {
        const Brick* brick;
        std::size_t offset;  // On the shelf.
        double end;          // The area of all up to and including it, in square cells.
    };

    void add_ember(const SolidData& solid, Shelf& shelf, double along, double across) noexcept;

    Array<Loss> losses_;
    Array<Eigen::Vector3f> positions_;
    Array<VertexOrigin> origins_;
    Array<float> zeros_;
    Array<std::uint32_t> faces_;
};

}  // namespace mordant::detail
