// Gathers a tile's triangles in any order, and writes them as a block.
#pragma once

#include "src/solid/face_frame.hpp"
#include "src/solid/mesher/chart.hpp"
#include "src/solid/mesher/tile_block.hpp"
#include "src/solid/work/shelf.hpp"

namespace mordant::detail {

inline std::uint32_t caps_submesh(const SolidData& solid, std::uint32_t swatch) noexcept {
    return solid.frames.count() + solid.substances[solid.swatches.values()[swatch].substance].inside;
}

/// The position of what a body has of a submesh among the solid's swatches.
std::uint32_t swatch_of(const SolidData& solid, std::uint32_t body, std::uint32_t submesh) noexcept;

/// Those that return a bool return false if there is no room.
class TileWriter {
public:
    struct Vertex {
        Float3 position;
        float rim_distance;
        VertexOrigin origin;
        Float3 normal{};  ///< These two are of a cap.
        CapPoint cap{};
    };

    explicit TileWriter(ScratchSet& set) noexcept
        : vertices(set),
          marks(set),
          set_(set),
          faces_(set),
          rows_(set),
          table_(set),
          uses_(set),
          picked_(set),
          runs_(set) {}

    Scratch<Vertex> vertices;
    Scratch<PatchMark> marks;

    void start(bool has_fallen) noexcept {
        clear_all(vertices, marks, faces_, rows_);
        has_fallen_ = has_fallen;
    }

    bool is_drawn_as_cap(Role role) const noexcept {
        return role == Role::fill || (has_fallen_ && role == Role::skin);
    }

    /// Counter-clockwise. A vertex is of caps or of outer faces, and never of both.
    [[nodiscard]] bool add(const Triangle& face, std::uint32_t owner, std::uint32_t drawn_as,
                           bool encloses) noexcept {
        const std::uint64_t run = vertex_key(drawn_as, owner);
        const bool goes_on = !rows_.empty() && rows_.back().run == run && rows_.back().encloses == encloses;
        if (!goes_on && !rows_.append({run, encloses, {faces_.size()}})) return false;
        ++rows_.back().faces.count;
        return faces_.append(face);
    }

    /// All of a chart's triangles, which lie on a face. A fill's are flat caps, as is a face's back.
    [[nodiscard]] bool add(const SolidData& solid, std::uint32_t face, const Chart& chart,
                           bool is_back = false) noexcept;

    /// Leaves the block on the shelf, and returns where. It fills in the counts of `head`.
    std::optional<std::size_t> write(const SolidData& solid, TileBlock head, Shelf& shelf) noexcept;

private:
    /// Faces of one run that were added one after another.
    struct Row {
        std::uint64_t run;  // What it is drawn as, and its owner.
        bool encloses;
        Stretch faces;
    };

    struct Use {
        std::uint32_t same;  // The first vertex that is equal to it.
        std::uint32_t number;
    };

    bool find_equal_vertices() noexcept;
    std::uint32_t number_in(TileRun& run, std::uint32_t vertex) noexcept;
    bool number_vertices(TileBlock& head) noexcept;

    const ScratchSet& set_;
    bool has_fallen_ = false;
    Scratch<Triangle> faces_;
    Scratch<Row> rows_;
    Scratch<std::uint32_t> table_;
    Scratch<Use> uses_;
    Scratch<std::uint32_t> picked_;  // The vertices, in the block's order.
    Scratch<TileRun> runs_;
};

}  // namespace mordant::detail
