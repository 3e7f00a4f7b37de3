#include "src/solid/support/pieces.hpp"

#include <bit>
#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {
namespace {

using TetValues = std::array<float, 4>;

/// For each node of a brick: the bricks round it that have that node too.
constexpr auto ways_of_node = [] {
    std::array<std::uint32_t, simd::brick_nodes> ways{};
    for (std::int32_t node = 0; node < brick_span * node_steps[2]; ++node) {
        const auto [x, y, z] = node_in_brick(node);
        const auto bits = [](std::int32_t at, std::int32_t step) {
            return (at == 0 ? 1U : 0U) | 1U << step | (at == brick_cells ? 1U << (2 * step) : 0U);
        };
        ways[static_cast<std::size_t>(node)] = bits(x, 1) * bits(y, 3) * bits(z, 9) & ~(1U << 13U);
    }
    return ways;
}();

/// Joins one member's nodes.
class MemberSets {
public:
    MemberSets(const Brick& brick, const Member& member, const LayerField& field, const std::int16_t* blade,
               PieceLists& lists)
        : brick_(brick), member_(member), field_(field), blade_(blade), lists_(lists) {
        member.for_each_node([&](std::uint32_t number, std::uint16_t node) { numbers_[node] = number; });
    }

    void add_cell(const Layer& layer, const LayerCell& cell, float share) {
        const unsigned signs = field_.signs[cell.cell];
        const unsigned inside = brick_.corners_inside(layer, cell);
        const unsigned split = blade_ != nullptr ? split_tets(cell.cell) : 0;
        const Material material = material_in(cell, signs & inside);
        // Every tetrahedron has the cell's first and last corners, so either joins them all.
        const bool is_one = (signs & 0x81U) != 0 && split == 0;
        const float bulk = share * std::max(static_cast<float>(std::popcount(signs & inside)) / 8,
                                            layer.has_volume() ? 1.0F / 64 : 0.7F);
        unsigned all = 0;
        for (std::size_t tet = 0; tet < 6; ++tet) {
            if ((split >> tet & 1U) != 0) {
                for (const float side : {1.0F, -1.0F}) add_side(cell, tet, inside, side, bulk / 6);
            } else if ((material.tets >> tet & 1U) != 0) {
                const unsigned corners = signs & tet_corners[tet];
                all |= corners;
                if (!is_one) join(cell.cell, corners).bulk += bulk / 6;
                if (((material.anchored | material.held) >> tet & 1U) != 0) {
                    BrickPieces::Flags& flags = join(cell.cell, corners);
                    flags.is_anchored |= material.anchored >> tet & 1U;
                    flags.is_held |= material.held >> tet & 1U;
                }
            }
        }
        if (is_one && all != 0) join(cell.cell, all).bulk += bulk;
    }

    /// Its piece is for now a node, plus 1.
    Grip grip_at(const Site& site) const {
        const std::size_t tet = tet_of(site.in_cell[0] >= site.in_cell[1], site.in_cell[1] >= site.in_cell[2],
                                       site.in_cell[0] >= site.in_cell[2]);
        const TetNodes nodes = tet_nodes(site.cell, tet);
        const TetValues weights = tet_weights(site.in_cell, tet);
        Grip grip;
        if (blade_ != nullptr &&
            std::ranges::none_of(nodes, [&](std::uint16_t node) { return blade_[node] == no_damage; })) {
            float height = 0;
            for (std::size_t i = 0; i < 4; ++i) height += weights[i] * height_at(nodes[i]);
            grip.side = height > 0 ? 1 : -1;
        }
        float value = 0;
        float best = -1;
        for (std::size_t i = 0; i < 4; ++i) {
            value += weights[i] * field_.nodes[nodes[i]];
            const bool is_across = grip.side != 0 && height_at(nodes[i]) * static_cast<float>(grip.side) < 0;
            if (field_.nodes[nodes[i]] <= 0 || is_across || weights[i] <= best ||
                !member_.has(node_in_brick(nodes[i])) || lists_.of_node[numbers_[nodes[i]]] == 0)
                continue;
            best = weights[i];
            grip.piece = numbers_[nodes[i]] + 1;
        }
        return value > 0 ? grip : Grip{};
    }

private:
    /// With a bit for each tetrahedron.
    struct Material {
        unsigned tets = 0;
        unsigned anchored = 0;  ///< Those in which some of an anchor is left.
        unsigned held = 0;      ///< Or of a kept face.
    };

    float height_at(std::uint16_t node) const {
        return (static_cast<float>(blade_[node]) + 0.5F) / simd::damage_steps;
    }

    unsigned split_tets(std::uint16_t cell) const {
        unsigned above = 0;
        unsigned far = 0;
        for (std::uint32_t corner = 0; corner < 8; ++corner) {
            const std::int16_t height = blade_[node_along(cell, corner)];
            above |= height >= 0 ? 1U << corner : 0;
            far |= height == no_damage ? 1U << corner : 0;
        }
        unsigned split = 0;
        for (std::size_t tet = 0; tet < 6 && above != 0 && above != 255; ++tet) {
            const unsigned own = tet_corners[tet];
            split |= (far & own) == 0 && (above & own) != 0 && (above & own) != own ? 1U << tet : 0;
        }
        return split;
    }

    /// Where the field is positive, a tetrahedron is convex. That region has material if it meets the
    /// surface, or else if its nodes are inside. `is_left(fragment's tetrahedron, site)` is asked of the
    /// surface.
    template <class IsLeft>
    Material material_in(const LayerCell& cell, unsigned full, const IsLeft& is_left) const {
        Material material;
        for (std::size_t tet = 0; tet < 6; ++tet)
            material.tets |= (full & tet_corners[tet]) != 0 ? 1U << tet : 0;
        for (const Fragment& fragment : cell.fragments.of(brick_.fragments)) {
            const unsigned tet = 1U << fragment.tet_number();
            const Patch& patch = brick_.patches[fragment.patch_number()];
            if ((fragment.is_anchor == 0 && !is_kept(patch.role) && (material.tets & tet) != 0) ||
                std::ranges::none_of(brick_.corners_of(fragment), [&](FragmentCorner corner) {
                    return is_left(fragment.tet_number(), patch.sites.first + corner.site);
                }))
                continue;
            material.tets |= tet;
            material.anchored |= fragment.is_anchor != 0 ? tet : 0;
            material.held |= is_kept(patch.role) ? tet : 0;
        }
        return material;
    }

    Material material_in(const LayerCell& cell, unsigned full) const {
        return material_in(cell, full,
                           [&](std::size_t /*tet*/, std::uint32_t site) { return field_.sites[site] > 0; });
    }

    /// Of a tetrahedron that the blade splits.
    void add_side(const LayerCell& cell, std::size_t tet, unsigned inside, float side, float bulk) {
        const TetNodes nodes = tet_nodes(cell.cell, tet);
        TetValues values{};
        unsigned corners = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            values[i] = std::min(field_.nodes[nodes[i]], side * height_at(nodes[i]));
            corners |= values[i] > 0 ? 1U << tet_lines(tet)[i] : 0;
        }
        if (corners == 0) return;
        const Material material =
            material_in(cell, corners & inside, [&](std::size_t own_tet, std::uint32_t site) {
                if (own_tet != tet) return false;
                const Place at = place_of(brick_.sites[site]) - place_of_node(cell.cell);
                const TetValues weights = tet_weights(Float3{at.x, at.y, at.z}, tet);
                return std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0F) > 0;
            });
        if ((material.tets >> tet & 1U) == 0) return;
        BrickPieces::Flags& flags = join(cell.cell, corners);
        flags.is_anchored |= material.anchored >> tet & 1U;
        flags.is_held |= material.held >> tet & 1U;
        flags.is_cut = 1;
        flags.bulk += bulk * static_cast<float>(std::popcount(corners)) / 4;
    }

    /// Returns the flags of one of them.
    BrickPieces::Flags& join(std::uint16_t cell, unsigned corners) {
        const auto first_of = [&](unsigned bits) {
            return numbers_[node_along(cell, static_cast<std::uint32_t>(std::countr_zero(bits)))];
        };
        std::uint32_t root = root_in(lists_.sets, first_of(corners));
        for (; corners != 0; corners &= corners - 1) {
            const std::uint32_t node = first_of(corners);
            lists_.of_node[node] = 1;
            if (lists_.sets[node] == root) continue;
            const auto [low, high] = std::minmax({root, root_in(lists_.sets, node)});
            root = lists_.sets[high] = low;
        }
        return lists_.node_flags[root];
    }

    const Brick& brick_;
    const Member& member_;
    const LayerField& field_;
    const std::int16_t* blade_;
    PieceLists& lists_;
    std::array<std::uint32_t, simd::brick_nodes> numbers_;  // For the nodes in its box.
};

class PieceFinder {
public:
    PieceFinder(const SolidData& solid, std::uint32_t key, Lane& lane)
        : solid_(solid),
          brick_(*solid.bricks.find(key)),
          contacts_(*solid.contacts.find(key)),
          lane_(lane),
          lists_(lane.pieces) {
        for (auto& side : inside_) side.fill(no_number);
    }

    std::optional<std::size_t> run(const BrickField& field, const BrickDamage* blade, Shelf& shelf) {
        const std::uint32_t count = brick_.member_nodes();
        if (!lists_.sets.assign(count, 0) || !lists_.node_flags.assign(count, {}) ||
            !lists_.of_node.assign(count, 0) || !lists_.grips.assign(contacts_.slot_count, {}) ||
            !lists_.flags.assign(1, {}))
            return {};
        std::iota(lists_.sets.begin(), lists_.sets.end(), 0U);
        for (const Member& member : brick_.members) {
            if (!add_member(member, field, blade != nullptr ? blade->of(member.body).data() : nullptr))
                return {};
        }
        join_contacts();
        if (!number_pieces()) return {};
        return shelf.put<BrickPieces>(lane_, [&](BrickPieces& pieces, const auto& add) {
            pieces.brick = &brick_;
            pieces.first_tie = contacts_.ties.first;
            add(pieces.of_node, lists_.of_node);
            add(pieces.flags, lists_.flags);
            add(pieces.ties, lists_.grips);
        });
    }

private:
    bool add_member(const Member& member, const BrickField& field, const std::int16_t* blade) {
        MemberSets sets(brick_, member, lane_.field, blade, lists_);
        const auto share = static_cast<float>(solid_.bodies[member.body].share);
        for (std::uint32_t number = member.layers.first; number < member.layers.end(); ++number) {
            const Layer& layer = brick_.layers[number];
            if (!lane_.field.read(brick_, layer, field)) return false;
            if (!field.has(member.body)) continue;
            lane_.field.read_sites(brick_, layer.sites);
            for (const LayerCell& cell : layer.cells.of(brick_.cells)) {
                if (lane_.field.signs[cell.cell] != 0) sets.add_cell(layer, cell, share);
            }
            for (const ContactEnd& end :
                 std::ranges::equal_range(contacts_.ends, number, {}, &ContactEnd::layer)) {
                const Grip grip = sets.grip_at(end.site);
                if (end.slot != ContactEnd::held)
                    lists_.grips[end.slot] = grip;
                else if (grip.piece != 0)
                    lists_.node_flags[grip.piece - 1].is_held = 1;
            }
            if (layer.has_volume() && brick_.members.size() > 1) join_inside(member, layer, blade);
        }
        return true;
    }

    /// In a pose, two bodies may have one node on both sides of the blade.
    void join_inside(const Member& member, const Layer& layer, const std::int16_t* blade) {
        member.for_each_node([&](std::uint32_t number, std::uint16_t node) {
            if (lists_.of_node[number] == 0 || !brick_.is_inside(layer, node)) return;
            const std::int16_t height = blade != nullptr ? blade[node] : no_damage;
            for (std::size_t side = 0; side < 2; ++side) {
                std::uint32_t& last = inside_[side][node];
                const bool is_across = height != no_damage && (height >= 0) != (side == 0);
                if (is_across && last != no_number && inside_[1 - side][node] != last)
                    lists_.node_flags[number].is_cut = lists_.node_flags[last].is_cut = 1;
                if (is_across) continue;
                if (last != no_number) unite(lists_.sets, last, number);
                last = number;
            }
        });
    }

    /// Leaves only the ties' grips.
    void join_contacts() {
        Scratch<Grip>& grips = lists_.grips;
        for (std::uint32_t slot = 0; slot < contacts_.ties.count; ++slot) {
            if (grips[slot].piece == 0) continue;
            BrickPieces::Flags& flags = lists_.node_flags[grips[slot].piece - 1];
            if (grips[slot].side != 0) flags.is_cut = 1;
            if (solid_.ties->ends[contacts_.ties.first + slot].other == no_number) flags.is_held = 1;
        }
        for (std::uint32_t slot = contacts_.ties.count; slot < grips.size(); slot += 2) {
            const Grip& first = grips[slot];
            const Grip& second = grips[slot + 1];
            if (first.holds(second))
                unite(lists_.sets, first.piece - 1, second.piece - 1);
            else if (first.piece != 0 && second.piece != 0)
                lists_.node_flags[first.piece - 1].is_cut = lists_.node_flags[second.piece - 1].is_cut = 1;
        }
        grips.resize(contacts_.ties.count);
    }

    bool number_pieces() {
        bool has_room = true;
        for (const Member& member : brick_.members) {
            member.for_each_node([&](std::uint32_t number, std::uint16_t node) {
                if (!has_room || lists_.of_node[number] == 0) return;
                const std::uint32_t root = root_in(lists_.sets, number);
                lists_.of_node[number] = root == number ? lists_.flags.size() : lists_.of_node[root];
                has_room = root != number || lists_.flags.append({});
                if (!has_room) return;
                BrickPieces::Flags& piece = lists_.flags[lists_.of_node[number]];
                const BrickPieces::Flags& own = lists_.node_flags[number];
                piece.ways = (piece.ways | ways_of_node[node]) & 0x7FFFFFFU;
                piece.is_anchored |= own.is_anchored;
                piece.is_held |= own.is_held;
                piece.is_cut |= own.is_cut;
                piece.bulk += own.bulk;
            });
        }
        for (Grip& grip : lists_.grips) grip.piece = grip.piece == 0 ? 0 : lists_.of_node[grip.piece - 1];
        return has_room;
    }

    const SolidData& solid_;
    const Brick& brick_;
    const Contacts& contacts_;
    Lane& lane_;
    PieceLists& lists_;
    // Above the blade and below it: the last member's node that is left inside it there.
    std::array<std::array<std::uint32_t, simd::brick_nodes>, 2> inside_;
};

}  // namespace

std::optional<std::size_t> find_pieces(const SolidData& solid, std::uint32_t key, const BrickField& field,
                                       const BrickDamage* blade, Lane& lane, Shelf& shelf) noexcept {
    return PieceFinder(solid, key, lane).run(field, blade, shelf);
}

std::optional<std::size_t> BrickPieces::make(const SolidData& solid, std::uint32_t key, Lane& lane,
                                             Shelf& shelf) noexcept {
    return find_pieces(solid, key, {}, nullptr, lane, shelf);
}

}  // namespace mordant::detail
