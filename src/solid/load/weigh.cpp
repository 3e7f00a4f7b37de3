#include "src/solid/load/weigh.hpp"

#include "src/base/fail.hpp"
#include "src/base/hash.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

/// What one structure may cost, in products of blocks, with bays of one brick. Past it they double in size.
constexpr double first_budget = 16000;
constexpr double cost_of_section = 4;
constexpr std::int32_t largest_bay = 8 * brick_cells;

/// Those that return a bool return false when there is no memory.
class Weigher {
public:
    Weigher(const Subject& subject, Loads& loads, Workshop& shop)
        : subject_(subject), loads_(loads), shop_(shop), lists_(shop.weigh) {}

    double budget = HUGE_VAL;
    bool is_over_budget = false;

    bool run(std::span<const std::uint32_t> bricks) {
        const bool is_at_rest = &loads_.at_rest() == &loads_;
        lists_.changed.clear();
        lists_.positions.clear();
        for (const std::uint32_t brick : bricks) {
            const std::uint32_t key = loads_.key_at(first_node_of(brick));
            if ((is_at_rest || loads_.frame(key) != nullptr) && !lists_.changed.append(key, shop_.allocator))
                return false;
        }
        make_unique(lists_.changed);
        if (!frame_bays(is_at_rest)) return false;
        for (const std::uint32_t key : lists_.changed) {
            if (loads_.frame(key) != nullptr && lists_.positions.find(key) == nullptr &&
                !weigh_structure(key))
                return false;
            if (is_over_budget) return true;
        }
        loads_.find_peak();
        return true;
    }

private:
    /// A few at a time, which keeps the shelf small.
    bool frame_bays(bool skips_empty) {
        Shelf& shelf = shop_.crew.shelf;
        std::array<std::size_t, 64> offsets;
        for (std::span<const std::uint32_t> rest = lists_.changed; !rest.empty();) {
            const std::span keys = rest.first(std::min(rest.size(), offsets.size()));
            rest = rest.subspan(keys.size());
            shelf.clear();
            if (!shop_.crew.share(subject_.jobs, keys.size(), 1, [&](std::size_t i, Lane& lane) {
                    const auto offset = frame_bay(subject_, keys[i], loads_.side, lane, shelf);
                    offsets[i] = offset.value_or(0);
                    return offset.has_value();
                }))
                return false;
            for (std::size_t i = 0; i < keys.size(); ++i) {
                const Frame& frame = shelf.as<Frame>(offsets[i]);
                if (skips_empty && frame.chunks.empty()) continue;
                Loads::Bay* bay = loads_.open(keys[i], shop_.allocator);
                if (bay == nullptr || !bay->frame.assign({shelf.at(offsets[i]), frame.size}, shop_.allocator))
                    return false;
            }
        }
        return true;
    }

    /// In ascending order, wherever it starts.
    bool list_structure(std::uint32_t start) {
        Array<std::uint32_t>& keys = lists_.keys;
        const auto reach = [&](std::uint32_t key) {
            return loads_.frame(key) == nullptr || lists_.positions.find(key) != nullptr ||
                   (lists_.positions.claim(key, 0, shop_.allocator) != nullptr &&
                    keys.append(key, shop_.allocator) && loads_.open(key, shop_.allocator) != nullptr);
        };
        keys.clear();
        bool ok = reach(start);
        for (std::size_t next = 0; ok && next < keys.size(); ++next) {
            const std::uint32_t sides = loads_.frame(keys[next])->sides;
            for (std::uint32_t side = 0; side < 6; ++side)
                ok = ok && ((sides >> side & 1U) == 0 || reach(loads_.key_beside(keys[next], side)));
        }
        make_unique(keys);
        for (std::uint32_t i = 0; ok && i < keys.count(); ++i) lists_.positions.at(keys[i]) = i;
        return ok;
    }

    bool list_members(double& cost) {
        lists_.members.clear();
        if (!lists_.members.reserve(lists_.keys.size(), shop_.allocator)) return false;
        WeighLists::Member next{};
        for (const std::uint32_t key : lists_.keys) {
            next.key = key;
            next.frame = loads_.frame(key);
            next.bay = loads_.open(key, shop_.allocator);
            for (std::uint32_t side = 0; side < 6; ++side) {
                const bool has_port = (next.frame->sides >> side & 1U) != 0;
                const std::uint32_t* other =
                    has_port ? lists_.positions.find(loads_.key_beside(key, side)) : nullptr;
                assert(!has_port ||
                       (other != nullptr && lists_.keys[*other] == loads_.key_beside(key, side)));
                next.beside[side] = other != nullptr && *other < lists_.keys.size() ? *other : no_number;
            }
            if (!next.bay->stresses.assign(next.frame->sections.size(), {}, shop_.allocator)) return false;
            lists_.members.push_back(next);
            next.first_chunk += next.frame->chunks.size();
            next.first_port += next.frame->ports.size();
            next.first_section += next.frame->sections.size();
        }
        cost = cost_of_section * next.first_section;
        return lists_.springs.start(next.first_chunk) &&
               lists_.slips.assign(next.first_port, {}, shop_.allocator) &&
               lists_.loads.assign(next.first_section, {}, shop_.allocator);
    }

    bool add_springs(const WeighLists::Member& member) {
        Springs& springs = lists_.springs;
        const Vector& down = subject_.solid.down;
        for (std::uint32_t chunk = 0; chunk < member.frame->chunks.size(); ++chunk)
            springs.load(member.first_chunk + chunk, member.frame->chunks[chunk].pull(down));
        return std::ranges::all_of(member.frame->ports, [&](const Port& port) {
            const std::uint32_t own = member.first_chunk + port.chunk;
            if (port.side == Port::ground) return springs.join(own, no_number, port.spot, {});
            if (port.side == Port::neck) {
                springs.load(own, member.frame->chunks[port.name].pull(down * -1));
                return springs.join(own, member.first_chunk + port.name, port.spot, {});
            }
            if (port.side % 2 == 0 || member.beside[port.side] == no_number) return true;
            const WeighLists::Member& other = lists_.members[member.beside[port.side]];
            const Port* across = port_across(*other.frame, port);
            assert(across != nullptr);
            return across == nullptr || springs.join(own, other.first_chunk + across->chunk, port.spot,
                                                     to_vector(offset_beside(port.side, loads_.side)));
        });
    }

    bool weigh_structure(std::uint32_t start) {
        double cost = 0;
        if (!list_structure(start) || !list_members(cost) ||
            !std::ranges::all_of(lists_.members,
                                 [&](const WeighLists::Member& each) { return add_springs(each); }) ||
            !lists_.springs.plan(cost, budget))
            return false;
        is_over_budget = cost > budget;
        return is_over_budget || (lists_.springs.solve() && find_strains(subject_, loads_, shop_));
    }

    const Subject& subject_;
    Loads& loads_;
    Workshop& shop_;
    WeighLists& lists_;
};

/// In units of the weakest matter. Returns whether any can break.
bool rate_substances(SolidData& solid) {
    const auto stress_of_matter = [&](const Substance& matter) {
        return std::clamp(matter.strength / solid.lattice.cell, 1e-9, 1e18) * matter.density;
    };
    double least = HUGE_VAL;
    double most = 0;
    for (const Substance& matter : solid.substances) {
        if (std::isinf(matter.strength)) continue;
        least = std::min(least, stress_of_matter(matter));
        most = std::max(most, stress_of_matter(matter));
    }
    if (most == 0) return false;
    // Matter is as stiff as it is strong, and too wide a range of that would drown the weakest in rounding.
    for (Substance& matter : solid.substances) {
        const double stress = std::isinf(matter.strength) ? 100 * most : stress_of_matter(matter);
        matter.bearing = static_cast<float>(std::min(stress / least, 1e7));
        matter.burden = static_cast<float>(std::clamp(matter.density / least, 1e-25, 1e15));
    }
    return true;
}

}  // namespace

Result<void> weigh_solid(SolidData& solid, const SolidOptions& options) noexcept {
    if (!solid.has_anchors || solid.map.count() == 0 || !rate_substances(solid)) return {};
    if (auto ok = solid.check_whole("load"); !ok) return ok;
    solid.down = normalized(widen(to_float3(options.down)));
    solid.matter_hash = hash_values(std::span{&solid.down, 1}, solid.matter_hash);
    const Allocator& allocator = solid.allocator();
    const JobSystem& jobs = options.resources.jobs;
    // Its scratch is for the whole solid, so it is not kept.
    auto shop = Owned<Workshop>::make(allocator, allocator);
    Array<std::uint32_t> keys;
    bool ok = static_cast<bool>(shop);
    solid.map.for_each_in({}, solid.lattice.cells,
                          [&](std::uint32_t key) { ok = ok && keys.append(key, allocator); });
    if (!ok || !mix_bricks(solid, keys, shop->crew, jobs) ||
        !solid.grains.make(solid, keys, shop->crew, jobs))
        return out_of_memory();
    const Damage unharmed(allocator);
    const Subject subject{solid, jobs, solid.map, &unharmed};
    double budget = first_budget;
    for (std::int32_t side = brick_cells; !solid.loads; side *= 2, budget *= 4) {
        auto loads = Owned<Loads>::make(allocator);
        if (!loads) return out_of_memory();
        loads->side = side;
        Weigher weigher(subject, *loads, *shop);
        if (side < largest_bay) weigher.budget = budget;
        if (!weigher.run(keys)) return out_of_memory();
        if (!weigher.is_over_budget) solid.loads = std::move(loads);
    }
    return {};
}

bool weigh_again(const Subject& subject, std::span<const std::uint32_t> bricks, Workshop& shop) noexcept {
    return bricks.empty() || Weigher(subject, shop.pending.loads, shop).run(bricks);
}

}  // namespace mordant::detail
