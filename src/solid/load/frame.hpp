// One bay as a structure. Places are in cells from its first node.
//
//   chunk    cells that hang together, and move as one. A narrow neck divides one in two
//   port     where a chunk meets the next bay, the ground or across a neck: a bed of springs
//   slice    the cells of one layer that hang together within it
//   section  where a plane of the lattice cuts off a *free body*: all that hangs together on one side of it
//   lip      what a slice has of a port
//
// Once the springs are solved, the lips and the weight of a free body say what its section must carry. So
// necks are found to the cell, however large the bay.
#pragma once

#include "src/solid/load/cells.hpp"

namespace mordant::detail {

struct Weight {
    float mass = 0;
    Float3 centre{};

    Wrench pull(const Vector& down) const noexcept { return Wrench::at(widen(centre), down * mass); }
};

struct Port {
    static constexpr std::uint32_t ground = 6;
    static constexpr std::uint32_t neck = 7;

    Spot spot;
    std::uint32_t chunk;
    std::uint32_t side;  ///< Of the bay, or one of those two.
    /// On a side, a number that the next bay has for it too. At a neck, the other chunk.
    std::uint32_t name;
};

struct Lip {
    Spot spot;
    std::uint32_t port;
    /// The innermost free bodies that have it: one below a plane, and one above. Either may be none.
    std::array<std::uint32_t, 2> sections;
};

struct Section {
    Spot spot;
    CellBox box;
    Weight weight;                    ///< Of its free body.
    std::uint32_t outer = no_number;  ///< The free body that holds its own, which comes later.
    std::uint32_t chunk = 0;          ///< One that its free body hangs together with.
    std::uint8_t axis = 0;
    std::uint8_t behind = 0;  ///< The planes before it that it stands for, which are much like it.
    bool is_above = false;    ///< Its free body.
    bool is_checked = false;
    bool is_open = false;  ///< It goes on in the next bay, or along the ground.
    bool is_thinner_above = false;

    std::int32_t plane() const noexcept { return box.low[axis]; }
    /// The square cells that its box covers.
    std::int32_t footprint() const noexcept {
        const Int3 size = minus(box.high, box.low);
        return size[(axis + 1U) % 3] * size[(axis + 2U) % 3];
    }
    /// The lowest and the highest plane that it stands for.
    std::pair<std::int32_t, std::int32_t> planes() const noexcept {
        return {plane() - (is_above ? 0 : behind), plane() + (is_above ? behind : 0)};
    }
};

struct Frame {
    std::size_t size = 0;            ///< In bytes, with its columns.
    std::uint32_t sides = 0;         ///< A bit for each that has a port.
    std::array<Stretch, 3> below{};  ///< For each axis: the sections within it whose bodies lie below.
    /// The weight of one that lies beyond a neck is also in that of the chunk which it was part of.
    Column<Weight> chunks;
    Column<Port> ports;
    Column<Lip> lips;
    Column<Section> sections;
};

struct FrameLists {
    /// A cell's share of a port.
    struct Touch {
        Joint joint;
        std::uint32_t cell;
        std::uint32_t port;
    };
    /// Sums for a section, or for what joins two slices.
    struct Cross {
        SpotSums sums;
        CellBox box;
        double flare = 0;  ///< How much more area there is above it than below.
        std::uint32_t links = 0;
        bool can_break = false;
        bool is_open = false;
        bool is_on_ground = false;
    };
    struct Link {
        Cross cross;
        std::array<std::uint32_t, 2> slices;  ///< The lower and the upper.
        std::array<std::uint32_t, 2> next;    ///< Among those of each.
    };
    struct Slice {
        std::uint32_t cell;
        double mass = 0;
        Vector first{};
        std::array<std::uint32_t, 2> links{no_number, no_number};  ///< The first upward, and downward.
        std::array<std::uint32_t, 2> sections{no_number, no_number};
        std::uint32_t port = no_number;  ///< The latest, and its lip.
        std::uint32_t lip = no_number;
    };
    struct FreeBody {
        Cross cross;
        double mass = 0;
        Vector first;
        std::uint32_t twin = no_number;  ///< The body on the other side of its section, if that is one.
        std::uint32_t inners = 0;        ///< Those that it holds directly.
        float widest = 0;                ///< Since the last section that is kept.
        std::uint32_t kept = no_number;  ///< The first that is, of itself and those that hold it.
    };
    struct LipSums {
        SpotSums sums;
        std::uint32_t port;
        std::array<std::uint32_t, 2> sections;
    };

    explicit FrameLists(ScratchSet& of) noexcept : set(of) {}

    ScratchSet& set;
    BayCells cells{set};
    Scratch<std::uint32_t> labels{set};    ///< By cell.
    Scratch<std::uint32_t> chunk_of{set};  ///< Likewise.
    Scratch<Touch> touches{set};           ///< By port.
    Scratch<std::uint32_t> listed{set};
    Scratch<std::uint64_t> order{set};

    // Of the axis in hand.
    Scratch<Slice> slices{set};
    Scratch<Link> links{set};
    Scratch<std::uint32_t> sets{set};
    Scratch<std::uint32_t> root_sections{set};  ///< By slice.
    Scratch<LipSums> lip_sums{set};

    Scratch<FreeBody> bodies{set};  ///< By section, as are the next two.
    Scratch<double> port_areas{set};
    Scratch<bool> is_within{set};

    Scratch<Weight> chunks{set};
    Scratch<Port> ports{set};
    Scratch<Lip> lips{set};
    Scratch<Section> sections{set};
};

/// Leaves it on the shelf, and returns where. Nothing, if there was no room.
std::optional<std::size_t> frame_bay(const Subject& subject, std::uint32_t key, std::int32_t side, Lane& lane,
                                     Shelf& shelf) noexcept;

// Its stages, in their order. They return false if there is no room.

/// In ports.cpp. Lists the ports, but for their chunks, with a section for each that is on a side.
bool find_ports(FrameLists& lists, std::int32_t side) noexcept;
/// In sections.cpp. Adds the sections across an axis, and their lips. The first axis also finds the chunks.
bool find_sections(FrameLists& lists, std::int32_t side, std::size_t axis, Stretch& below) noexcept;

/// What a cell and the next add to a section.
inline void add_joint(const BayCell& lower, const BayCell& upper, const Joint& joint,
                      FrameLists::Cross& cross) noexcept {
    cross.sums.add(joint.area, joint.centre, joint.spread);
    cross.box.include(upper.at, plus(lower.at, {1, 1, 1}));
    cross.flare += upper.area - lower.area;
    cross.can_break = cross.can_break || lower.can_break || upper.can_break;
    cross.is_open = cross.is_open || (lower.ports & upper.ports) != 0;
    cross.is_on_ground = cross.is_on_ground || (lower.is_firm && upper.is_firm);
}

/// The ground takes whatever passes along it, so no section is checked that reaches it.
inline void describe_section(const FrameLists::Cross& cross, Section& section) noexcept {
    section.spot = cross.sums.spot();
    section.is_checked = cross.can_break && !cross.is_on_ground;
    section.is_open = cross.is_open;
    section.is_thinner_above = cross.flare < 0;
    if (cross.sums.amount > 0) section.box = cross.box;
}

}  // namespace mordant::detail
