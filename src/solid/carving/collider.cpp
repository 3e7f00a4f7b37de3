// A tile's triangles for physics: welded, and thinned as far as its border allows.
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/hash.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/mesher/collapser.hpp"

namespace mordant {
namespace detail {
namespace {

/// In cells. Both sides of a hole may come this much closer.
constexpr float collider_tolerance = 0.6F;

class ColliderMaker : ScratchSet {
public:
    ColliderMaker(const Tile& tile, double cell, const Allocator& from) : tile_(tile), cell_(cell) { allocator = &from; }

    bool run(Buffer<Eigen::Vector3f>& positions, Buffer<std::uint32_t>& indices) {
        if (!weld() || !collapser_.start()) return false;
        for (const float reach : {1.0F, 2.5F, 1e9F, 1e9F}) {
            for (std::uint32_t vertex = 0; vertex < collapser_.places.size(); ++vertex) {
                if (collapser_.gather(vertex, star_) && is_surrounded())
                    collapser_.collapse_nearest(star_, reach, 4, collider_tolerance, [](std::uint32_t /*target*/) { return true; });
            }
        }
        return write(positions, indices);
    }

private:
    bool weld() {
        const std::span positions = tile_.vertices.positions;
        NumberTable table;
        if (!table.reserve(positions.size(), *allocator) || !all_fit(positions.size(), numbers_, collapser_.places) ||
            !collapser_.faces.fits(tile_.indices.size() / 3))
            return false;
        for (const Eigen::Vector3f& position : positions) {
            const Float3 at{position.x() + 0.0F, position.y() + 0.0F, position.z() + 0.0F};  // Never -0.
            std::uint32_t& first = table.find(hash_values(std::span{at}, 0), [&](std::uint32_t other) { return to_float3(positions[other]) == at; });
            if (first == NumberTable::vacant) first = numbers_.size();
            numbers_.add(first);
            collapser_.places.add(to_place(narrow((widen(at) - widen(to_float3(tile_.low))) * (1 / cell_))));
        }
        for (std::size_t i = 0; i < tile_.indices.size(); i += 3) {
            const Triangle face{numbers_[tile_.indices[i]], numbers_[tile_.indices[i + 1]], numbers_[tile_.indices[i + 2]]};
            if (!repeats_a_knot(face)) collapser_.faces.add(face);
        }
        return true;
    }

    /// Whether each edge at the hub is met by one the other way, so that no other tile needs the hub.
    bool is_surrounded() {
        return star_.count != 0 && std::ranges::all_of(star_.all(), [&](const Star::Spoke& spoke) {
                   return std::ranges::count(star_.all(), spoke.a, &Star::Spoke::a) ==
                          std::ranges::count(star_.all(), spoke.a, &Star::Spoke::b);
               });
    }

    bool write(Buffer<Eigen::Vector3f>& positions, Buffer<std::uint32_t>& indices) {
        collapser_.finish();
        const Scratch<Triangle>& faces = collapser_.faces;
        if (!allocate(indices, std::size_t{3} * faces.size(), *allocator)) return false;
        std::ranges::fill(numbers_, no_number);
        std::uint32_t count = 0;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            std::uint32_t& number = numbers_[faces[i / 3][i % 3]];
            indices[i] = number == no_number ? number = count++ : number;
        }
        if (!allocate(positions, count, *allocator)) return false;
        for (std::uint32_t vertex = 0; vertex < numbers_.size(); ++vertex) {
            if (numbers_[vertex] != no_number) std::construct_at(&positions[numbers_[vertex]], tile_.vertices.positions[vertex]);
        }
        return true;
    }

    const Tile& tile_;
    double cell_;
    Collapser collapser_{*this};
    Scratch<std::uint32_t> numbers_{*this};
    Star star_;
};

}  // namespace
}  // namespace detail

Result<Collider> Carving::collider(std::uint32_t tile) const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    const SolidData& solid = state_->data();
    if (tile >= solid.tile_count())
        return fail(ErrorCode::index_out_of_range, "tile ", tile, " is not among the ", solid.tile_count());
    Collider shape;
    shape.winding_ = solid.winding;
    const Tile drawn = this->tile(tile);
    if (!drawn.indices.empty() &&
        !ColliderMaker(drawn, solid.lattice.cell, state_->options.resources.allocator).run(shape.positions_, shape.indices_))
        return out_of_memory();
    return shape;
}

}  // namespace mordant
