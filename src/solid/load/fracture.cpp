#include "src/solid/load/fracture.hpp"

#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

// In cells.
constexpr double crushed_depth = 1.15;
constexpr double crack_roughness = 0.5;
constexpr std::int32_t fracture_reach = 4;

/// The square cells of rubble in each shard, and the most shards.
constexpr double shard_area = 12;
constexpr double most_rubble = 8;

class FracturePlanner {
public:
    FracturePlanner(const SolidData& solid, Fracture kind, Workshop& shop)
        : solid_(solid), loads_(shop.pending.loads), change_(shop.change), cut_(shop.fracture), kind_(kind) {
        const Section& worst = loads_.frame(loads_.peak.key)->sections[loads_.peak.section];
        const Int3 first = first_node_of(loads_.peak.key);
        axis_ = worst.axis;
        plane_ = first[axis_] + worst.plane();
        crack_level_ = plane_ + (worst.is_thinner_above ? 0.5 : -0.5);
        cut_.head = {.kind = kind == Fracture::crack ? CutHead::Kind::slice : CutHead::Kind::shatter,
                     .middle = narrow(solid.lattice.in_mesh(to_vector(first) + widen(worst.spot.centre)))};
        cut_.stencil.start(nullptr);
        change_.start(&cut_.stencil);
    }

    bool run() {
        double area = 0;
        for (const std::uint32_t key : loads_.at_rest().keys()) {
            const Int3 first = first_node_of(key);
            const auto [bay, most] = loads_.find(key);
            if (plane_ < first[axis_] || plane_ > first[axis_] + loads_.side || most <= 1) continue;
            for (std::size_t number = 0; number < bay->stresses.size(); ++number) {
                const Section& section = loads_.frame(key)->sections[number];
                if (bay->stresses[number].strain <= 1 || section.axis != axis_ ||
                    first[axis_] + section.plane() != plane_)
                    continue;
                area += section.footprint();
                if (!add_section(first, section, bay->stresses[number])) return false;
            }
        }
        cut_.head.shards = static_cast<std::uint32_t>(std::min(1 + area / shard_area, most_rubble));
        return spare_what_cannot_break() && cut_.stencil.absorb(change_);
    }

private:
    double crack_height(Int3 node) const {
        const double height = std::exchange(node[axis_], 0) - crack_level_;
        return height + (Dice(hash_values(std::span{node}, 0)).next() - 0.5) * crack_roughness;
    }

    double distance_from_rubble(const Int3& in_bay, const Section& section, const Stress& stress) const {
        double distance = std::abs(in_bay[axis_] - section.plane()) - crushed_depth;
        double toward = 0;
        double squared = 0;
        for (std::size_t i = 0; i < 2; ++i) {
            const std::size_t axis = (axis_ + 1 + i) % 3;
            distance = std::max({distance, section.box.low[axis] - in_bay[axis] - 0.4,
                                 in_bay[axis] - section.box.high[axis] - 0.4});
            toward += stress.lean[i] * (in_bay[axis] - double{section.spot.centre[axis]});
            squared += stress.lean[i] * stress.lean[i];
        }
        return squared == 0 || kind_ == Fracture::crush ? distance
                                                        : std::max(distance, -toward / std::sqrt(squared));
    }

    bool add_section(const Int3& first, const Section& section, const Stress& stress) {
        const bool is_crack = kind_ == Fracture::crack;
        Int3 reach{};
        reach.fill(is_crack ? 1 : fracture_reach);
        reach[axis_] = fracture_reach;
        const Int3 low = minus(plus(first, section.box.low), reach);
        const Int3 high = plus(plus(first, section.box.high), reach);
        bool ok = true;
        solid_.map.for_each_in(minus(low, {2, 2, 2}), plus(high, {1, 1, 1}), [&](std::uint32_t key) {
            DamageNodes* nodes = ok ? change_.open(key, other_bodies) : nullptr;
            ok = nodes != nullptr;
            if (!ok) return;
            const auto [from, size] = nodes_within(key, low, high);
            for_each_in_box(from, size, [&](const Int3& at) {
                const Int3 node = plus(first_node_of(key), at);
                std::int16_t& value = (*nodes)[node_number(at)];
                if (!is_crack)
                    value =
                        std::min(value, damage_at(distance_from_rubble(minus(node, first), section, stress)));
                else if (const double height = crack_height(node); std::abs(height) < 2.45)
                    value = damage_at(height);
            });
            pad_nodes(nodes->data());
        });
        return ok;
    }

    bool spare_what_cannot_break() {
        for (std::uint32_t body = 0; body < solid_.bodies.count(); ++body) {
            if (!solid_.bodies[body].is_endless) continue;
            for (const std::uint32_t key : change_.keys()) {
                const auto [low, size] = nodes_near(solid_, key, body);
                if (std::ranges::min(size) <= 0) continue;
                DamageNodes* nodes = change_.open(key, body);
                if (nodes == nullptr) return false;
                for_each_in_box(low, size, [&](const Int3& at) { (*nodes)[node_number(at)] = no_damage; });
                pad_nodes(nodes->data());
            }
        }
        return true;
    }

    const SolidData& solid_;
    const Loads& loads_;
    Damage& change_;
    Cut& cut_;
    Fracture kind_;
    std::size_t axis_ = 0;
    std::int32_t plane_ = 0;
    double crack_level_ = 0;
};

}  // namespace

bool plan_fracture(const SolidData& solid, Fracture kind, Workshop& shop) noexcept {
    return FracturePlanner(solid, kind, shop).run();
}

}  // namespace mordant::detail
