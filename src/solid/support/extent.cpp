#include "src/solid/support/extent.hpp"

#include "src/base/hash.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

/// The nodes that a brick keeps of another's cells.
void take_nodes_of(const Int3& offset, DamageNodes& nodes) {
    Int3 low{};
    Int3 size{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = std::max(offset[axis], -1);
        size[axis] = std::min(offset[axis] + brick_cells, brick_cells + 1) + 1 - low[axis];
    }
    for_each_in_box(low, size, [&](const Int3& at) {
        std::int16_t& node = nodes[node_number(at)];
        node = std::min(node, turned_over(node));
    });
    pad_nodes(nodes.data());
}

}  // namespace

bool Extent::assign(const SolidData& solid, const ExtentView& view, const JobSystem& jobs,
                    Workshop& shop) noexcept {
    birth.start(nullptr);
    return map.assign(view.keys, solid.lattice, allocator) && bodies.assign(view.bodies, allocator) &&
           solid.bricks.make(solid, view.keys, shop.crew, jobs) &&
           press(subject(solid, jobs), view.imprint, shop) && birth.absorb(shop.change) && seal(solid, shop);
}

bool Extent::seal(const SolidData& solid, Workshop& shop) noexcept {
    shop.change.start(&birth);
    bool ok = true;
    for (const std::uint32_t key : map.regions()) {
        solid.map.for_each_round(key, [&](std::uint32_t other, const Int3& offset) {
            if (!ok || map.has(other)) return;
            BrickDamage* brick = shop.change.open(key);
            ok = brick != nullptr;
            if (!ok) return;
            take_nodes_of(offset, brick->shared);
            for (BrickDamage::Own& own : brick->own) take_nodes_of(offset, own.nodes);
        });
    }
    return ok && birth.absorb(shop.change);
}

bool Extent::limit(Damage& change) const noexcept {
    for (std::size_t i = 0; i < change.keys().size(); ++i) {
        if (!change.lower(change.keys()[i], birth)) return false;
    }
    return true;
}

std::uint64_t Extent::hash() const noexcept {
    return hash_values(map.regions(), hash_values(std::span{bodies}, std::bit_cast<std::uint64_t>(weight)));
}

}  // namespace mordant::detail
