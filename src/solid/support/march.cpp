#include "src/solid/support/march.hpp"

#include "src/solid/support/material.hpp"

namespace mordant::detail {

std::uint32_t March::block_of(std::uint32_t key) const noexcept {
    const std::uint32_t* found = std::ranges::lower_bound(keys_, key);
    return found != keys_.end() && *found == key ? static_cast<std::uint32_t>(found - keys_.begin())
                                                 : no_number;
}

bool March::start() noexcept {
    if (!keys_.reserve(8 * solid_.tiles.size(), allocator_)) return false;
    for (const TileData& tile : solid_.tiles) {
        for (std::int32_t corner = 0; corner < 8; ++corner) keys_.push_back(block_key(tile.key, corner));
    }
    std::ranges::sort(keys_);
    keys_.resize(keys_.size() - std::ranges::unique(keys_).size());
    if (keys_.size() > SIZE_MAX / block_nodes || !neighbours_.assign(keys_.size(), {}, allocator_) ||
        !edges_.assign(keys_.size() * block_nodes, 0, allocator_) ||
        !distances_.assign(edges_.size(), unreached, allocator_))
        return false;
    for (std::size_t block = 0; block < keys_.size(); ++block) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            // A step below 0 gives a key that is far past the lattice's limit.
            neighbours_[block][2 * axis] = block_of(keys_[block] - block_key(0, 1 << axis));
            neighbours_[block][2 * axis + 1] = block_of(block_key(keys_[block], 1 << axis));
        }
    }
    for (const TileData& tile : solid_.tiles) add_edges(tile);
    return true;
}

std::array<std::size_t, simd::tile_nodes> March::nodes_of(const TileData& tile) const noexcept {
    std::array<std::size_t, simd::tile_nodes> nodes;
    for (std::int32_t corner = 0; corner < 8; ++corner) {
        const std::size_t first = block_of(block_key(tile.key, corner)) * block_nodes;
        for_each_block_node(corner,
                            [&](std::size_t place, std::uint16_t node) { nodes[node] = first + place; });
    }
    pad_nodes(nodes.data());
    return nodes;
}

Int3 March::place_of(std::size_t node) const noexcept {
    const auto at = static_cast<std::int32_t>(node % block_nodes);
    return plus(first_node_of(keys_[node / block_nodes]), {at % 8 - 1, at / 8 % 8 - 1, at / 64 - 1});
}

void March::add_edges(const TileData& tile) noexcept {
    const std::array nodes = nodes_of(tile);
    for_each_material(
        solid_, tile, [](std::uint16_t /*cell*/) { return 255U; },
        [](std::uint32_t /*site*/) { return true; },
        [&](const CellMaterial& material) {
            for (std::size_t tet = 0; tet < 6; ++tet) {
                if ((material.tets >> tet & 1U) == 0) continue;
                const TetNodes chain = tet_nodes(material.cell, tet);
                for (std::size_t i = 0; i < 3; ++i) {
                    edges_[nodes[chain[i]]] |= static_cast<std::uint8_t>(2U << (2 * tet_axes[tet][i]));
                    edges_[nodes[chain[i + 1]]] |= static_cast<std::uint8_t>(1U << (2 * tet_axes[tet][i]));
                }
            }
        });
}

std::optional<std::size_t> March::step(std::size_t node, std::size_t way) const noexcept {
    const std::size_t stride = std::size_t{1} << (way / 2 * 3);
    const bool rises = way % 2 == 1;
    if ((node >> (way / 2 * 3) & 7U) != (rises ? 7U : 0U)) return rises ? node + stride : node - stride;
    const std::uint32_t block = neighbours_[node / block_nodes][way];
    if (block == no_number) return {};
    return block * block_nodes + (node % block_nodes ^ 7 * stride);
}

/// When a flat front would get to a node, going by the neighbours that it has passed.
float March::arrival(std::size_t node, float front) const noexcept {
    std::array<float, 3> passed{unreached, unreached, unreached};
    for (std::size_t way = 0; way < 6; ++way) {
        const auto other = (edges_[node] >> way & 1) != 0 ? step(node, way) : std::nullopt;
        if (other && distances_[*other] <= front)
            passed[way / 2] = std::min(passed[way / 2], distances_[*other]);
    }
    std::ranges::sort(passed);
    double ahead = 1;  // Of the first of them.
    double sum = 0;
    double squares = 0;
    for (std::size_t i = 1; i < 3 && double{passed[i]} - passed[0] < ahead; ++i) {
        const double lag = double{passed[i]} - passed[0];
        const auto axes = static_cast<double>(i + 1);
        sum += lag;
        squares += lag * lag;
        ahead = (sum + std::sqrt(std::max(sum * sum - axes * (squares - 1), 0.0))) / axes;
    }
    return static_cast<float>(passed[0] + ahead);
}

bool March::run(float limit) noexcept {
    Array<std::pair<float, std::size_t>> front;
    for (std::size_t node = 0; node < node_count(); ++node) {
        if (distances_[node] != unreached && !front.append({distances_[node], node}, allocator_))
            return false;
    }
    std::ranges::make_heap(front, std::greater{});
    while (!front.empty() && front[0].first <= limit) {
        std::ranges::pop_heap(front, std::greater{});
        const auto [distance, node] = front.back();
        front.pop_back();
        if (distance != distances_[node]) continue;
        for (std::size_t way = 0; way < 6; ++way) {
            const auto other = (edges_[node] >> way & 1) != 0 ? step(node, way) : std::nullopt;
            if (!other || distances_[*other] <= distance) continue;
            const float sooner = arrival(*other, distance);
            if (sooner >= distances_[*other]) continue;
            if (!front.append({distances_[*other] = sooner, *other}, allocator_)) return false;
            std::ranges::push_heap(front, std::greater{});
        }
    }
    return true;
}

std::array<float, simd::tile_nodes> March::read(const TileData& tile) const noexcept {
    std::array<float, simd::tile_nodes> out;
    std::ranges::transform(nodes_of(tile), out.begin(), [&](std::size_t node) {
        if (has_material(node)) return distances_[node];
        float sum = 0;
        float count = 0;
        for (std::size_t way = 0; way < 6; ++way) {
            const auto other = step(node, way);
            if (!other || !has_material(*other)) continue;
            sum += distances_[*other];
            ++count;
        }
        return count == 0 ? unreached : sum / count;
    });
    return out;
}

}  // namespace mordant::detail
