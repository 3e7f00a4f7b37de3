#include "src/solid/mesher/writer.hpp"

#include <bit>
#include <tuple>

#include "src/base/heap_sort.hpp"

namespace mordant::detail {

/// A fill may have a corner in a submesh of which its body has no face.
std::uint32_t swatch_of(const SolidData& solid, std::uint32_t body, std::uint32_t submesh) noexcept {
    const Swatch* swatch = solid.swatches.find(vertex_key(body, submesh));
    if (swatch == nullptr)
        swatch = solid.swatches.find(
            vertex_key(body, solid.shell.submesh(solid.shell.faces[solid.parts[body].first_face])));
    return swatch == nullptr ? 0 : static_cast<std::uint32_t>(swatch - solid.swatches.values().data());
}

bool TileWriter::add(const SolidData& solid, std::uint32_t face, const Chart& chart, bool is_back) noexcept {
    const Shell& shell = solid.shell;
    const ShellFace& of = shell.faces[face];
    const FaceFrame frame(shell, face);
    const bool is_cap = is_back || is_drawn_as_cap(of.role);
    const Float3 normal = is_cap ? narrow(shell.normal(of) * (is_back ? -1 : 1)) : Float3{};
    const auto cell = static_cast<float>(is_cap ? 0 : solid.lattice.cell);
    const std::uint32_t first = vertices.size();
    if (!vertices.fits(chart.points.size())) return false;
    for (const auto& [at, weights, glow] : chart.points)
        vertices.add({frame.position(weights), (is_kept(of.role) ? rim_band : glow) * cell,
                      frame.origin(weights), normal});
    const std::uint32_t owner = shell.submesh(of);
    const std::uint32_t look = is_cap ? 8 * swatch_of(solid, of.body, owner) + side_facing(widen(normal)) : 0;
    for (std::uint32_t i = first; is_cap && i < vertices.size(); ++i)
        vertices[i].cap.map(solid.lattice, vertices[i].position, look);
    return std::ranges::all_of(chart.triangles, [&](const Triangle& own) {
        return add({first + own[0], first + own[is_back ? 2 : 1], first + own[is_back ? 1 : 2]}, owner,
                   is_cap ? caps_submesh(solid, look / 8) : owner, of.encloses);
    });
}

/// Each face brings its own, so those on a source edge come twice or more.
bool TileWriter::find_equal_vertices() noexcept {
    const std::uint32_t size = std::bit_ceil(2 * vertices.size() + 1);
    if (!table_.assign(size, no_number) || !uses_.assign(vertices.size(), {})) return false;
    for (std::uint32_t number = 0; number < vertices.size(); ++number) {
        const Vertex& vertex = vertices[number];
        uses_[number] = {number, no_number};
        if (vertex.origin.weights[2] != 0 || vertex.normal != Float3{}) continue;
        const std::uint64_t hash =
            vertex_key(vertex.origin.parents[0], std::bit_cast<std::uint32_t>(vertex.origin.weights[0])) +
            vertex.origin.submesh;
        auto slot = static_cast<std::uint32_t>(scramble(hash) >> 32U) & (size - 1);
        const auto is_equal = [&](const Vertex& other) {
            return other.origin.parents == vertex.origin.parents &&
                   other.origin.weights == vertex.origin.weights &&
                   other.origin.submesh == vertex.origin.submesh &&
                   other.rim_distance == vertex.rim_distance && other.position == vertex.position &&
                   other.normal == vertex.normal;
        };
        while (table_[slot] != no_number && !is_equal(vertices[table_[slot]])) slot = (slot + 1) & (size - 1);
        if (table_[slot] == no_number) table_[slot] = number;
        uses_[number].same = table_[slot];
    }
    return true;
}

std::uint32_t TileWriter::number_in(TileRun& run, std::uint32_t vertex) noexcept {
    std::uint32_t& number = uses_[vertex].number;
    if (number == no_number || number < run.vertices.first) {
        number = picked_.add(vertex);
        ++run.vertices.count;
    }
    return number;
}

/// Each run gets its own, in the order of their first use. A face that has lost its area there is dropped.
bool TileWriter::number_vertices(TileBlock& head) noexcept {
    clear_all(picked_, runs_);
    if (!picked_.fits(std::size_t{3} * faces_.size()) || !runs_.fits(rows_.size())) return false;
    heap_sort(rows_, [](const Row& row) { return std::tuple{row.run, !row.encloses, row.faces.first}; });
    std::uint64_t name = UINT64_MAX;
    for (const Row& row : rows_) {
        for (Triangle& face : row.faces.of(faces_)) {
            for (std::uint32_t& vertex : face) vertex = uses_[vertex].same;
            if (repeats_a_knot(face)) {
                face[0] = no_number;
                continue;
            }
            if (std::exchange(name, row.run) != row.run) {
                const auto drawn_as = static_cast<std::uint32_t>(row.run >> 32U);
                head.draw_count += runs_.empty() || runs_.back().drawn_as != drawn_as ? 1U : 0U;
                runs_.add(
                    {static_cast<std::uint32_t>(row.run), drawn_as, {picked_.size()}, {head.index_count}});
            }
            TileRun& run = runs_.back();
            for (std::uint32_t& vertex : face) vertex = number_in(run, vertex);
            run.indices.count += 3;
            run.enclosing += row.encloses ? 3 : 0;
            head.index_count += 3;
        }
    }
    for (const TileRun& run : runs_) head.cap_count += run.drawn_as != run.owner ? run.vertices.count : 0;
    head.vertex_count = picked_.size();
    head.run_count = runs_.size();
    return true;
}

std::optional<std::size_t> TileWriter::write(const SolidData& solid, TileBlock head, Shelf& shelf) noexcept {
    head.mark_count = marks.size();
    if (!find_equal_vertices() || !number_vertices(head)) return {};
    const std::optional<std::size_t> offset = shelf.take(head.size(), set_);
    if (!offset) return {};

    const TileColumns block(shelf.at(*offset), head);
    const std::uint32_t first_cap = head.vertex_count - head.cap_count;
    for (std::uint32_t i = 0; i < head.vertex_count; ++i) {
        const Vertex& vertex = vertices[picked_[i]];
        block.positions[i] = vertex.position;
        block.rim_distances[i] = vertex.rim_distance;
        block.origins[i] = vertex.origin;
        if (i < first_cap) continue;
        block.cap_normals[i - first_cap] = vertex.normal;
        block.caps[i - first_cap] = vertex.cap;
    }
    const bool turns = solid.winding == Winding::clockwise;
    std::uint32_t* index = block.indices.data();
    for (const Row& row : rows_) {
        for (const Triangle& face : row.faces.of(faces_)) {
            if (face[0] == no_number) continue;
            for (const std::uint32_t vertex : {face[0], face[turns ? 2 : 1], face[turns ? 1 : 2]})
                *index++ = vertex;
        }
    }
    std::uint32_t draws = 0;
    for (const TileRun& run : runs_) {
        if (draws == 0 || block.draws[draws - 1].submesh != run.drawn_as)
            block.draws[draws++] = {run.indices.first, 0, run.drawn_as, 0};
        block.draws[draws - 1].index_count += run.indices.count;
    }
    std::ranges::copy(runs_, block.runs.begin());
    std::ranges::copy(marks, block.marks.begin());
    block.measure_bounds();
    return offset;
}

}  // namespace mordant::detail
