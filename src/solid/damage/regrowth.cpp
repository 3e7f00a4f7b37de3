#include "src/solid/damage/regrowth.hpp"

#include "src/solid/progress/march.hpp"

namespace mordant::detail {
namespace {

/// The corners of the brick's tetrahedra in which a body has any.
std::array<bool, simd::brick_nodes> nodes_with_material(const Brick& brick, std::uint32_t body) {
    std::array<bool, simd::brick_nodes> has_material{};
    for (const Member& member : brick.members) {
        if (body != other_bodies && body != member.body) continue;
        for_each_in_box(member.low, member.size, [&](const Int3& at) {
            if (member.has(at)) has_material[node_number(at)] = true;
        });
    }
    return has_material;
}

}  // namespace

class Regrowth::Pass {
public:
    Pass(Regrowth& own, const SolidData& solid, const Stroke& stroke, const Allocator& allocator)
        : own_(own), nodes_(own.nodes_), solid_(solid), stroke_(stroke), allocator_(allocator) {}

    bool gather(std::span<const std::uint32_t> bricks, std::uint32_t body, const Damage& damage) {
        if (!own_.keys_.assign(bricks, allocator_) || !widen_to_blocks(own_.keys_, allocator_) ||
            !own_.neighbours_.assign(own_.keys_.size(), {}, allocator_) ||
            !nodes_.assign(own_.keys_.size() * block_nodes, {}, allocator_))
            return false;
        for (std::size_t block = 0; block < own_.keys_.size(); ++block) {
            const BlockDamage values = gather_block(stroke_.map(), damage, body, own_.keys_[block]);
            for (std::size_t i = 0; i < block_nodes; ++i) nodes_[block * block_nodes + i].damage = values[i];
            std::uint32_t* neighbour = own_.neighbours_[block].data();
            for_each_in_box({-1, -1, -1}, {3, 3, 3}, [&](const Int3& way) {
                const Int3 at = plus(first_node_of(own_.keys_[block]),
                                     {way[0] * brick_cells, way[1] * brick_cells, way[2] * brick_cells});
                *neighbour++ = std::ranges::min(at) < 0 ? no_number : block_among(own_.keys_, brick_key(at));
            });
        }
        for (const std::uint32_t key : bricks) describe(*solid_.bricks.find(key), body);
        return true;
    }

    bool heal_wounds() {
        for (std::uint32_t first = 0; first < nodes_.count() && ok_; ++first) {
            const Node& node = nodes_[first];
            if (node.is_seen || node.damage == no_damage || node.healed == most_damage) continue;
            list_wound(first);
            heal_wound();
        }
        return ok_;
    }

private:
    static constexpr std::array<Int3, 6> ways{
        {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};
    static constexpr float band = float{no_damage} / simd::damage_steps;
    /// How much deeper than its hole a wound measures. Its edge is known only to the nearest node.
    static constexpr float scar_margin = band - 0.5F;
    /// Of a hole one cell in radius, whose nodes may all lie near its edge.
    static constexpr double least_depth = 0.7;

    template <class T>
    void add(Array<T>& list, const T& value) {
        ok_ = ok_ && list.append(value, allocator_);
    }

    void describe(const Brick& brick, std::uint32_t body) {
        DamageNodes healed;
        healed.fill(most_damage);
        stroke_.heal_fully(brick.key, body, healed.data());
        const std::array has_material = nodes_with_material(brick, body);
        for (std::int32_t corner = 0; corner < 8; ++corner) {
            Node* block = &nodes_[block_among(own_.keys_, block_key(brick.key, corner)) * block_nodes];
            for_each_block_node(corner, [&](std::size_t place, std::uint16_t node) {
                block[place].healed = healed[node];
                block[place].has_material = block[place].has_material || has_material[node];
            });
        }
    }

    /// Null outside the blocks.
    Node* beside(std::uint32_t number, const Int3& way) const {
        std::uint32_t which = 0;
        std::uint32_t place = 0;
        for (std::size_t axis = 3; axis-- != 0;) {
            const auto at = static_cast<std::uint32_t>(static_cast<std::int32_t>(number >> (3 * axis) & 7U) +
                                                       way[axis] + 8);
            which = 3 * which + at / 8;
            place = 8 * place + at % 8;
        }
        const std::uint32_t block = own_.neighbours_[number / block_nodes][which];
        return block == no_number ? nullptr : &nodes_[block * block_nodes + place];
    }

    std::uint32_t number_of(const Node& node) const {
        return static_cast<std::uint32_t>(&node - nodes_.data());
    }

    void list_wound(std::uint32_t first) {
        own_.wound_.clear();
        nodes_[first].is_seen = true;
        add(own_.wound_, first);
        for (std::size_t next = 0; next != own_.wound_.size();) {
            const std::uint32_t number = own_.wound_[next++];
            for (const Int3& way : ways) {
                Node* other = beside(number, way);
                if (other != nullptr && other->damage != no_damage && !std::exchange(other->is_seen, true))
                    add(own_.wound_, number_of(*other));
            }
        }
    }

    /// How far a node is from where damage rises to `level`, if that is next to it. The air has no rim.
    float edge_distance(std::uint32_t number, std::int16_t level) const {
        const Node& node = nodes_[number];
        float distance = March::unreached;
        for (std::int32_t line = 2; line < 16; ++line) {
            const std::int32_t sign = line % 2 == 0 ? 1 : -1;
            const Int3 way{(line >> 1 & 1) * sign, (line >> 2 & 1) * sign, (line >> 3) * sign};
            const Node* other = beside(number, way);
            if (other == nullptr || other->damage < level || !other->has_material ||
                (level == 0 && !node.is_in_brush() && !other->is_in_brush()))
                continue;
            const auto edge = static_cast<float>(length(to_vector(way)));
            const float depth = (-0.5F - static_cast<float>(node.damage));
            const float share = level == 0 ? depth / static_cast<float>(other->damage - node.damage) : 0.5F;
            distance = std::min({distance, edge * share, level == 0 ? depth / simd::damage_steps : edge});
        }
        return distance;
    }

    void reach(Node& node, float depth) {
        if (depth >= node.depth) return;
        node.depth = depth;
        add(own_.front_, {depth, number_of(node)});
        if (ok_) std::ranges::push_heap(own_.front_, std::greater{});
    }

    /// Through the nodes below `level`. One that is next to material gets a depth too, which normals need.
    void march(std::int16_t level) {
        while (!own_.front_.empty()) {
            std::ranges::pop_heap(own_.front_, std::greater{});
            const auto [depth, number] = own_.front_.back();
            own_.front_.pop_back();
            const Node& node = nodes_[number];
            if (depth != node.depth || !node.has_material || (level == 0 && !node.is_in_brush())) continue;
            for (const Int3& way : ways) {
                Node* next = beside(number, way);
                if (next != nullptr && next->damage < level && next->depth > depth)
                    reach(*next, arrival_at(number_of(*next), level, depth));
            }
        }
    }

    float arrival_at(std::uint32_t number, std::int16_t level, float front) const {
        std::array<float, 3> passed{March::unreached, March::unreached, March::unreached};
        for (std::size_t way = 0; way < 6; ++way) {
            const Node* other = beside(number, ways[way]);
            if (other != nullptr && other->damage < level && other->depth <= front)
                passed[way / 2] = std::min(passed[way / 2], other->depth);
        }
        return arrival_after(passed);
    }

    /// Where nothing is left to grow from, it starts well within the brush. A wound's march starts at the
    /// same node in each use, and so keeps the pace.
    void plant_plugs(std::int16_t level) {
        for (const std::int16_t least : {no_damage, std::int16_t{0}}) {
            for (const std::uint32_t number : own_.wound_) {
                Node& node = nodes_[number];
                if (node.damage >= level || !node.has_material || node.healed < least ||
                    node.depth != March::unreached)
                    continue;
                reach(node, 0);
                march(level);
            }
        }
    }

    void measure_depths(std::int16_t level) {
        own_.front_.clear();
        for (const std::uint32_t number : own_.wound_) nodes_[number].depth = March::unreached;
        for (const std::uint32_t number : own_.wound_) {
            Node& node = nodes_[number];
            if (node.damage < level && (level == 0 || node.has_material))
                reach(node, edge_distance(number, level));
        }
        march(level);
        plant_plugs(level);
    }

    /// Of the material in the brush that is below `level`. Negative if there is none.
    float deepest(std::int16_t level) const {
        float depth = -1;
        for (const std::uint32_t number : own_.wound_) {
            const Node& node = nodes_[number];
            if (node.damage < level && node.has_material && node.is_in_brush())
                depth = std::max(depth, node.depth);
        }
        return depth;
    }

    void heal_wound() {
        measure_depths(no_damage);
        const double first_depth = std::min<double>(deepest(no_damage) - scar_margin, 1.5 * stroke_.radius());
        measure_depths(0);
        const double depth = deepest(0);
        const bool goes_beyond = std::ranges::any_of(own_.wound_, [&](std::uint32_t number) {
            return nodes_[number].damage < 0 && nodes_[number].has_material && !nodes_[number].is_in_brush();
        });
        const double whole = depth < 0 ? band : std::max({depth, first_depth, least_depth});
        const double step = std::max(std::round(whole * stroke_.strength() * simd::damage_steps), 1.0);
        const bool closes = !goes_beyond && depth >= 0 && depth * simd::damage_steps < step;
        for (const std::uint32_t number : own_.wound_) {
            Node& node = nodes_[number];
            if (node.healed == most_damage) continue;
            double next = std::min<double>(closes ? no_damage : node.damage + step, no_damage);
            if (goes_beyond || (depth >= 0 && !closes)) {
                if (node.damage < 0) next = std::floor(step - double{node.depth} * simd::damage_steps);
                next = std::min({next, static_cast<double>(node.healed), double{scar}});
            }
            node.damage = static_cast<std::int16_t>(std::max<double>(node.damage, next));
        }
    }

    Regrowth& own_;
    Array<Node>& nodes_;
    const SolidData& solid_;
    const Stroke& stroke_;
    const Allocator& allocator_;
    bool ok_ = true;
};

bool Regrowth::heal(const SolidData& solid, const Stroke& stroke, std::span<const std::uint32_t> bricks,
                    std::uint32_t body, Damage& damage) noexcept {
    Pass pass(*this, solid, stroke, solid.allocator());
    if (!pass.gather(bricks, body, damage) || !pass.heal_wounds()) return false;
    for (std::size_t block = 0; block < keys_.size(); ++block) {
        BlockDamage values;
        for (std::size_t i = 0; i < block_nodes; ++i) values[i] = nodes_[block * block_nodes + i].damage;
        if (!scatter_block(stroke.map(), values, body, keys_[block], damage)) return false;
    }
    return true;
}

}  // namespace mordant::detail
