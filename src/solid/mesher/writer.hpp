// Gathers a tile's triangles in any order, and writes them as a block.
#pragma once

#include "src/base/number_table.hpp"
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
          numbers_(set),
          runs_(set) {}

    Scratch<Vertex> vertices;
    Scratch<PatchMark> marks;

    void start(bool has_fallen) noexcept {
        clear_all(vertices, marks, faces_, rows_, table_);
        outer_count_ = 0;
        has_fallen_ = has_fallen;
    }

    bool is_drawn_as_cap(Role role) const noexcept {
        return role == Role::fill || (has_fallen_ && role == Role::skin);
    }

    /// The faces from now on are of this run, and so are the vertices from `first_vertex` on, or else those
    /// that are added.
    [[nodiscard]] bool start_row(std::uint32_t owner, std::uint32_t drawn_as, bool encloses,
                                 std::optional<std::uint32_t> first_vertex = {}) noexcept {
        const std::uint64_t run = vertex_key(drawn_as, owner);
        return (!rows_.empty() && rows_.back().run == run && rows_.back().encloses == encloses) ||
               rows_.append({run, encloses, {faces_.size()}, {first_vertex.value_or(vertices.size())}});
    }

    /// Whether there is room for so many more outer vertices and faces.
    [[nodiscard]] bool fits(std::uint32_t more_vertices, std::uint32_t more_faces) noexcept {
        return vertices.fits(more_vertices) && faces_.fits(more_faces) &&
               (2 * (std::uint64_t{outer_count_} + more_vertices) <= table_.size() ||
                grow_table(more_vertices));
    }

    /// Each face brings its own, so those on a source edge come twice or more. It calls `position()` only for
    /// a new one.
    template <class Position>
    std::uint32_t outer_vertex(const VertexOrigin& origin, float rim_distance,
                               const Position& position) noexcept {
        const std::uint64_t hash =
            vertex_key(origin.parents[0] + 31 * origin.submesh,
                       std::bit_cast<std::uint32_t>(origin.weights[1]) + origin.parents[1]);
        auto slot = static_cast<std::uint32_t>(scramble(hash) >> 32U) & (table_.size() - 1);
        for (; table_[slot] != no_number; slot = (slot + 1) & (table_.size() - 1)) {
            const Vertex& other = vertices[table_[slot]];
            const auto differs = [&](std::size_t i) {
                return (other.origin.parents[i] ^ origin.parents[i]) |
                       (std::bit_cast<std::uint32_t>(other.origin.weights[i]) ^
                        std::bit_cast<std::uint32_t>(origin.weights[i]));
            };
            if ((differs(0) | differs(1) | differs(2) | (other.origin.submesh ^ origin.submesh)) == 0 &&
                other.rim_distance == rim_distance)
                return table_[slot];
        }
        ++outer_count_;
        vertices.resize(vertices.size() + std::size_t{1});
        Vertex& vertex = vertices.back();
        vertex.position = position();
        vertex.rim_distance = rim_distance;
        vertex.origin = origin;
        return table_[slot] = vertices.size() - 1;
    }

    /// Counter-clockwise, with vertices of its own run. One that has lost its area is dropped.
    void add(const Triangle& face) noexcept {
        faces_.add_if(face, every(face[0] != face[1], face[1] != face[2], face[2] != face[0]));
    }

    /// All of a chart's triangles, which lie on a face. A fill's are flat caps, as is a face's back.
    [[nodiscard]] bool add(const SolidData& solid, std::uint32_t face, const Chart& chart,
                           bool is_back = false) noexcept;

    /// Leaves the block on the shelf, and returns where. It fills in the counts of `head`.
    std::optional<std::size_t> write(const SolidData& solid, TileBlock head, Shelf& shelf) noexcept;

private:
    /// Faces and vertices of one run that were added one after another.
    struct Row {
        std::uint64_t run;  // What it is drawn as, and its owner.
        bool encloses;
        Stretch faces;
        Stretch vertices;
    };

    bool grow_table(std::uint32_t more) noexcept;
    bool list_runs(TileBlock& head) noexcept;

    const ScratchSet& set_;
    bool has_fallen_ = false;
    Scratch<Triangle> faces_;
    Scratch<Row> rows_;
    Scratch<std::uint32_t> table_;
    std::uint32_t outer_count_ = 0;   // In that table.
    Scratch<std::uint32_t> numbers_;  // Of the chart's points, or of the vertices in the block.
    Scratch<TileRun> runs_;
};

}  // namespace mordant::detail
