// What the nodes of one brick are made of, in the bodies that span submeshes of different matter, as the
// walls of a kit do where they share their corners. Each node has the matter of the nearest face.
#pragma once

#include "src/solid/brick/brick.hpp"
#include "src/solid/work/scratch.hpp"

namespace mordant::detail {

class Crew;

struct MixedBody {
    std::uint32_t body;
    Stretch kinds;                         ///< The substances that it has here.
    std::uint32_t first_node = no_number;  ///< Unless there is only one.
};

struct Mixture {
    static std::optional<std::size_t> make(const SolidData& solid, std::uint32_t key, Lane& lane,
                                           Shelf& shelf) noexcept;

    std::size_t size = 0;      ///< In bytes, with its columns.
    Column<MixedBody> bodies;  ///< Those that are near, in ascending order.
    Column<std::uint32_t> kinds;
    Column<std::uint32_t> nodes;
};

struct MixtureLists {
    struct Candidate {
        std::uint32_t face;
        std::uint32_t substance;
        double distance;
    };

    explicit MixtureLists(ScratchSet& of) noexcept : set(of) {}

    ScratchSet& set;
    Scratch<Candidate> candidates{set};
    Scratch<MixedBody> bodies{set};
    Scratch<std::uint32_t> kinds{set};
    Scratch<std::uint32_t> nodes{set};
};

/// One body's substances in one brick, as positions among the solid's.
class NodeSubstances {
public:
    /// If the body is mixed, the brick has its mixture.
    NodeSubstances(const SolidData& solid, std::uint32_t key, std::uint32_t body) noexcept;

    std::span<const std::uint32_t> kinds() const noexcept { return kinds_; }
    std::uint32_t at(std::size_t node) const noexcept { return nodes_ != nullptr ? nodes_[node] : kinds_[0]; }

private:
    std::span<const std::uint32_t> kinds_;
    const std::uint32_t* nodes_ = nullptr;
};

/// Gives these bricks theirs, if any body is mixed. Returns false when there is no memory.
[[nodiscard]] bool mix_bricks(const SolidData& solid, std::span<const std::uint32_t> keys, Crew& crew,
                              const JobSystem& jobs) noexcept;

/// Those of a brick's nodes that matter to a body, or to its normals, as `nodes_within` gives them.
std::pair<Int3, Int3> nodes_near(const SolidData& solid, std::uint32_t key, std::uint32_t body) noexcept;

}  // namespace mordant::detail
