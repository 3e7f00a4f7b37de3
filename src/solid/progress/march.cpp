#include "src/solid/progress/march.hpp"

#include <bit>

namespace mordant::detail {

float arrival_after(std::array<float, 3> passed) noexcept {
    for (const std::size_t i : {0U, 1U, 0U}) {
        if (passed[i + 1] < passed[i]) std::swap(passed[i], passed[i + 1]);
    }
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

bool March::start(std::span<const std::uint32_t> bricks) noexcept {
    if (!keys_.assign(bricks, allocator_) || !widen_to_blocks(keys_, allocator_)) return false;
    if (keys_.size() > SIZE_MAX / block_nodes || !neighbours_.assign(keys_.size(), {}, allocator_) ||
        !sides_.assign(keys_.size() * block_nodes, 0, allocator_) ||
        !distances_.assign(sides_.size(), unreached, allocator_))
        return false;
    for (std::size_t block = 0; block < keys_.size(); ++block) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            // A step below 0 gives a key that is far past the lattice's limit.
            neighbours_[block][2 * axis] = block_among(keys_, keys_[block] - block_key(0, 1 << axis));
            neighbours_[block][2 * axis + 1] = block_among(keys_, block_key(keys_[block], 1 << axis));
        }
    }
    for (const std::uint32_t key : bricks) add_sides(*solid_.bricks.find(key));
    for (std::size_t cell = 0; cell < sides_.size(); ++cell) {
        if (sides_[cell] != 0 && !cells_.append(cell, allocator_)) return false;
    }
    return true;
}

std::array<std::size_t, simd::brick_nodes> March::numbers_of(std::uint32_t key) const noexcept {
    std::array<std::size_t, simd::brick_nodes> nodes;
    for (std::int32_t corner = 0; corner < 8; ++corner) {
        const std::size_t first = block_among(keys_, block_key(key, corner)) * block_nodes;
        for_each_block_node(corner,
                            [&](std::size_t place, std::uint16_t node) { nodes[node] = first + place; });
    }
    pad_nodes(nodes.data());
    return nodes;
}

Vector March::middle_of(std::size_t cell) const noexcept {
    const auto at = static_cast<std::int32_t>(cell % block_nodes);
    return to_vector(plus(first_node_of(keys_[cell / block_nodes]), {at % 8, at / 8 % 8, at / 64})) -
           Vector{0.5, 0.5, 0.5};
}

/// A side has material if one of its corners is inside, or if the surface crosses it.
void March::add_sides(const Brick& brick) noexcept {
    constexpr std::array<unsigned, 6> corners_of_side{0x55, 0xAA, 0x33, 0xCC, 0x0F, 0xF0};
    const std::array numbers = numbers_of(brick.key);
    for (const Layer& layer : brick.layers) {
        for (const LayerCell& cell : layer.cells.of(brick.cells)) {
            const unsigned inside = brick.corners_inside(layer, cell);
            unsigned sides = 64U | cell.crossed;
            for (std::size_t way = 0; way < 6; ++way)
                sides |= (inside & corners_of_side[way]) != 0 ? 1U << way : 0;
            sides_[numbers[cell.cell]] |= static_cast<std::uint8_t>(sides);
        }
    }
}

std::optional<std::size_t> March::step(std::size_t number, std::size_t way) const noexcept {
    const std::size_t stride = std::size_t{1} << (way / 2 * 3);
    const bool rises = way % 2 == 1;
    if ((number >> (way / 2 * 3) & 7U) != (rises ? 7U : 0U)) return rises ? number + stride : number - stride;
    const std::uint32_t block = neighbours_[number / block_nodes][way];
    if (block == no_number) return {};
    return block * block_nodes + (number % block_nodes ^ 7 * stride);
}

std::optional<std::size_t> March::joined(std::size_t cell, std::size_t way) const noexcept {
    return (sides_[cell] >> way & 1) != 0 ? step(cell, way) : std::nullopt;
}

/// When a flat front would get to a cell, going by the neighbours that it has passed.
float March::arrival(std::size_t cell, float front) const noexcept {
    std::array<float, 3> passed{unreached, unreached, unreached};
    for (std::size_t way = 0; way < 6; ++way) {
        const auto other = joined(cell, way);
        if (other && distances_[*other] <= front)
            passed[way / 2] = std::min(passed[way / 2], distances_[*other]);
    }
    return arrival_after(passed);
}

bool March::run(float limit) noexcept {
    Array<std::pair<float, std::size_t>> front;
    for (const std::size_t cell : cells_) {
        if (distances_[cell] != unreached && !front.append({distances_[cell], cell}, allocator_))
            return false;
    }
    std::ranges::make_heap(front, std::greater{});
    while (!front.empty() && front[0].first <= limit) {
        std::ranges::pop_heap(front, std::greater{});
        const auto [distance, cell] = front.back();
        front.pop_back();
        if (distance != distances_[cell]) continue;
        for (std::size_t way = 0; way < 6; ++way) {
            const auto other = joined(cell, way);
            if (!other || distances_[*other] <= distance) continue;
            const float sooner = arrival(*other, distance);
            if (sooner >= distances_[*other]) continue;
            distances_[*other] = sooner;
            if (!front.append({sooner, *other}, allocator_)) return false;
            std::ranges::push_heap(front, std::greater{});
        }
    }
    return true;
}

bool March::move_to_nodes() noexcept {
    struct Round {
        float least = unreached;
        float sum = 0;
        float count = 0;
    };
    Array<Round> rounds;
    if (!rounds.assign(distances_.size(), {}, allocator_)) return false;
    const auto for_each_corner = [&](const auto& visit) {
        for (const std::size_t cell : cells_) {
            std::array<std::size_t, 8> corners{cell};
            for (std::size_t i = 1; i < 8; ++i) {
                const auto axis = static_cast<std::size_t>(std::countr_zero(i));
                corners[i] = step(corners[i & (i - 1)], 2 * axis + 1).value_or(cell);
            }
            for (const std::size_t node : corners) visit(rounds[node], distances_[cell]);
        }
    };
    for_each_corner([](Round& round, float distance) { round.least = std::min(round.least, distance); });
    for_each_corner([](Round& round, float distance) {
        if (distance > round.least + 3) return;  // Three steps reach any cell round a node.
        round.sum += distance;
        ++round.count;
    });
    std::ranges::transform(rounds, distances_.begin(), [](const Round& round) {
        return round.count == 0 ? unreached : round.sum / round.count;
    });
    return true;
}

std::array<float, simd::brick_nodes> March::read(std::uint32_t key) const noexcept {
    std::array<float, simd::brick_nodes> out;
    std::ranges::transform(numbers_of(key), out.begin(), [&](std::size_t node) {
        if (distances_[node] != unreached) return distances_[node];
        float sum = 0;
        float count = 0;
        for (std::size_t way = 0; way < 6; ++way) {
            const auto other = step(node, way);
            if (!other || distances_[*other] == unreached) continue;
            sum += distances_[*other];
            ++count;
        }
        return count == 0 ? unreached : sum / count;
    });
    return out;
}

}  // namespace mordant::detail
