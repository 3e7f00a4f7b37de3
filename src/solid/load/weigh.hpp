// Works out the load. A *structure* is the bays that hang together by their ports. Each that an edit has
// touched is solved afresh, so its load follows from the state alone.
#pragma once

#include "mordant/solid.hpp"
#include "src/solid/load/loads.hpp"
#include "src/solid/load/springs.hpp"

namespace mordant::detail {

struct Workshop;

struct WeighLists {
    /// A bay of the structure in hand, with its first of each in the lists.
    struct Member {
        std::uint32_t key;
        const Frame* frame = nullptr;
        Loads::Bay* bay = nullptr;
        std::uint32_t first_chunk = 0;
        std::uint32_t first_port = 0;
        std::uint32_t first_section = 0;
        std::array<std::uint32_t, 6> beside{};  ///< Among the members, where it has a port.
    };

    explicit WeighLists(const Allocator& allocator) noexcept : springs(allocator) {}

    Array<std::uint32_t> changed;
    Pool<std::uint32_t> positions;  ///< By key, of each bay that is reached, among its structure's.
    Array<std::uint32_t> keys;
    Array<Member> members;
    Array<Slip> slips;    ///< By port: of its far side against its own, at its centre.
    Array<Wrench> loads;  ///< By section: on the matter below it, about the bay's first node.
    Springs springs;
};

/// Gives the solid its loads at rest, if anchors hold any matter that can break.
Result<void> weigh_solid(SolidData& solid, const SolidOptions& options) noexcept;

/// Brings the workshop's pending loads up to the subject, in which these bricks have changed. Returns false
/// when there is no memory.
[[nodiscard]] bool weigh_again(const Subject& subject, std::span<const std::uint32_t> bricks,
                               Workshop& shop) noexcept;

/// In strains.cpp. Once the springs of the structure in hand are solved.
[[nodiscard]] bool find_strains(const Subject& subject, const Loads& loads, Workshop& shop) noexcept;

/// The port across from one on a side of its bay.
inline const Port* port_across(const Frame& other, const Port& port) noexcept {
    const Port* found = std::ranges::find_if(
        other.ports, [&](const Port& own) { return own.side == (port.side ^ 1U) && own.name == port.name; });
    return found == other.ports.end() ? nullptr : found;
}

/// From a bay's first node to that of the next on a side.
inline Int3 offset_beside(std::uint32_t on_side, std::int32_t cells) noexcept {
    Int3 offset{};
    offset[on_side / 2] = on_side % 2 == 0 ? -cells : cells;
    return offset;
}

}  // namespace mordant::detail
