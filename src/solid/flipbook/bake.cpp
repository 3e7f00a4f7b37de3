// Plays a carving from whole to gone, and keeps each vertex of its steps once.
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/hash.hpp"
#include "src/solid/flipbook/book.hpp"

namespace mordant {
namespace detail {
namespace {

/// Vertices of one kind, each with a number. None has padding, and equal bits make them the same.
template <class Vertex>
class VertexSet {
public:
    Array<Vertex> all;

    /// Nothing, if there is no memory.
    std::optional<std::uint32_t> number_of(const Vertex& vertex, const Allocator& allocator) {
        const auto bytes = std::as_bytes(std::span{&vertex, 1});
        if (!numbers_.reserve(1, allocator)) return {};
        for (std::uint64_t key = hash_values(bytes, 0);; ++key) {
            const std::uint32_t* known = numbers_.find(key);
            if (known != nullptr && std::ranges::equal(bytes, std::as_bytes(std::span{&all[*known], 1})))
                return *known;
            if (known != nullptr) continue;
            if (!all.append(vertex, allocator)) return {};
            return numbers_[key] = all.count() - 1;
        }
    }

private:
    KeyMap numbers_;
};

struct OuterVertex {
    Float3 position;
    float rim_distance;
    VertexOrigin origin;
};

struct InnerVertex {
    Float3 position;
    VertexOrigin origin;
    Float3 normal;
    CapPoint cap;
};

class Binder {
public:
    Binder(const SolidData& solid, const Allocator& allocator)
        : allocator_(allocator), band_(solid.rim_limit()) {}

    Result<void> add_step(const Tile& mesh) {
        if (std::uint64_t{outer_.all.size()} + inner_.all.size() + mesh.vertices.size() >= inner_bit ||
            indices_.size() + std::uint64_t{mesh.indices.size()} > UINT32_MAX)
            return fail(ErrorCode::too_large, "the flipbook has more than ", inner_bit, " vertices or ",
                        UINT32_MAX, " indices");
        const std::uint32_t last = first_draws_.empty() ? 0 : first_draws_.back();
        if (!first_draws_.append(draws_.count(), allocator_) || !number_vertices(mesh) ||
            !indices_.reserve_more(mesh.indices.size(), allocator_) ||
            !draws_.reserve_more(mesh.draws.size(), allocator_))
            return out_of_memory();
        const std::span before = std::span{draws_}.subspan(last);
        for (const DrawRange& draw : mesh.draws)
            add_draw(draw, mesh.indices.subspan(draw.first_index, draw.index_count), before);
        return {};
    }

    Result<Flipbook> bind(const Solid& solid) const {
        const TileBlock counts{.vertex_count = outer_.all.count() + inner_.all.count(),
                               .cap_count = inner_.all.count(),
                               .index_count = indices_.count(),
                               .draw_count = draws_.count()};
        Result<Flipbook> book = FlipbookData::make(solid, allocator_, counts, first_draws_.count() - 1);
        if (!book) return book;
        FlipbookData& data = to_fill(*book);
        const TileColumns block(data.block.data(), counts);
        for (std::size_t i = 0; i < outer_.all.size(); ++i)
            std::tie(block.positions[i], block.rim_distances[i], block.origins[i]) =
                std::tie(outer_.all[i].position, outer_.all[i].rim_distance, outer_.all[i].origin);
        for (std::size_t i = 0; i < inner_.all.size(); ++i) {
            const std::size_t place = outer_.all.size() + i;
            block.positions[place] = inner_.all[i].position;
            block.rim_distances[place] = 0;
            block.origins[place] = inner_.all[i].origin;
            block.cap_normals[i] = inner_.all[i].normal;
            block.caps[i] = inner_.all[i].cap;
        }
        std::ranges::transform(indices_, block.indices.begin(), [&](std::uint32_t index) {
            return index < inner_bit ? index : index - inner_bit + outer_.all.count();
        });
        std::ranges::copy(draws_, block.draws.begin());
        *std::ranges::copy(first_draws_, data.first_draws.begin()).out = draws_.count();
        return book;
    }

private:
    /// The caps' vertices come after all the others, whose count is known last.
    static constexpr std::uint32_t inner_bit = 1U << 31U;

    /// To half a cell. Most vertices near a rim differ from step to step in nothing else.
    float rounded(float rim_distance) const {
        constexpr float levels = 2 * rim_band;
        return band_ > 0 ? std::round(rim_distance / band_ * levels) / levels * band_ : 0;
    }

    /// Those that are drawn.
    bool number_vertices(const Tile& mesh) {
        const CarvedVertices& vertices = mesh.vertices;
        const std::size_t first_cap = vertices.size() - vertices.cap_normals.size();
        if (!numbers_.assign(vertices.size(), no_number, allocator_)) return false;
        return std::ranges::all_of(mesh.indices, [&](std::uint32_t i) {
            if (numbers_[i] != no_number) return true;
            const Float3 position = to_float3(vertices.positions[i]);
            const std::optional<std::uint32_t> number =
                i < first_cap
                    ? outer_.number_of({position, rounded(vertices.rim_distances[i]), vertices.origins[i]},
                                       allocator_)
                    : inner_.number_of(
                          {position, vertices.origins[i], to_float3(vertices.cap_normals[i - first_cap]),
                           SolidAccess::caps(vertices)[i - first_cap]},
                          allocator_);
            if (number) numbers_[i] = *number + (i < first_cap ? 0 : inner_bit);
            return number.has_value();
        });
    }

    /// A submesh that has not changed since the last step shares its indices too.
    void add_draw(DrawRange draw, std::span<const std::uint32_t> own, std::span<const DrawRange> before) {
        const auto number = [&](std::uint32_t index) { return numbers_[index]; };
        const auto last = std::ranges::lower_bound(before, draw.submesh, {}, &DrawRange::submesh);
        if (last != before.end() &&
            std::ranges::equal(own, std::span{indices_}.subspan(last->first_index, last->index_count), {},
                               number)) {
            draw.first_index = last->first_index;
        } else {
            draw.first_index = indices_.count();
            for (const std::uint32_t index : own) indices_.push_back(number(index));
        }
        draws_.push_back(draw);
    }

    const Allocator& allocator_;
    float band_;
    VertexSet<OuterVertex> outer_;
    VertexSet<InnerVertex> inner_;
    Array<std::uint32_t> numbers_;  // Of the step in hand's vertices.
    Array<std::uint32_t> indices_;
    Array<DrawRange> draws_;
    Array<std::uint32_t> first_draws_;
};

}  // namespace
}  // namespace detail

Result<Flipbook> Flipbook::bake(const Solid& solid, const Pattern& pattern,
                                const FlipbookOptions& options) noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    if (options.steps == 0) return fail(ErrorCode::invalid_argument, "a flipbook needs at least one step");
    if (options.steps > max_flipbook_steps)
        return fail(ErrorCode::too_large, options.steps, " steps are more than the limit of ",
                    max_flipbook_steps);
    if (auto ok = SolidAccess::data(solid).check_whole("a flipbook"); !ok) return pass(ok);
    auto carving = Carving::create(solid, pattern, {options.through_material, options.resources});
    if (!carving) return pass(carving);
    Binder binder(SolidAccess::data(solid), options.resources.allocator);
    for (std::uint32_t step = 0; step <= options.steps; ++step) {
        auto added = carving->set_progress(static_cast<double>(step) / options.steps)
                         .and_then([&] { return carving->update({.crumb_volume = HUGE_VAL}); })
                         .and_then([&](const Update& /*update*/) { return carving->to_mesh(); })
                         .and_then([&](const CarvedMesh& mesh) { return binder.add_step(mesh.whole()); });
        if (!added) return pass(added);
    }
    return binder.bind(solid);
}

}  // namespace mordant
