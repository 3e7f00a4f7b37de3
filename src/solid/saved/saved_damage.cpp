#include "src/solid/saved/saved_damage.hpp"

#include "src/base/fail.hpp"
#include "src/solid/nearest.hpp"
#include "src/solid/probes.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

/// A piece has nothing beyond its own bricks, but its surface may have grown a little past them. Such a place
/// takes the nearest of the nodes that they keep, which are gone wherever the solid went on.
std::optional<Vector> within_bricks(const SavedDamage& saved, const Vector& place) {
    if (!saved.bricks) return place;
    std::optional<Vector> best;
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        const Int3 cell =
            cell_at(place + (way_along(corner).wide() - Vector{0.5, 0.5, 0.5}) * (2 * piece_margin));
        if (std::ranges::min(cell) < 0 || std::ranges::max(cell) >= 1022 * brick_cells ||
            !std::ranges::binary_search(*saved.bricks, brick_key(cell)))
            continue;
        const Vector first = to_vector(first_node_of(brick_key(cell)));
        const auto clamp = [](double at, double low) {
            return std::clamp(at, low - 0.99, low + brick_cells + 0.99);
        };
        const Vector at{clamp(place.x, first.x), clamp(place.y, first.y), clamp(place.z, first.z)};
        if (!best || length(at - place) < length(*best - place)) best = at;
    }
    return best;
}

/// The saved field in one of its tetrahedra, in its own cells.
struct SavedTet {
    Vector first;
    Vector slope;
    double value = 0;  ///< At its first node.
    std::int16_t least = no_damage;
    std::int16_t most = most_damage;

    SavedTet(const SavedDamage& saved, std::uint32_t body, const Vector& given) {
        const std::optional kept = within_bricks(saved, given);
        const Vector place = kept.value_or(given);
        Int3 node = cell_at(place);
        first = to_vector(node);
        const auto [x, y, z] = place - first;
        const bool is_on_lattice =
            std::ranges::min(node) >= -1 && std::ranges::max(node) < 1022 * brick_cells;
        const bool is_gone = !kept;
        const auto read = [&] {
            const Int3 at = plus(node, {1, 1, 1});
            std::int16_t damage = is_gone ? most_damage : no_damage;
            if (is_on_lattice && !is_gone)
                damage = saved.block(body, brick_key(at))[place_in_block({at[0] % 8, at[1] % 8, at[2] % 8})];
            least = std::min(least, damage);
            most = std::max(most, damage);
            return distance_of(damage);
        };
        double last = value = read();
        std::array<double, 3> steps{};
        for (const std::uint8_t axis : tet_axes[tet_of(x >= y, y >= z, x >= z)]) {
            ++node[axis];
            const double next = read();
            steps[axis] = next - std::exchange(last, next);
        }
        slope = {steps[0], steps[1], steps[2]};
        first = first + (given - place);
    }

    double at(const Vector& place) const { return value + dot(slope, place - first); }
};

class Resampler {
public:
    Resampler(const SavedDamage& saved, const Subject& subject)
        : saved_(saved),
          subject_(subject),
          solid_(subject.solid),
          ratio_(saved.lattice.cell / solid_.lattice.cell) {}

    bool add_brick(const Brick& brick, Imprint& imprint) const {
        DamageNodes air = whole_nodes;
        for_each_in_box({-1, -1, -1}, {brick_span, brick_span, brick_span}, [&](const Int3& at) {
            air[node_number(at)] = plain_at(other_bodies, place_of(brick, at));
        });
        for (const Member& member : brick.members) {
            if (!subject_.has(member.body)) continue;
            DamageNodes nodes = whole_nodes;
            for_each_in_box(member.low, member.size, [&](const Int3& at) {
                if (member.has(at)) nodes[node_number(at)] = damage_of(brick, member, at);
            });
            if (!imprint.lower(brick.key, member.body, nodes)) return false;
        }
        return imprint.lower(brick.key, other_bodies, air);
    }

private:
    /// In cells: a node's own value is passed over if it is further than this from what the surface says.
    static constexpr double most_doubt = 0.75;

    Vector place_of(const Brick& brick, const Int3& node) const {
        return solid_.lattice.in_mesh(to_vector(plus(first_node_of(brick.key), node)));
    }

    std::int16_t plain_at(std::uint32_t body, const Vector& in_mesh) const {
        const Vector place = saved_.lattice.in_cells(in_mesh);
        const SavedTet tet(saved_, body, place);
        if ((saved_.is_blade ? tet.most : tet.least) == no_damage) return no_damage;
        return tet.most == most_damage ? most_damage : damage_at(tet.at(place) * ratio_);
    }

    /// What a fall leaves is right only at the nodes that a body had, and a node in the air may lie beyond
    /// those. So it goes by the field at the nearest place on the surface, carried on straight.
    std::int16_t damage_of(const Brick& brick, const Member& member, const Int3& at) const {
        const Vector in_mesh = place_of(brick, at);
        const std::int16_t plain = plain_at(member.body, in_mesh);
        const Layer& layer = brick.layers[member.layers.first];
        if (saved_.is_blade || brick.is_inside(layer, node_number(at))) return plain;
        const Corners face =
            solid_.shell.corners(solid_.shell.faces[nearest_face(solid_, brick, layer, node_number(at))]);
        const Vector nearest = place_on(face, PointProbe{in_mesh}(face)->weights);
        const SavedTet tet(saved_, member.body, saved_.lattice.in_cells(nearest));
        const double carried = tet.at(saved_.lattice.in_cells(in_mesh)) * ratio_;
        const bool has_rim = tet.least < 0 && tet.most >= 0;
        // A coarser cell may reach a rim from a surface that the saved tetrahedron has all on one side.
        const bool is_near_rim =
            has_rim || (ratio_ < 0.75 && tet.least != no_damage && tet.most != most_damage);
        const std::int16_t sure = is_near_rim ? damage_at(carried) : plain_at(member.body, nearest);
        const bool agrees = std::abs(distance_of(plain) - distance_of(sure)) < most_doubt ||
                            (!is_near_rim && (plain < 0) == (sure < 0));
        return agrees ? plain : sure;
    }

    const SavedDamage& saved_;
    const Subject& subject_;
    const SolidData& solid_;
    double ratio_;
};

/// The shared damage goes first, since a body's own starts from that.
bool copy_blocks(const SavedDamage& saved, const BrickMap& map, Damage& damage) {
    for (const bool is_shared : {true, false}) {
        for (const std::uint64_t name : saved.blocks.keys()) {
            const auto body = static_cast<std::uint32_t>(name >> 32U);
            if ((body == other_bodies) == is_shared &&
                !scatter_block(map, *saved.blocks.find(name), body, static_cast<std::uint32_t>(name), damage))
                return false;
        }
    }
    return true;
}

Result<void> resample(const SavedDamage& saved, const Subject& subject, Workshop& shop) {
    const SolidData& solid = subject.solid;
    Array<std::uint32_t> keys;
    if (saved.bricks && !keys.assign(subject.map.regions(), shop.allocator)) return out_of_memory();
    const std::size_t most =
        solid.limit_on_whole ? max_brush_bricks + 64 * saved.blocks.keys().size() : SIZE_MAX;
    for (const std::uint64_t name : saved.blocks.keys()) {
        const double margin = 2 + 2 / saved.lattice.cell * solid.lattice.cell;
        if (!add_bricks_at(solid, subject.map, saved.lattice, static_cast<std::uint32_t>(name), margin, keys,
                           shop.allocator))
            return out_of_memory();
        if (keys.size() > most / 2 || keys.size() > 2 * std::size_t{subject.map.count()}) make_unique(keys);
        if (keys.size() > most)
            return fail(ErrorCode::too_large, "the saved damage reaches more than ", most,
                        " bricks of a solid that is too large to cut whole");
    }
    make_unique(keys);
    shop.imprint.clear();
    shop.falls.imprint.clear();
    const Resampler resampler(saved, subject);
    if (!solid.bricks.make(solid, keys, shop.crew, subject.jobs) ||
        !std::ranges::all_of(
            keys,
            [&](std::uint32_t key) { return resampler.add_brick(*solid.bricks.find(key), shop.imprint); }) ||
        !shop.imprint.move_to(shop.falls.imprint, shop.allocator) ||
        !press(subject, shop.falls.imprint, shop))
        return out_of_memory();
    return {};
}

}  // namespace

bool add_bricks_at(const SolidData& solid, const BrickMap& map, const Lattice& other, std::uint32_t key,
                   double margin, Array<std::uint32_t>& keys, const Allocator& allocator) noexcept {
    const auto corner = [&](double by) {
        return cell_at(
            solid.lattice.in_cells(other.in_mesh(to_vector(first_node_of(key)) + Vector{by, by, by})));
    };
    const Int3 low = corner(-margin);
    const Int3 high = corner(brick_cells + margin);
    bool ok = true;
    if (std::ranges::min(high) >= 0 && std::ranges::max(minus(low, solid.lattice.cells)) <= 0)
        map.for_each_in(low, high, [&](std::uint32_t found) { ok = ok && keys.append(found, allocator); });
    return ok;
}

Result<void> restore(const SavedDamage& saved, const Subject& subject, Damage& damage,
                     Workshop& shop) noexcept {
    shop.change.start(&damage);
    if (is_same(saved.lattice, subject.solid.lattice)) {
        if (!copy_blocks(saved, subject.map, shop.change)) return out_of_memory();
    } else if (auto ok = resample(saved, subject, shop); !ok) {
        return ok;
    }
    if (!damage.absorb(shop.change)) return out_of_memory();
    return {};
}

}  // namespace mordant::detail
