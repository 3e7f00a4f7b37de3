#include "src/solid/saved/block_code.hpp"

#include <bit>

namespace mordant::detail {
namespace {

/// Bits run from the lowest of each byte.
class BitWriter {
public:
    explicit BitWriter(std::span<std::byte> out) : out_(out) { std::ranges::fill(out, std::byte{}); }

    void put(std::uint32_t value, unsigned count) {
        for (unsigned i = 0; i < count; ++i, ++bits_)
            out_[bits_ / 8] |= static_cast<std::byte>((value >> i & 1U) << (bits_ % 8));
    }
    std::size_t bytes() const { return (bits_ + 7) / 8; }

private:
    std::span<std::byte> out_;
    std::size_t bits_ = 0;
};

/// Past the end it reads zeros.
class BitReader {
public:
    explicit BitReader(std::span<const std::byte> in) : in_(in) {}

    std::uint32_t take(unsigned count) {
        std::uint32_t value = 0;
        for (unsigned i = 0; i < count; ++i, ++bits_) {
            if (bits_ / 8 < in_.size())
                value |= (std::to_integer<std::uint32_t>(in_[bits_ / 8]) >> (bits_ % 8) & 1U) << i;
        }
        return value;
    }
    std::size_t bytes() const { return (bits_ + 7) / 8; }

private:
    std::span<const std::byte> in_;
    std::size_t bits_ = 0;
};

/// Goes through a box of nodes. `miss_at(place, guess, order)` must leave the node in `damage`, and return
/// its miss. The order is how many bits a miss is expected to have, going by those of its neighbours.
template <class MissAt>
void walk_box(const Int3& low, const Int3& size, const BlockDamage& damage, const MissAt& miss_at) {
    std::array<std::uint32_t, block_nodes> misses{};
    for_each_in_box(low, size, [&](const Int3& at) {
        std::int32_t guess = at == low ? no_damage : 0;
        std::uint32_t nearby = 0;
        std::uint32_t neighbours = 0;
        for (std::uint32_t line = 1; line < 8; ++line) {
            const auto bits = static_cast<std::int32_t>(line);
            const Int3 before = minus(at, {bits & 1, bits >> 1 & 1, bits >> 2});
            if (std::ranges::min(minus(before, low)) < 0) continue;
            guess += damage[place_in_block(before)] * (std::popcount(line) == 2 ? -1 : 1);
            if (!std::has_single_bit(line)) continue;
            nearby += misses[place_in_block(before)];
            ++neighbours;
        }
        const auto order = static_cast<unsigned>(std::bit_width(nearby / (2 * std::max(neighbours, 1U))));
        misses[place_in_block(at)] =
            miss_at(place_in_block(at), std::clamp<std::int32_t>(guess, most_damage, no_damage), order);
    });
}

}  // namespace

std::size_t encode_block(const BlockDamage& damage, const BlockDamage& before,
                         std::span<std::byte, most_block_bytes> out) noexcept {
    Int3 low{brick_cells, brick_cells, brick_cells};
    Int3 end{};
    for_each_in_box({}, {brick_cells, brick_cells, brick_cells}, [&](const Int3& at) {
        for (std::size_t axis = 0; axis < 3 && damage[place_in_block(at)] != before[place_in_block(at)];
             ++axis) {
            low[axis] = std::min(low[axis], at[axis]);
            end[axis] = std::max(end[axis], at[axis] + 1);
        }
    });
    BitWriter bits(out);
    for (std::size_t axis = 0; axis < 3; ++axis)
        bits.put(static_cast<std::uint32_t>(low[axis] + 16 * (end[axis] - low[axis])), 8);
    walk_box(low, minus(end, low), damage, [&](std::size_t place, std::int32_t guess, unsigned order) {
        const std::int32_t off = damage[place] - guess;
        const auto miss = static_cast<std::uint32_t>(off < 0 ? -2 * off - 1 : 2 * off);
        const std::uint32_t code = miss + (1U << order);
        const auto width = static_cast<unsigned>(std::bit_width(code)) - 1;
        bits.put(1U << (width - order), width - order + 1);
        bits.put(code, width);
        return miss;
    });
    return bits.bytes();
}

std::optional<std::size_t> decode_block(std::span<const std::byte> bytes, BlockDamage& damage) noexcept {
    BitReader bits(bytes);
    Int3 low{};
    Int3 size{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = static_cast<std::int32_t>(bits.take(4));
        size[axis] = static_cast<std::int32_t>(bits.take(4));
    }
    if (std::ranges::max(plus(low, size)) > brick_cells) return {};
    bool is_sound = true;
    walk_box(low, size, damage, [&](std::size_t place, std::int32_t guess, unsigned order) {
        constexpr unsigned too_wide = 14;
        unsigned width = order;
        while (width < too_wide && bits.take(1) == 0) ++width;
        const std::uint32_t miss = (1U << width) + bits.take(width) - (1U << order);
        const auto half = static_cast<std::int32_t>(miss / 2);
        const std::int32_t value = guess + (miss % 2 == 0 ? half : -1 - half);
        is_sound = is_sound && value >= most_damage && value <= no_damage;
        damage[place] = is_sound ? static_cast<std::int16_t>(value) : no_damage;
        return is_sound ? miss : 0;
    });
    return is_sound && bits.bytes() <= bytes.size() ? std::optional{bits.bytes()} : std::nullopt;
}

}  // namespace mordant::detail
