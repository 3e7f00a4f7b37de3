#include "src/solid/support/falls.hpp"

#include "src/base/heap_sort.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

std::int16_t distance_to_blade(std::int16_t height) {
    return std::max(height, turned_over(height));
}

/// Calls `visit(other)` for the nodes that share a tetrahedron with one of a brick's own.
template <class Visit>
void for_each_neighbour(std::uint16_t node, const Visit& visit) {
    for (std::uint32_t line = 1; line < 8; ++line) {
        visit(std::size_t{node} - node_along(0, line));
        visit(std::size_t{node_along(node, line)});
    }
}

/// One member's nodes, divided between what falls and what stays. Each side gets the field where it is, and
/// the field turned over where the other is. Near a blade, the distance to that takes the field's place, so
/// both end at the blade.
class Division {
public:
    Division(const BrickPieces& pieces, const Member& member, std::span<const bool> is_falling,
             BrickField field, const Damage* blade)
        : pieces_(pieces),
          member_(member),
          is_falling_(is_falling),
          blade_(blade != nullptr ? blade->of(pieces.brick->key, member.body) : whole_nodes) {
        field.pieces = nullptr;
        field_ = baked_field(field, *pieces.brick, member);
        for_each_falling([&](std::uint16_t node) {
            if (is_near_blade(node)) sides_ |= side_of(node);
        });
    }

    DamageNodes what_falls() const {
        DamageNodes nodes = field_;
        for (std::size_t node = 0; &blade_ != &whole_nodes && node < nodes.size(); ++node)
            nodes[node] = std::min(nodes[node], distance_to_blade(blade_[node]));
        member_.for_each_node([&](std::uint32_t number, std::uint16_t node) {
            if (pieces_.of_node[number] != 0 && !is_falling_[pieces_.of_node[number]])
                nodes[node] = taken(node);
        });
        if (sides_ != 0) end_holes_at_blade(false, nodes);
        return nodes;
    }

    /// The nodes just outside get their field turned over too. That changes nothing now, and keeps the fall's
    /// shape if progress falls.
    DamageNodes what_stays(bool has_progress) const {
        DamageNodes nodes = whole_nodes;
        if (sides_ != 0) std::ranges::transform(blade_, nodes.begin(), distance_to_blade);
        for_each_falling([&](std::uint16_t node) {
            nodes[node] = taken(node);
            if (!has_progress) return;
            for_each_neighbour(node, [&](std::size_t other) {
                if (field_[other] < 0) nodes[other] = std::min(nodes[other], turned_over(field_[other]));
            });
        });
        if (sides_ != 0) end_holes_at_blade(true, nodes);
        return nodes;
    }

    /// Lowers the air on the fall's side of the blade, or on the other, so that normals are right up to the
    /// rim.
    void lower_air(bool on_own_side, DamageNodes& air) const {
        if (sides_ != 1 && sides_ != 2) return;
        for (std::size_t node = 0; node < air.size(); ++node) {
            if (is_near_blade(node) && (side_of(node) == sides_) == on_own_side)
                air[node] = std::min(air[node], taken(node));
        }
    }

private:
    bool is_near_blade(std::size_t node) const { return blade_[node] != no_damage; }
    unsigned side_of(std::size_t node) const { return blade_[node] >= 0 ? 1 : 2; }

    std::int16_t taken(std::size_t node) const {
        return turned_over(distance_to_blade(is_near_blade(node) ? blade_[node] : field_[node]));
    }

    template <class Visit>
    void for_each_falling(const Visit& visit) const {
        member_.for_each_node([&](std::uint32_t number, std::uint16_t node) {
            if (is_falling_[pieces_.of_node[number]]) visit(node);
        });
    }

    /// Or the material between a node and a hole would reach past the blade.
    void end_holes_at_blade(bool on_own_side, DamageNodes& nodes) const {
        for_each_falling([&](std::uint16_t node) {
            if (!is_near_blade(node)) return;
            for_each_neighbour(node, [&](std::size_t other) {
                if (field_[other] < 0 && is_near_blade(other) &&
                    (side_of(other) == side_of(node)) == on_own_side)
                    nodes[other] = std::min(nodes[other], taken(other));
            });
        });
    }

    const BrickPieces& pieces_;
    const Member& member_;
    std::span<const bool> is_falling_;
    const DamageNodes& blade_;
    DamageNodes field_;
    unsigned sides_ = 0;  // That the fall has: 1 above the blade, and 2 below.
};

class Divider {
public:
    Divider(Graph& graph, const Damage* blade, Workshop& shop)
        : graph_(graph), blade_(blade), shop_(shop), lists_(shop.falls) {
        shop.imprint.clear();
    }

    /// Its bricks are all that have any of its nodes.
    bool add_fall(std::span<const PieceName> fall, std::uint32_t next_cut, DebrisList& debris) {
        if (!list_extent(fall)) return false;
        for (const std::uint32_t key : lists_.keys) {
            const auto is_wanted = [&](const Member& member) {
                return std::ranges::binary_search(lists_.bodies, member.body);
            };
            if (!mark(key, fall) || !divide(key, false, is_wanted)) return false;
        }
        return debris.add_leaver(lists_.keys, lists_.bodies, shop_.imprint, next_cut, true);
    }

    /// `falling` is in ascending order.
    bool add_remainder(std::span<const PieceName> falling) {
        for (std::size_t i = 0; i < falling.size(); ++i) {
            const std::uint32_t key = falling[i].brick;
            if (i != 0 && key == falling[i - 1].brick) continue;
            if (!mark(key, falling) ||
                !divide(key, true, [&](const Member& member) { return has_falling(member); }))
                return false;
        }
        return true;
    }

private:
    bool mark(std::uint32_t key, std::span<const PieceName> falling) {
        pieces_ = graph_.pieces_of(key);
        if (pieces_ == nullptr || !lists_.is_falling.assign(pieces_->flags.size(), false, shop_.allocator))
            return false;
        for (const PieceName& name : std::ranges::equal_range(falling, key, {}, &PieceName::brick))
            lists_.is_falling[name.piece] = true;
        return true;
    }

    bool has_falling(const Member& member) const {
        return std::any_of(pieces_->of_node.begin() + member.first_node,
                           pieces_->of_node.begin() + member.end_node(),
                           [&](std::uint32_t piece) { return lists_.is_falling[piece]; });
    }

    bool list_extent(std::span<const PieceName> fall) {
        lists_.keys.clear();
        lists_.bodies.clear();
        bool ok = true;
        for (const PieceName& name : fall) {
            graph_.for_each_step(name, [&](const Step& step) {
                ok = ok && (step.tie != no_number || lists_.keys.append(step.brick, shop_.allocator));
            });
            if (&name != fall.data() && (&name)[-1].brick == name.brick) continue;
            if (!lists_.keys.append(name.brick, shop_.allocator) || !mark(name.brick, fall)) return false;
            for (const Member& member : pieces_->brick->members)
                ok = ok && (!has_falling(member) || lists_.bodies.append(member.body, shop_.allocator));
        }
        make_unique(lists_.keys);
        make_unique(lists_.bodies);
        return ok;
    }

    template <class IsWanted>
    bool divide(std::uint32_t key, bool stays, const IsWanted& is_wanted) {
        const BrickField field = graph_.subject.field(key);
        DamageNodes air = whole_nodes;
        for (const Member& member : pieces_->brick->members) {
            if (!is_wanted(member)) continue;
            const Division division(*pieces_, member, lists_.is_falling, field, blade_);
            division.lower_air(stays, air);
            if (!shop_.imprint.lower(
                    key, member.body,
                    stays ? division.what_stays(field.scores != nullptr) : division.what_falls()))
                return false;
        }
        return blade_ == nullptr || shop_.imprint.lower(key, other_bodies, air);
    }

    Graph& graph_;
    const Damage* blade_;
    Workshop& shop_;
    FallLists& lists_;
    const BrickPieces* pieces_ = nullptr;  // Of the brick that is marked.
};

}  // namespace

DamageNodes baked_field(const BrickField& field, const Brick& brick, const Member& member) noexcept {
    alignas(64) std::array<float, simd::brick_nodes> values;
    DamageNodes nodes = field.damage != nullptr ? field.damage->of(member.body) : whole_nodes;
    if (field.scores == nullptr && field.pieces == nullptr) return nodes;
    field.mix(brick.layers[member.layers.first].stuff, member.body, values.data());
    field.leave_out_hidden(member.body, values.data());
    std::ranges::transform(values, nodes.begin(), damage_at);
    return nodes;
}

bool list_falls(Graph& graph, const Damage* blade, std::uint32_t next_cut, DebrisList& debris,
                Workshop& shop) noexcept {
    return std::ranges::all_of(shop.search.falls, [&](const Stretch& fall) {
        return Divider(graph, blade, shop).add_fall(fall.of(shop.search.falling), next_cut, debris);
    });
}

bool press_falls(Graph& graph, const Damage* blade, Workshop& shop) noexcept {
    heap_sort(shop.search.falling);
    shop.falls.imprint.clear();
    return Divider(graph, blade, shop).add_remainder(shop.search.falling) &&
           shop.imprint.move_to(shop.falls.imprint, shop.allocator) &&
           press(graph.subject, shop.falls.imprint, shop);
}

}  // namespace mordant::detail
