// A flipbook's bytes, as docs/saved-data.md lays them out. They name only the mesh's faces and their corners,
// so they do not depend on how its vertices are numbered, or on what a release makes of it.
#include "src/base/envelope.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/hash.hpp"
#include "src/solid/flipbook/book.hpp"
#include "src/solid/mesher/writer.hpp"

namespace mordant {
namespace detail {
namespace {

constexpr Format flipbook_format{{'M', 'R', 'D', 'N', 'T', 'F', 'L', 'P'}, 1, "flipbook"};

struct SavedBook {
    std::uint64_t mesh_hash;
    std::uint64_t submeshes_hash;
    std::uint32_t steps;
    std::uint32_t vertex_count;
    std::uint32_t cap_count;
    std::uint32_t index_count;
    std::uint32_t draw_count;
    std::uint32_t submesh_count;
};

/// A corner is three times its face, plus its place there, counter-clockwise.
struct SavedOrigin {
    Triangle corners;
    Float3 weights;
};

struct SavedCap {
    Float3 normal;
    float depth;
    std::uint32_t face;  ///< Of the part and the submesh that paint it.
    std::uint32_t side;
};

using SavedDraw = std::array<std::uint32_t, 3>;

std::uint64_t file_size(const SavedBook& head) {
    return envelope_size + sizeof head +
           std::uint64_t{head.vertex_count} * (sizeof(Float3) + sizeof(float) + sizeof(SavedOrigin)) +
           std::uint64_t{head.cap_count} * sizeof(SavedCap) +
           std::uint64_t{head.index_count} * sizeof(std::uint32_t) +
           std::uint64_t{head.draw_count} * sizeof(SavedDraw) +
           (head.steps + std::uint64_t{2}) * sizeof(std::uint32_t);
}

std::uint64_t hash_submeshes(const Shell& shell) {
    std::uint64_t hash = 0;
    for (const ShellFace& face : std::span{shell.faces}.first(shell.source_faces))
        hash = hash_values(std::span<const std::uint32_t>{std::array{shell.submesh(face)}}, hash);
    return hash;
}

const Wedge& wedge_at(const Shell& shell, std::uint32_t corner) {
    const ShellFace& face = shell.faces[corner / 3];
    return shell.wedges[face.wedges[face.is_turned ? (3 - corner % 3) % 3 : corner % 3]];
}

/// From counter-clockwise, as a file has it, to the solid's winding, or back.
Triangle wound(const Triangle& face, const SolidData& solid) {
    return solid.winding == Winding::clockwise ? Triangle{face[0], face[2], face[1]} : face;
}

template <class T>
void write_column(std::byte*& at, std::span<const T> values) {
    at = std::ranges::copy(std::as_bytes(values), at).out;
}

template <class T>
void read_column(const std::byte*& at, std::span<T> values) {
    const std::span bytes = std::as_writable_bytes(values);
    std::copy_n(std::exchange(at, at + bytes.size()), bytes.size(), bytes.begin());
}

Result<void> check_head(const SavedBook& head, std::size_t size, const SolidData& solid) {
    if (head.steps == 0 || head.steps > max_flipbook_steps)
        return damaged(flipbook_format, "it has ", head.steps, " steps");
    if (head.cap_count > head.vertex_count || head.index_count % 3 != 0 || file_size(head) != size)
        return damaged(flipbook_format, "its counts do not fit its size");
    if (head.mesh_hash != solid.mesh_hash)
        return fail(ErrorCode::invalid_argument,
                    "the saved flipbook is of another mesh: its faces differ, or their order or that of "
                    "their corners");
    if (head.submeshes_hash != hash_submeshes(solid.shell) || head.submesh_count != solid.frames.size())
        return fail(ErrorCode::invalid_argument,
                    "the saved flipbook is of another mesh, with the same faces shared out otherwise among ",
                    head.submesh_count, " submeshes");
    return {};
}

std::optional<VertexOrigin> origin_of(const SavedOrigin& saved, const Shell& shell) {
    const auto& [a, b, c] = saved.weights;
    const bool has_weights = std::min({a, b, c}) >= 0 && std::abs(a + b + c - 1) < 1e-3F;
    if (std::ranges::max(saved.corners) / 3 >= shell.source_faces || !has_weights) return {};
    VertexOrigin origin{wedge_at(shell, saved.corners[0]).submesh, {}, saved.weights};
    for (std::size_t i = 0; i < 3; ++i) {
        if (wedge_at(shell, saved.corners[i]).submesh != origin.submesh) return {};
        origin.parents[i] = wedge_at(shell, saved.corners[i]).vertex;
    }
    return origin;
}

Result<void> read_vertices(const std::byte*& at, const SolidData& solid, const TileColumns& block) {
    read_column(at, block.positions);
    read_column(at, block.rim_distances);
    const auto is_length = [](float value) { return value >= 0 && std::isfinite(value); };
    for (std::size_t i = 0; i < block.positions.size(); ++i) {
        const std::optional origin = origin_of(read_value<SavedOrigin>(at), solid.shell);
        if (!origin || !is_finite(block.positions[i]) || !is_length(block.rim_distances[i]))
            return damaged(flipbook_format, "vertex ", i, " is not one of this mesh");
        block.origins[i] = *origin;
    }
    const std::span positions = block.positions.last(block.caps.size());
    for (std::size_t i = 0; i < block.caps.size(); ++i) {
        const auto cap = read_value<SavedCap>(at);
        const bool has_normal = std::abs(length(widen(cap.normal)) - 1) < 1e-3 || cap.normal == Float3{};
        if (!has_normal || !is_length(cap.depth) || cap.side >= cap_axes.size() ||
            cap.face >= solid.shell.source_faces || solid.swatches.empty())
            return damaged(flipbook_format, "vertex ", i, " of its caps is not one of this mesh");
        const ShellFace& face = solid.shell.faces[cap.face];
        block.cap_normals[i] = cap.normal;
        block.caps[i].depth = cap.depth;
        block.caps[i].map(solid.lattice, positions[i],
                          8 * swatch_of(solid, face.body, solid.shell.submesh(face)) + cap.side);
    }
    return {};
}

Result<void> read_draws(const std::byte*& at, const SolidData& solid, const TileColumns& block,
                        std::span<std::uint32_t> first_draws) {
    for (std::size_t i = 0; i < block.indices.size(); i += 3)
        std::ranges::copy(wound(read_value<Triangle>(at), solid), &block.indices[i]);
    if (!block.indices.empty() && std::ranges::max(block.indices) >= block.positions.size())
        return damaged(flipbook_format, "an index is past its vertices");
    for (DrawRange& draw : block.draws) {
        const auto [first, count, submesh] = read_value<SavedDraw>(at);
        if (first % 3 != 0 || count % 3 != 0 || count == 0 ||
            std::uint64_t{first} + count > block.indices.size() ||
            submesh >= solid.frames.size() + max_insides)
            return damaged(flipbook_format, "a draw is not one of its triangles");
        draw = {first, count, submesh, 0};
    }
    const auto last = std::ranges::max_element(block.draws, {}, &DrawRange::submesh);
    if (last != block.draws.end() && last->submesh >= solid.submesh_count())
        return fail(ErrorCode::invalid_argument, "the saved flipbook has caps of inside ",
                    last->submesh - solid.frames.size(), ", and no matter of the solid has an inside above ",
                    solid.inside_count - 1);
    read_column(at, first_draws);
    if (first_draws.front() != 0 || first_draws.back() != block.draws.size() ||
        !std::ranges::is_sorted(first_draws))
        return damaged(flipbook_format, "its steps do not share out its draws");
    for (std::size_t step = 0; step + 1 < first_draws.size(); ++step) {
        const std::span draws =
            block.draws.subspan(first_draws[step], first_draws[step + 1] - first_draws[step]);
        if (std::ranges::adjacent_find(draws, std::greater_equal{}, &DrawRange::submesh) != draws.end())
            return damaged(flipbook_format, "the draws of step ", step, " are out of order");
    }
    return {};
}

SavedBook counts_of(const FlipbookData& book) {
    const TileBlock& block = TileBlock::at(book.block.data());
    return {0,
            0,
            book.steps(),
            block.vertex_count,
            block.cap_count,
            block.index_count,
            block.draw_count,
            SolidAccess::data(book.solid).frames.count()};
}

}  // namespace

std::uint64_t saved_size(const FlipbookData& book) noexcept {
    return file_size(counts_of(book));
}

Result<void> save_flipbook(const FlipbookData& book, std::span<std::byte> file) noexcept {
    const SolidData& solid = SolidAccess::data(book.solid);
    KeyMap corners;  // The first at each vertex.
    if (!corners.reserve(solid.shell.source_wedges, book.allocator)) return out_of_memory();
    for (std::uint32_t corner = 3 * solid.shell.source_faces; corner-- != 0;)
        corners[vertex_key(wedge_at(solid.shell, corner).submesh, wedge_at(solid.shell, corner).vertex)] =
            corner;
    SavedBook head = counts_of(book);
    head.mesh_hash = solid.mesh_hash;
    head.submeshes_hash = hash_submeshes(solid.shell);
    const CarvedVertices& all = book.whole.vertices;
    std::byte* at = file.data() + envelope_size;
    write_value(at, head);
    write_column(at, all.positions);
    write_column(at, all.rim_distances);
    for (const VertexOrigin& origin : all.origins) {
        const auto corner = [&](std::size_t i) {
            return corners[vertex_key(origin.submesh, origin.parents[i])];
        };
        write_value(at, SavedOrigin{{corner(0), corner(1), corner(2)}, origin.weights});
    }
    for (std::size_t i = 0; i < head.cap_count; ++i) {
        const CapPoint& cap = SolidAccess::caps(all)[i];
        write_value(at, SavedCap{to_float3(all.cap_normals[i]), cap.depth,
                                 solid.swatches.values()[cap.swatch()].faces[0], cap.side()});
    }
    const std::span indices = book.whole.indices;
    for (std::size_t i = 0; i < indices.size(); i += 3)
        write_value(at, wound({indices[i], indices[i + 1], indices[i + 2]}, solid));
    for (const DrawRange& draw : book.whole.draws)
        write_value(at, SavedDraw{draw.first_index, draw.index_count, draw.submesh});
    write_column(at, std::span<const std::uint32_t>{book.first_draws});
    seal(file, flipbook_format, calling_thread);
    return {};
}

}  // namespace detail

Result<Buffer<std::byte>> Flipbook::save() const noexcept {
    Buffer<std::byte> file;
    if (!detail::allocate(file, detail::saved_size(*data_), data_->allocator)) return detail::out_of_memory();
    if (auto ok = detail::save_flipbook(*data_, file); !ok) return detail::pass(ok);
    return file;
}

Result<Flipbook> Flipbook::load(const Solid& solid, std::span<const std::byte> bytes,
                                const Resources& resources) noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    if (auto ok = check(resources.allocator); !ok) return pass(ok);
    auto file = unseal(bytes, flipbook_format, resources.jobs);
    if (!file) return pass(file);
    if (file->body.size() < sizeof(SavedBook)) return damaged(flipbook_format, "it has no head");
    const SolidData& data = SolidAccess::data(solid);
    const std::byte* at = file->body.data();
    const auto head = read_value<SavedBook>(at);
    if (auto ok = check_head(head, bytes.size(), data); !ok) return pass(ok);

    const TileBlock counts{.vertex_count = head.vertex_count,
                           .cap_count = head.cap_count,
                           .index_count = head.index_count,
                           .draw_count = head.draw_count};
    Result<Flipbook> book = FlipbookData::make(solid, resources.allocator, counts, head.steps);
    if (!book) return book;
    const TileColumns block(to_fill(*book).block.data(), counts);
    if (auto ok = read_vertices(at, data, block).and_then([&] {
            return read_draws(at, data, block, to_fill(*book).first_draws);
        });
        !ok)
        return pass(ok);
    return book;
}

}  // namespace mordant
