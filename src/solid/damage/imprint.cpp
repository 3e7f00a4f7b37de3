#include "src/solid/damage/imprint.hpp"

#include "src/base/heap_sort.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

void add_to_mask(const Member& member, std::int32_t corner, BlockMask& mask) {
    const Int3 first = minus(block_offset(corner), {1, 1, 1});
    for (std::int32_t row = 0; row < std::ssize(mask); ++row) {
        const std::int32_t y = first[1] + row % brick_cells;
        const std::int32_t z = first[2] + row / brick_cells;
        if (std::min(y, z) < 0 || std::max(y, z) > brick_cells) continue;
        const unsigned bits =
            member.rows[static_cast<std::size_t>(z) * Member::side + static_cast<std::size_t>(y)];
        mask[static_cast<std::size_t>(row)] |= static_cast<std::uint8_t>(bits << 1U >> (first[0] + 1));
    }
}

/// `from` where the mask has a bit.
BlockDamage blended(BlockDamage block, const BlockDamage& from, const BlockMask& mask) {
    for (std::size_t row = 0; row < mask.size(); ++row) {
        for (std::size_t x = 0; mask[row] != 0 && x < 8; ++x)
            block[8 * row + x] = (mask[row] >> x & 1) != 0 ? from[8 * row + x] : block[8 * row + x];
    }
    return block;
}

BlockDamage lowered(BlockDamage block, const BlockDamage& by) {
    for (std::size_t node = 0; node < block_nodes; ++node) block[node] = std::min(block[node], by[node]);
    return block;
}

/// A body's damage matters only at the nodes that it has. So each node of the shared damage takes the value
/// of the first body that has it, and only a body that disagrees with that needs its own.
class Press {
public:
    Press(const Subject& subject, Workshop& shop) : subject_(subject), shop_(shop), lists_(shop.press) {}

    bool press_block(std::span<const ImprintBlock> wanted) {
        const std::uint32_t key = wanted[0].key;
        if (!list_bodies(key)) return false;
        const BlockDamage before = gather_block(subject_.map, *subject_.damage, other_bodies, key);
        BlockDamage shared = before;
        for (const ImprintBlock& each : wanted) shared = lowered(shared, each.nodes);
        lists_.values.clear();
        if (!lists_.values.reserve(lists_.bodies.size(), shop_.allocator)) return false;
        for (const std::uint32_t body : lists_.bodies) {
            BlockDamage own = has_own(body, *subject_.damage)
                                  ? gather_block(subject_.map, *subject_.damage, body, key)
                                  : before;
            const auto found = std::ranges::lower_bound(wanted, body, {}, &ImprintBlock::body);
            if (found != wanted.end() && found->body == body) {
                own = lowered(own, found->nodes);
                if (wanted.back().body == other_bodies)
                    own = blended(lowered(own, wanted.back().nodes), own, lists_.masks.at(body));
            }
            lists_.values.push_back(own);
        }
        for (std::size_t i = lists_.bodies.size(); i-- != 0;)
            shared = blended(shared, lists_.values[i], lists_.masks.at(lists_.bodies[i]));
        if (!scatter_block(subject_.map, shared, other_bodies, key, shop_.change)) return false;
        for (std::size_t i = 0; i < lists_.bodies.size(); ++i) {
            const std::uint32_t body = lists_.bodies[i];
            const bool agrees = blended(shared, lists_.values[i], lists_.masks.at(body)) == shared;
            if ((!agrees || has_own(body, shop_.change)) &&
                !scatter_block(subject_.map, agrees ? shared : lists_.values[i], body, key, shop_.change))
                return false;
        }
        return true;
    }

private:
    bool has_own(std::uint32_t body, const Damage& damage) const {
        return std::ranges::any_of(lists_.keys, [&](std::uint32_t brick) {
            return &damage.of(brick, body) != &damage.of(brick, other_bodies);
        });
    }

    /// Those that have any of its nodes, or damage of their own there. It also lists the block's bricks.
    bool list_bodies(std::uint32_t key) {
        const SolidData& solid = subject_.solid;
        lists_.masks.clear();
        lists_.bodies.clear();
        lists_.keys.clear();
        bool ok = true;
        for_each_brick_of_block(subject_.map, key, [&](std::uint32_t brick, std::int32_t corner) {
            ok = ok && lists_.keys.append(brick, shop_.allocator) &&
                 shop_.change.list_bodies(brick, lists_.bodies, shop_.allocator);
            for (const Member& member : solid.bricks.find(brick)->members) {
                if (!ok || !subject_.has(member.body)) continue;
                BlockMask* mask = lists_.masks.claim(member.body, {}, shop_.allocator);
                ok = mask != nullptr;
                if (ok) add_to_mask(member, corner, *mask);
            }
        });
        for (const std::uint32_t body : lists_.bodies)
            ok = ok && lists_.masks.claim(body, {}, shop_.allocator) != nullptr;
        ok = ok && lists_.bodies.assign(lists_.masks.keys(), shop_.allocator);
        make_unique(lists_.bodies);
        return ok;
    }

    const Subject& subject_;
    Workshop& shop_;
    PressLists& lists_;
};

}  // namespace

bool Imprint::lower(std::uint32_t brick, std::uint32_t body, const DamageNodes& nodes) noexcept {
    for (std::int32_t corner = 0; corner < 8; ++corner) {
        ImprintBlock own{block_key(brick, corner), body, whole_block};
        for_each_block_row(corner, [&](std::size_t place, std::size_t node, std::size_t count) {
            copy_row(&nodes[node], count, &own.nodes[place]);
        });
        if (own.nodes == whole_block) continue;
        ImprintBlock* block = blocks_.claim(vertex_key(own.key, body), own, allocator_);
        if (block == nullptr) return false;
        block->nodes = lowered(block->nodes, own.nodes);
    }
    return true;
}

bool Imprint::move_to(Array<ImprintBlock>& blocks, const Allocator& allocator) noexcept {
    if (!order_.assign(blocks_.keys(), allocator_) || !blocks.reserve_more(order_.size(), allocator))
        return false;
    heap_sort(order_);
    for (const std::uint64_t name : order_) blocks.push_back(blocks_.at(name));
    clear();
    return true;
}

bool press(const Subject& subject, std::span<const ImprintBlock> imprint, Workshop& shop) noexcept {
    Array<std::uint32_t>& keys = shop.press.keys;
    keys.clear();
    bool ok = true;
    for (const ImprintBlock& block : imprint) {
        for_each_brick_of_block(subject.map, block.key, [&](std::uint32_t brick, std::int32_t /*corner*/) {
            ok = ok && keys.append(brick, shop.allocator);
        });
    }
    make_unique(keys);
    if (!ok || !subject.solid.bricks.make(subject.solid, keys, shop.crew, subject.jobs)) return false;
    shop.change.start(subject.damage);
    while (!imprint.empty()) {
        const std::size_t count =
            std::ranges::equal_range(imprint, imprint[0].key, {}, &ImprintBlock::key).size();
        if (!Press(subject, shop).press_block(std::exchange(imprint, imprint.subspan(count)).first(count)))
            return false;
    }
    return true;
}

}  // namespace mordant::detail
