// Where the bodies in one brick hold each other at rest, and where kept parts hold them.
#pragma once

#include "src/solid/brick/brick.hpp"
#include "src/solid/work/scratch.hpp"

namespace mordant::detail {

/// A place in a layer's material.
struct ContactEnd {
    static constexpr std::uint32_t held = no_number;

    std::uint32_t layer;
    /// The ends of the brick's ties come first. After those, each two are of one contact. Or it is `held`.
    std::uint32_t slot;
    Site site;
};

/// There is one for about each half cell of a surface that touches another body, or lies in it. Bodies that
/// have a node inside both need none there.
struct Contacts {
    /// The brick is cut, and the solid has its ties.
    static std::optional<std::size_t> make(const SolidData& solid, std::uint32_t key, Lane& lane,
                                           Shelf& shelf) noexcept;

    std::size_t size = 0;  ///< In bytes, with its column.
    Stretch ties;          ///< Among the solid's ends.
    std::uint32_t slot_count = 0;
    Column<ContactEnd> ends;  ///< By layer.
};

/// A face of another body, in a brick's own cells.
struct NearFace {
    Corners corners;
    Bounds box;
    Place normal;
    float level;
    std::uint32_t layer;
};

struct ContactLists {
    explicit ContactLists(ScratchSet& of) noexcept : set(of) {}

    ScratchSet& set;
    Scratch<NearFace> faces{set};
    Scratch<Bounds> groups{set};  ///< Round each few of those.
    Scratch<Place> places{set};   ///< Of a patch's sites.
    Scratch<Place> near_places{set};
    Scratch<ContactEnd> ends{set};
    Scratch<std::uint32_t> last_layers{set};  ///< By other layer: the last that met it. Then the kept parts'.
    Scratch<std::uint32_t> marks{set};  ///< For each of those, a bit for each half cell that has a contact.
};

}  // namespace mordant::detail
