// Turns what has come loose into debris, and into the damage that it leaves.
#include "src/base/fail.hpp"
#include "src/solid/blocks.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/mesher/mesher.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

/// The damage that takes the falling pieces of a brick out of a body, which is their field turned over. The
/// nodes just outside get theirs turned over too. That changes nothing now, and keeps the fall's shape if
/// progress falls. Of the two fields it takes the one nearer to 0, so that it moves no rim of the other.
DamageNodes imprint_of(const BrickField& field, std::uint32_t body) {
    alignas(64) ByStuff<std::array<float, simd::brick_nodes>> values;
    for (const Stuff stuff : all_stuff) field.mix(stuff, body, values[stuff].data());
    DamageNodes imprint;
    imprint.fill(no_damage);
    const auto is_left = [&](std::size_t node, Stuff stuff) { return values[stuff][node] > 0; };
    const auto steps_at = [&](std::size_t node) {
        const float nearer =
            std::min(std::abs(values[Stuff::volumes][node]), std::abs(values[Stuff::sheets][node]));
        const float slack = is_left(node, Stuff::volumes) == is_left(node, Stuff::sheets) ? 0 : 0.5F;
        return static_cast<std::int16_t>(std::min(nearer * simd::damage_steps - slack, float{no_damage}));
    };
    for (std::uint16_t node = 0; node < simd::brick_nodes; ++node) {
        if (field.leaves_out(node)) continue;
        imprint[node] = static_cast<std::int16_t>(-1 - steps_at(node));
        for (std::uint32_t line = 1; line < 8; ++line) {
            const std::size_t step = node_along(0, line);
            for (const std::size_t other : {node - step, node + step}) {
                if (!is_left(other, Stuff::volumes) && !is_left(other, Stuff::sheets))
                    imprint[other] = steps_at(other);
            }
        }
    }
    return imprint;
}

/// Each body that has damage of its own nearby gets its own imprint, and first, while the rest is as it was.
bool leave_imprint(const SolidData& solid, std::uint32_t key, const BrickField& field, Workshop& shop) {
    Damage& damage = shop.pending.damage;
    bool ok = true;
    shop.bodies.clear();
    solid.map.for_each_round(key, [&](std::uint32_t other, const Int3& /*offset*/) {
        ok = ok && damage.list_bodies(other, shop.bodies, shop.allocator);
    });
    make_unique(shop.bodies);
    if (!ok || !shop.bodies.append(other_bodies, shop.allocator)) return false;
    for (const std::uint32_t body : shop.bodies) {
        const DamageNodes imprint = imprint_of(field, body);
        solid.map.for_each_round(key, [&](std::uint32_t other, const Int3& offset) {
            bool has_any = false;
            for_each_shared_node(offset, 1, [&](std::uint16_t ours, std::uint16_t /*theirs*/) {
                has_any = has_any || imprint[ours] != no_damage;
            });
            if (!ok || (!has_any && shop.bodies.size() == 1)) return;
            DamageNodes* nodes = damage.open(other, body);
            ok = nodes != nullptr;
            if (!ok) return;
            for_each_shared_node(offset, 1, [&](std::uint16_t ours, std::uint16_t theirs) {
                (*nodes)[theirs] = std::min((*nodes)[theirs], imprint[ours]);
            });
            pad_nodes(nodes->data());
        });
    }
    return ok;
}

/// A fall is drawn as a carving is, from a field that leaves out all else.
class Fall {
public:
    Fall(const CarvingState& state, Workshop& shop)
        : state_(state),
          solid_(state.data()),
          shop_(shop),
          keys_(shop.debris.keys),
          blocks_(shop.debris.blocks),
          shelf_(shop.crew.shelf) {}

    Result<void> drop(std::span<const PieceName> pieces, double crumb_volume, DebrisList& debris) {
        keys_.clear();
        for (const auto [key, piece] : pieces) {
            shop_.pending.pieces.at(key).flags[piece].is_falling = true;
            if ((keys_.empty() || keys_.back() != key) && !keys_.append(key, shop_.allocator))
                return out_of_memory();
        }
        const auto imprint = [&](std::uint32_t key) {
            return leave_imprint(solid_, key, field_of(key), shop_);
        };
        if (!draw() || !std::ranges::all_of(keys_, imprint)) return out_of_memory();
        for (const auto [key, piece] : pieces) {
            BrickPieces& own = shop_.pending.pieces.at(key);
            std::ranges::replace(own.of_node, piece, std::uint16_t{0});
            own.flags[piece] = {};
        }
        const auto blocks = [&](FunctionRef<void(const TileBlock&)> visit) {
            for (const std::size_t offset : blocks_) visit(TileBlock::at(shelf_.at(offset)));
        };
        return debris.add(solid_, blocks, crumb_volume, state_.allocator());
    }

private:
    BrickField field_of(std::uint32_t key) const {
        BrickField field = state_.edited_field(key);
        field.pieces = shop_.pending.pieces.find(key);
        field.is_fall = true;
        return field;
    }

    const Brick& brick(std::size_t i) const { return *shop_.pending.bricks.find(keys_[i])->brick; }

    bool draw() {
        const auto keep = [&](std::size_t i, std::optional<std::size_t> offset) {
            blocks_[i] = offset.value_or(0);
            return offset.has_value();
        };
        const auto draw_one = [&](std::size_t i, Lane& lane) {
            return keep(i, draw_brick(solid_, brick(i), field_of(keys_[i]), lane, shelf_));
        };
        const auto draw_faces = [&](std::size_t /*job*/, Lane& lane) {
            lane.mesher.marked.clear();
            for (std::size_t i = 0; i < keys_.size(); ++i) {
                const std::span marks = TileBlock::at(shelf_.at(blocks_[i])).marks();
                if (!lane.mesher.marked.fits(marks.size())) return false;
                for (std::uint32_t patch = 0; patch < marks.size(); ++patch)
                    lane.mesher.marked.add({brick(i).patches[patch].face, &brick(i), patch, marks[patch]});
            }
            return keep(keys_.size(), draw_fallen_faces(solid_, lane.mesher, shelf_));
        };
        shelf_.clear();
        return blocks_.assign(keys_.size() + 1, 0, shop_.allocator) &&
               shop_.crew.share(state_.jobs(), keys_.size(), 2, draw_one) &&
               shop_.crew.share(state_.jobs(), 1, 1, draw_faces);
    }

    const CarvingState& state_;
    const SolidData& solid_;
    Workshop& shop_;
    Array<std::uint32_t>& keys_;
    Array<std::size_t>& blocks_;
    Shelf& shelf_;
};

}  // namespace

Result<void> drop_falls(const CarvingState& state, double crumb_volume, Workshop& shop,
                        DebrisList& debris) noexcept {
    for (const Stretch& fall : shop.search.falls) {
        if (auto ok = Fall(state, shop).drop(fall.of(shop.search.falling), crumb_volume, debris); !ok)
            return ok;
    }
    return {};
}

}  // namespace mordant::detail
