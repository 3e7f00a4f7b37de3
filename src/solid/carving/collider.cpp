// A tile's triangles for physics: welded, and thinned as far as its border allows.
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/hash.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/mesher/collapser.hpp"
#include "src/solid/probes.hpp"

namespace mordant {
namespace detail {
namespace {

/// It fills in less than it shaves off, which keeps holes open.
constexpr Leeway collider_leeway{.shift = 0.7F, .facing = 0.35F, .filling = 0.13F, .shaving = 0.4F};
/// In cells: how far from the collider a vertex that is drawn may end up.
constexpr double most_stray = 0.65;

class ColliderMaker : ScratchSet {
public:
    ColliderMaker(const Tile& tile, const SolidData& solid, const Allocator& from)
        : tile_(tile), cell_(solid.lattice.cell), turns_(solid.winding == Winding::clockwise) {
        allocator = &from;
    }

    bool run(Buffer<Eigen::Vector3f>& positions, Buffer<std::uint32_t>& indices) {
        if (!weld() || !collapser_.start() || !first_strays_.assign(collapser_.faces.size(), no_number) ||
            !next_strays_.assign(numbers_.size(), no_number) || !moves_.fits(numbers_.size()))
            return false;
        for (const float reach : {1.0F, 2.5F, 1e9F, 1e9F}) {
            for (std::uint32_t vertex = 0; vertex < collapser_.places.size(); ++vertex) {
                if (collapser_.gather(vertex, star_) && is_surrounded())
                    collapser_.collapse_nearest(star_, reach, 6, collider_leeway,
                                                [&](std::uint32_t target) { return adopt_strays(target); });
            }
        }
        return write(positions, indices);
    }

private:
    /// The collapser works counter-clockwise.
    std::size_t corner(std::size_t i) const { return turns_ ? (3 - i) % 3 : i; }

    bool weld() {
        const std::span positions = tile_.vertices.positions;
        NumberTable table;
        if (!table.reserve(positions.size(), *allocator) ||
            !all_fit(positions.size(), numbers_, collapser_.places) ||
            !collapser_.faces.fits(tile_.indices.size() / 3))
            return false;
        for (const Eigen::Vector3f& position : positions) {
            const Float3 at{position.x() + 0.0F, position.y() + 0.0F, position.z() + 0.0F};  // Never -0.
            std::uint32_t& first = table.find(hash_values(std::span{at}, 0), [&](std::uint32_t other) {
                return to_float3(positions[other]) == at;
            });
            if (first == NumberTable::vacant) first = numbers_.size();
            numbers_.add(first);
            collapser_.places.add(to_place(narrow((widen(at) - widen(to_float3(tile_.low))) * (1 / cell_))));
        }
        for (std::size_t i = 0; i < tile_.indices.size(); i += 3) {
            const Triangle face{numbers_[tile_.indices[i]], numbers_[tile_.indices[i + corner(1)]],
                                numbers_[tile_.indices[i + corner(2)]]};
            if (!repeats_a_knot(face)) collapser_.faces.add(face);
        }
        return true;
    }

    /// Whether each edge at the hub is met by one the other way, so that no other tile needs the hub.
    bool is_surrounded() {
        const std::span after = std::span{star_.b}.first(star_.count);
        return star_.count != 0 && std::ranges::all_of(star_.neighbours(), [&](std::uint32_t vertex) {
                   return std::ranges::count(star_.neighbours(), vertex) == std::ranges::count(after, vertex);
               });
    }

    /// Each vertex that has gone belongs to a triangle near it. Gives the hub, and those of its triangles, to
    /// the triangles that a collapse would leave, unless one would be too far from all of them.
    bool adopt_strays(std::uint32_t target) {
        const Scratch<Place>& places = collapser_.places;
        const auto at = [&](std::uint32_t vertex) { return to_float3(places[vertex]); };
        const auto find_home = [&](std::uint32_t vertex) {
            const PointProbe probe{places[vertex].wide()};
            for (std::size_t spoke = 0; spoke < star_.count; ++spoke) {
                if (star_.has(spoke, target) ||
                    probe({at(target), at(star_.a[spoke]), at(star_.b[spoke])})->distance > most_stray)
                    continue;
                moves_.add({vertex, star_.face(spoke)});
                return true;
            }
            return false;
        };
        moves_.clear();
        if (!find_home(star_.hub)) return false;
        for (std::size_t spoke = 0; spoke < star_.count; ++spoke) {
            for (std::uint32_t vertex = first_strays_[star_.face(spoke)]; vertex != no_number;
                 vertex = next_strays_[vertex]) {
                if (!find_home(vertex)) return false;
            }
        }
        for (std::size_t spoke = 0; spoke < star_.count; ++spoke)
            first_strays_[star_.face(spoke)] = no_number;
        for (const auto [vertex, face] : moves_)
            next_strays_[vertex] = std::exchange(first_strays_[face], vertex);
        return true;
    }

    bool write(Buffer<Eigen::Vector3f>& positions, Buffer<std::uint32_t>& indices) {
        collapser_.finish();
        const Scratch<Triangle>& faces = collapser_.faces;
        if (!allocate(indices, std::size_t{3} * faces.size(), *allocator)) return false;
        std::ranges::fill(numbers_, no_number);
        std::uint32_t count = 0;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            std::uint32_t& number = numbers_[faces[i / 3][corner(i % 3)]];
            indices[i] = number == no_number ? number = count++ : number;
        }
        if (!allocate(positions, count, *allocator)) return false;
        for (std::uint32_t vertex = 0; vertex < numbers_.size(); ++vertex) {
            if (numbers_[vertex] != no_number)
                std::construct_at(&positions[numbers_[vertex]], tile_.vertices.positions[vertex]);
        }
        return true;
    }

    const Tile& tile_;
    double cell_;
    bool turns_;
    Collapser collapser_{*this};
    Scratch<std::uint32_t> numbers_{*this};
    Scratch<std::uint32_t> first_strays_{*this};  // By face.
    Scratch<std::uint32_t> next_strays_{*this};
    Scratch<std::array<std::uint32_t, 2>> moves_{*this};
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
        !ColliderMaker(drawn, solid, state_->meter.host()).run(shape.positions_, shape.indices_))
        return out_of_memory();
    return shape;
}

}  // namespace mordant
