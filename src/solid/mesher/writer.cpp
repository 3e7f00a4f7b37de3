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
    const std::uint32_t owner = shell.submesh(of);
    const std::uint32_t swatch = is_cap ? swatch_of(solid, of.body, owner) : 0;
    if (!start_row(owner, is_cap ? caps_submesh(solid, swatch) : owner, of.encloses) ||
        !fits(chart.points.size(), chart.triangles.size()) ||
        !numbers_.assign(chart.points.size(), no_number))
        return false;
    for (const auto& [a, b, c] : chart.triangles) numbers_[a] = numbers_[b] = numbers_[c] = 0;
    const Float3 normal = is_cap ? narrow(shell.normal(of) * (is_back ? -1 : 1)) : Float3{};
    const auto cell = static_cast<float>(solid.lattice.cell);
    for (std::uint32_t i = 0; i < chart.points.size(); ++i) {
        const Chart::Point& point = chart.points[i];
        if (numbers_[i] == no_number) continue;
        const auto position = [&] { return frame.position(point.weights); };
        if (is_cap) {
            numbers_[i] = vertices.add({position(), 0, frame.origin(point.weights), normal});
            vertices.back().cap.map(solid.lattice, vertices.back().position,
                                    8 * swatch + side_facing(widen(normal)));
        } else {
            numbers_[i] = outer_vertex(frame.origin(point.weights),
                                       (is_kept(of.role) ? rim_band : point.glow) * cell, position);
        }
    }
    for (const Triangle& own : chart.triangles)
        add({numbers_[own[0]], numbers_[own[is_back ? 2 : 1]], numbers_[own[is_back ? 1 : 2]]});
    return true;
}

/// It forgets what it had, which costs a few vertices in a large tile.
bool TileWriter::grow_table(std::uint32_t more) noexcept {
    outer_count_ = 0;
    return table_.assign(
        std::bit_ceil(std::max({std::size_t{1024}, std::size_t{4} * more, std::size_t{4} * table_.size()})),
        no_number);
}

/// It leaves the rows in the block's order, without those of a run that has no faces.
bool TileWriter::list_runs(TileBlock& head) noexcept {
    runs_.clear();
    if (!runs_.fits(rows_.size())) return false;
    for (Row& row : rows_) {
        const bool is_last = &row == &rows_.back();
        row.faces.count = (is_last ? faces_.size() : (&row)[1].faces.first) - row.faces.first;
        row.vertices.count = (is_last ? vertices.size() : (&row)[1].vertices.first) - row.vertices.first;
    }
    heap_sort(rows_, [](const Row& row) {
        return std::tuple{row.run, !row.encloses, row.faces.first, row.vertices.first};
    });
    std::uint32_t kept = 0;
    for (std::uint32_t first = 0, end = 0; first < rows_.size(); first = end) {
        const std::uint64_t name = rows_[first].run;
        TileRun run{static_cast<std::uint32_t>(name),
                    static_cast<std::uint32_t>(name >> 32U),
                    {head.vertex_count},
                    {head.index_count}};
        for (; end < rows_.size() && rows_[end].run == name; ++end) {
            run.vertices.count += rows_[end].vertices.count;
            run.indices.count += 3 * rows_[end].faces.count;
            run.enclosing += rows_[end].encloses ? 3 * rows_[end].faces.count : 0;
        }
        if (run.indices.count == 0) continue;
        while (first < end) rows_[kept++] = rows_[first++];
        head.draw_count += runs_.empty() || runs_.back().drawn_as != run.drawn_as ? 1U : 0U;
        head.vertex_count += run.vertices.count;
        head.cap_count += run.drawn_as != run.owner ? run.vertices.count : 0;
        head.index_count += run.indices.count;
        runs_.add(run);
    }
    rows_.resize(kept);
    head.run_count = runs_.size();
    return true;
}

std::optional<std::size_t> TileWriter::write(const SolidData& solid, TileBlock head, Shelf& shelf) noexcept {
    head.mark_count = marks.size();
    numbers_.clear();
    if (!list_runs(head) || !numbers_.fits(vertices.size())) return {};
    numbers_.resize(vertices.size());
    const std::optional<std::size_t> offset = shelf.take(head.size(), set_);
    if (!offset) return {};
    const TileColumns block(shelf.at(*offset), head);
    const std::uint32_t first_cap = head.vertex_count - head.cap_count;
    std::uint32_t next = 0;
    for (const Row& row : rows_) {
        for (std::uint32_t i = row.vertices.first; i < row.vertices.end(); ++i, ++next) {
            const Vertex& vertex = vertices[i];
            numbers_[i] = next;
            block.positions[next] = vertex.position;
            block.rim_distances[next] = vertex.rim_distance;
            block.origins[next] = vertex.origin;
            if (next < first_cap) continue;
            block.cap_normals[next - first_cap] = vertex.normal;
            block.caps[next - first_cap] = vertex.cap;
        }
    }
    const std::size_t second = solid.winding == Winding::clockwise ? 2 : 1;
    const std::uint32_t* numbers = numbers_.data();
    std::uint32_t* index = block.indices.data();
    for (const Row& row : rows_) {
        for (const Triangle& face : row.faces.of(faces_)) {
            for (const std::size_t corner : {std::size_t{0}, second, 3 - second})
                *index++ = numbers[face[corner]];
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
