// Works out what lies inside each body, by counting the faces that the lattice's rows pierce.
#include "src/base/fail.hpp"
#include "src/base/heap_sort.hpp"
#include "src/solid/builder/stages.hpp"

namespace mordant::detail {
namespace {

constexpr std::uint64_t along_row = (1U << Pierce::bits) - 1;

class LayerBuilder {
public:
    LayerBuilder(const Shell& shell, Pierces& pierces, SolidData& solid, const Allocator& allocator)
        : shell_(shell), pierces_(pierces), solid_(solid), allocator_(allocator) {}

    Result<void> run() {
        for (Array<Pierce>& row : pierces_) {
            std::ranges::sort(row, {},
                              [](const Pierce& pierce) { return std::pair{pierce.key, pierce.site}; });
            std::int32_t winding = 0;  // Each row's steps sum to 0.
            for (Pierce& pierce : row) pierce.winding = winding += pierce.winding;
        }
        if (auto ok = list_inner_layers(); !ok) return ok;
        if (!list_surface_layers() || !add_inner_tiles()) return out_of_memory();
        const LayerName* name = names_.begin();
        for (TileData& tile : solid_.tiles) {
            tile.layers.first = solid_.layers.count();
            std::uint32_t fragment = 0;
            for (; name != names_.end() && name->first == tile.key; ++name, ++tile.layers.count) {
                if (!add_layer(tile, name->second, fragment)) return out_of_memory();
            }
        }
        return {};
    }

private:
    using LayerName = std::pair<std::uint32_t, std::uint32_t>;  // A tile's key, and a body.

    /// A body with no face in a tile fills all of it or none, so the tile's first node tells.
    Result<void> list_inner_layers() {
        const Array<Pierce>& row = pierces_[0];
        for (std::size_t i = 0; i + 1 < row.size(); ++i) {
            const auto field = [&](unsigned place) {
                return static_cast<std::int32_t>(row[i].key >> (place * Pierce::bits) & along_row);
            };
            Int3 node{(field(0) / tile_cells + 1) * tile_cells, field(2), field(1)};
            if (row[i].winding == 0 || node[1] % tile_cells != 0 || node[2] % tile_cells != 0) continue;
            const auto body = static_cast<std::uint32_t>(row[i].key >> (3 * Pierce::bits));
            for (; node[0] <= static_cast<std::int32_t>(row[i + 1].key & along_row); node[0] += tile_cells) {
                if (!names_.append({tile_key(node), body}, allocator_)) return out_of_memory();
            }
            // A surface that crosses itself can hold far more than its volume says.
            if (names_.size() > max_volume_cells / 128) {
                return fail(ErrorCode::too_large, "a cell of ", static_cast<float>(solid_.lattice.cell),
                            " gives the lattice more than ", max_volume_cells, " cells inside");
            }
        }
        return {};
    }

    std::uint32_t body_of(const TileData& tile, std::uint32_t fragment) const {
        const Patch& patch =
            tile.patches.of(solid_.patches)[tile.fragments.of(solid_.fragments)[fragment].patch];
        return shell_.faces[patch.face].body;
    }

    bool list_surface_layers() {
        for (const TileData& tile : solid_.tiles) {
            for (std::uint32_t i = 0; i < tile.fragments.count; ++i) {
                const bool is_first = i == 0 || body_of(tile, i) != body_of(tile, i - 1);
                if (is_first && !names_.append({tile.key, body_of(tile, i)}, allocator_)) return false;
            }
        }
        std::ranges::sort(names_);
        names_.resize(names_.size() - std::ranges::unique(names_).size());
        return true;
    }

    bool add_inner_tiles() {
        const std::size_t on_surface = solid_.tiles.size();
        for (const auto& [key, body] : names_) {
            const bool is_known = (solid_.tiles.size() > on_surface && solid_.tiles.back().key == key) ||
                                  std::ranges::binary_search(std::span{solid_.tiles}.first(on_surface), key,
                                                             {}, &TileData::key);
            if (!is_known && !solid_.tiles.append({.key = key}, allocator_)) return false;
        }
        heap_sort(solid_.tiles, &TileData::key);
        return true;
    }

    /// Calls `visit(node in the tile, the first pierce beyond it)` for the nodes of a box, a row at a time.
    template <class Visit>
    void walk_rows(const Int3& first_node, std::uint32_t body, std::size_t axis, const Int3& low, Int3 size,
                   const Visit& visit) const {
        const Array<Pierce>& row = pierces_[axis];
        const std::int32_t count = std::exchange(size[axis], 1);
        for_each_in_box(low, size, [&](Int3 node) {
            std::uint64_t key = Pierce::key_of(body, axis, plus(first_node, node));
            const Pierce* beyond = std::ranges::lower_bound(row, key, {}, &Pierce::key);
            for (std::int32_t i = 0; i < count; ++i, ++key, ++node[axis]) {
                while (beyond != row.end() && beyond->key < key) ++beyond;
                if (beyond != row.begin() && beyond[-1].winding != 0) visit(node, key, beyond);
            }
        });
    }

    bool add_layer(const TileData& tile, std::uint32_t body, std::uint32_t& fragment) {
        constexpr Int3 all_cells{tile_cells, tile_cells, tile_cells};
        std::array<bool, simd::tile_nodes> is_inside{};
        walk_rows(
            first_node_of(tile.key), body, 0, {}, all_cells,
            [&](const Int3& node, std::uint64_t, const Pierce*) { is_inside[node_number(node)] = true; });

        if (!solid_.layer_cells.reserve_more(tile_cells * tile_cells * tile_cells + 1, allocator_))
            return false;
        Layer layer{{solid_.layer_cells.count()}, solid_.layer_nodes.count(), all_cells, {}};
        Int3 high{};
        const auto next_is_in = [&](std::uint16_t cell) {
            return fragment < tile.fragments.count && body_of(tile, fragment) == body &&
                   tile.plates.of(solid_.plates)[tile.fragments.of(solid_.fragments)[fragment].plate].cell ==
                       cell;
        };
        for_each_in_box({}, all_cells, [&](const Int3& at) {
            const std::uint16_t cell = node_number(at);
            if (!is_inside[cell] && !next_is_in(cell)) return;
            solid_.layer_cells.push_back({fragment, cell});
            ++layer.cells.count;
            while (next_is_in(cell)) ++fragment;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                layer.low[axis] = std::min(layer.low[axis], at[axis]);
                high[axis] = std::max(high[axis], at[axis] + 2);
            }
        });
        solid_.layer_cells.push_back({fragment, 0});
        if (body < shell_.lining_body) layer.size = minus(high, layer.low);
        if (body == shell_.sheet_body()) layer.stuff = Stuff::sheets;
        return add_nodes(first_node_of(tile.key), body, layer) && solid_.layers.append(layer, allocator_);
    }

    /// A node inside takes the nearest of the six sites that it sees along the axes.
    bool add_nodes(const Int3& first_node, std::uint32_t body, const Layer& layer) {
        const auto count = static_cast<std::uint32_t>(layer.size[0] * layer.size[1] * layer.size[2]);
        if (!solid_.layer_nodes.reserve_more(count, allocator_)) return false;
        solid_.layer_nodes.resize(layer.first_node + count);
        std::array<std::uint64_t, simd::tile_nodes> nearest;
        nearest.fill(along_row);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            walk_rows(first_node, body, axis, layer.low, layer.size,
                      [&](const Int3& node, std::uint64_t key, const Pierce* beyond) {
                          const Pierce& before = beyond[-1];
                          const auto [gap, site] = std::min(std::pair{key - 1 - before.key, before.site},
                                                            std::pair{beyond->key - key, beyond->site});
                          if (gap >= nearest[node_number(node)]) return;
                          nearest[node_number(node)] = gap;
                          solid_.layer_nodes[layer.place_of(node)] = {before.winding, site};
                      });
        }
        return true;
    }

    const Shell& shell_;
    Pierces& pierces_;
    SolidData& solid_;
    const Allocator& allocator_;
    Array<LayerName> names_;
};

}  // namespace

Result<void> lay_layers(const Shell& shell, Pierces& pierces, SolidData& solid,
                        const Allocator& allocator) noexcept {
    return LayerBuilder(shell, pierces, solid, allocator).run();
}

}  // namespace mordant::detail
