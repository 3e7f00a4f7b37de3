// A shard is what a shatter's stencil covers, and is nearer to one seed than to any other.
#include "src/base/heap_sort.hpp"
#include "src/solid/damage/cut.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

class Shatterer {
public:
    Shatterer(Graph& graph, const Cut& cut, Workshop& shop)
        : graph_(graph),
          subject_(graph.subject),
          cut_(cut),
          shop_(shop),
          lists_(shop.falls),
          keys_(shop.search.keys) {}

    bool measure() {
        lists_.places.clear();
        return (cut_.head.shards == 0 || list_places()) &&
               lists_.covered.append(lists_.places.count(), shop_.allocator);
    }

    bool run(std::uint32_t covered, std::uint32_t next_cut, DebrisList& debris) {
        shop_.change.start(subject_.damage);
        if (!list_places()) return false;
        if (lists_.places.empty()) return true;
        if (!plant_seeds(covered)) return false;
        for (const Vector& seed : lists_.seeds) {
            shop_.imprint.clear();
            lists_.keys.clear();
            lists_.bodies.clear();
            if (!std::ranges::all_of(keys_, [&](std::uint32_t key) { return add_brick(seed, key); }))
                return false;
            make_unique(lists_.bodies);
            if (!lists_.bodies.empty() &&
                !debris.add_leaver(lists_.keys, lists_.bodies, shop_.imprint, next_cut, false))
                return false;
        }
        return std::ranges::all_of(cut_.stencil.keys(), [&](std::uint32_t key) {
            return !subject_.map.has(key) || shop_.change.lower(key, cut_.stencil);
        });
    }

private:
    DamageNodes field_of(const Brick& brick, const Member& member) const {
        BrickField field = subject_.field(brick.key);
        field.hide(graph_.known_pieces(brick.key));
        DamageNodes nodes = baked_field(field, brick, member);
        const DamageNodes& stencil = cut_.stencil.of(brick.key, member.body);
        for (std::size_t node = 0; node < nodes.size(); ++node)
            nodes[node] = std::min(nodes[node], turned_over(stencil[node]));
        return nodes;
    }

    /// The nodes of what it covers, in cells. One is outside only if its cell has no node inside.
    bool list_places() {
        keys_.clear();
        lists_.places.clear();
        bool ok = true;
        for (const std::uint32_t key : cut_.stencil.keys())
            ok = ok && (!subject_.map.has(key) || keys_.append(key, shop_.allocator));
        make_unique(keys_);
        if (!ok || !subject_.solid.bricks.make(subject_.solid, keys_, shop_.crew, subject_.jobs))
            return false;
        for (const std::uint32_t key : keys_) {
            const Brick& brick = *subject_.solid.bricks.find(key);
            for (const Member& member : brick.members) {
                if (!subject_.has(member.body)) continue;
                const DamageNodes nodes = field_of(brick, member);
                const Layer& layer = brick.layers[member.layers.first];
                for (const LayerCell& cell : layer.cells.of(brick.cells)) {
                    const unsigned inside = brick.corners_inside(layer, cell);
                    const std::uint16_t node = cell.cell;
                    if (nodes[node] >= 0 && (inside == 0 || (inside & 1U) != 0))
                        ok = ok &&
                             lists_.places.append(to_vector(plus(first_node_of(key), node_in_brick(node))),
                                                  shop_.allocator);
                }
            }
        }
        return ok;
    }

    /// They crowd toward the middle. Each is the loneliest of a few places about as far from there.
    bool plant_seeds(std::uint32_t covered) {
        Array<Vector>& places = lists_.places;
        const Vector middle = subject_.solid.lattice.in_cells(widen(cut_.head.middle));
        heap_sort(places, [&](const Vector& at) {
            return std::array{dot(at - middle, at - middle), at.z, at.y, at.x};
        });
        const double own_share = static_cast<double>(places.count()) / std::max(covered, places.count());
        const std::uint32_t count = std::clamp(
            static_cast<std::uint32_t>(std::round(cut_.head.shards * own_share)), 1U, places.count());
        lists_.seeds.clear();
        if (!lists_.seeds.reserve(count, shop_.allocator)) return false;
        Dice dice(hash_values(std::span{&cut_.head, 1}, 0));
        for (std::uint32_t i = 0; i < count; ++i) {
            std::pair<double, Vector> best{-1, {}};
            for (int attempt = 0; attempt < 6; ++attempt) {
                const double share = (i + dice.next()) / count;
                const double rank = (0.25 + 0.75 * share) * share * 0.7;
                const Vector at =
                    places[static_cast<std::size_t>(rank * places.count())] + dice.in_ball() * 0.45;
                double room = HUGE_VAL;
                for (const Vector& seed : lists_.seeds) room = std::min(room, dot(at - seed, at - seed));
                if (room > best.first) best = {room, at};
            }
            lists_.seeds.push_back(best.second);
        }
        return true;
    }

    /// The distance from the nearest wall round a seed. Nothing for a brick that is wholly beyond one.
    std::optional<DamageNodes> walls_of(const Vector& seed, std::uint32_t key) const {
        const Vector middle = to_vector(first_node_of(key)) + Vector{4, 4, 4};
        const auto for_each_wall = [&](const auto& visit) {
            for (const Vector& other : lists_.seeds) {
                const Vector inward = normalized(seed - other);
                const double reach = 5 * (std::abs(inward.x) + std::abs(inward.y) + std::abs(inward.z));
                if (reach != 0) visit(inward, dot(inward, middle - (seed + other) * 0.5), reach);
            }
        };
        bool is_beyond = false;
        for_each_wall([&](const Vector& /*inward*/, double depth, double reach) {
            is_beyond = is_beyond || depth < -reach;
        });
        if (is_beyond) return {};
        std::array<double, simd::brick_nodes> nearest;
        nearest.fill(HUGE_VAL);
        for_each_wall([&](const Vector& inward, double depth, double reach) {
            if (depth - reach > distance_of(no_damage)) return;
            for_each_in_box({-1, -1, -1}, {1, brick_span, brick_span}, [&](const Int3& first) {
                const double start = depth + dot(inward, to_vector(first) - Vector{4, 4, 4});
                double* row = &nearest[node_number(first)];
                for (int x = 0; x < brick_span; ++x) row[x] = std::min(row[x], start + inward.x * x);
            });
        });
        DamageNodes walls;
        std::ranges::transform(nearest, walls.begin(), damage_at);
        return walls;
    }

    bool add_brick(const Vector& seed, std::uint32_t key) {
        const std::optional<DamageNodes> walls = walls_of(seed, key);
        if (!walls) return true;
        const Brick& brick = *subject_.solid.bricks.find(key);
        for (const Member& member : brick.members) {
            if (!subject_.has(member.body)) continue;
            DamageNodes nodes = field_of(brick, member);
            lower_to(nodes, *walls);
            bool has_any = false;
            member.for_each_node(
                [&](std::uint32_t /*number*/, std::uint16_t node) { has_any = has_any || nodes[node] >= 0; });
            if (!shop_.imprint.lower(key, member.body, nodes) ||
                (has_any && !lists_.bodies.append(member.body, shop_.allocator)))
                return false;
        }
        return lists_.keys.append(key, shop_.allocator);
    }

    Graph& graph_;
    const Subject& subject_;
    const Cut& cut_;
    Workshop& shop_;
    FallLists& lists_;
    Array<std::uint32_t>& keys_;  // Of the stencil.
};

}  // namespace

bool measure_cover(Graph& graph, const Cut& cut, Workshop& shop) noexcept {
    return Shatterer(graph, cut, shop).measure();
}

bool list_shards(Graph& graph, const Cut& cut, std::uint32_t covered, std::uint32_t next_cut,
                 DebrisList& debris, Workshop& shop) noexcept {
    return Shatterer(graph, cut, shop).run(covered, next_cut, debris);
}

}  // namespace mordant::detail
