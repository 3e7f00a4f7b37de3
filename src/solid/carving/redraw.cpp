#include "src/solid/carving/redraw.hpp"

#include "src/base/heap_sort.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/mesher/mesher.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

/// Fewer do not repay waking a thread.
constexpr std::size_t bundles_per_thread = 4;

class Redrawer {
public:
    explicit Redrawer(const Turn& turn)
        : state_(*turn.state),
          solid_(state_.data()),
          tiles_(turn.state->shown.tiles),
          shop_(*turn.shop),
          pending_(shop_.pending),
          shelf_(*pending_.shelf) {}

    bool draw_brick_at(std::size_t i, Lane& lane) const {
        return redraw_brick(pending_.bricks.at(static_cast<std::uint32_t>(shop_.order[i])), lane);
    }

    bool list_bundles() {
        return std::ranges::all_of(pending_.bricks.values(),
                                   [this](const PendingTile& tile) { return list_bundles(tile); });
    }

    bool draw_bundle_at(std::size_t i, Lane& lane) const {
        return redraw_bundle(pending_.bundles.keys()[i], pending_.bundles.values()[i], lane.mesher);
    }

    /// The largest first, so that no thread starts one as the others finish.
    bool order_bricks() {
        shop_.order.clear();
        if (!shop_.order.reserve(pending_.bricks.keys().size(), shop_.allocator)) return false;
        for (const std::uint32_t key : pending_.bricks.keys())
            shop_.order.push_back(
                std::uint64_t{tiles_.block(solid_, solid_.tile_of_brick(key)).index_count} << 32U | key);
        heap_sort(shop_.order, [](std::uint64_t size_and_key) { return ~size_and_key; });
        return true;
    }

private:
    bool redraw_brick(PendingTile& tile, Lane& lane) const {
        const std::uint32_t key = tile.brick->key;
        BrickField field = state_.subject(pending_.damage).field(key);
        const BrickPieces* pieces = pending_.pieces.find(key);
        field.hide(pieces != nullptr ? pieces : state_.shown.pieces.find(key));
        if (field.is_quiet()) return true;
        tile.block = draw_brick(solid_, *tile.brick, field, lane, shelf_);
        return tile.block.has_value();
    }

    std::span<const PatchMark> marks_of(const PendingTile& tile) const {
        return tile.block ? TileBlock::at(shelf_.at(*tile.block)).marks() : std::span<const PatchMark>{};
    }

    bool list_bundles(const PendingTile& tile) {
        const std::uint32_t number = solid_.tile_of_brick(tile.brick->key);
        if (!tiles_.add_record(number, tile.brick, state_.allocator())) return false;
        const std::span before = tiles_.block(solid_, number).marks();
        const std::span after = marks_of(tile);
        std::uint32_t listed = no_number;
        for (const BundledPatch& own : tile.brick->bundled) {
            const auto mark = [&](std::span<const PatchMark> marks) {
                return marks.empty() ? tiles_.mark_at_rest() : marks[own.patch];
            };
            if (own.bundle == listed || mark(before).leaves_the_same(mark(after)) ||
                (own.face >= solid_.shell.source_faces && !state_.extent))
                continue;
            const std::uint32_t bundle = listed = own.bundle;
            if (pending_.bundles.claim(bundle, {}, shop_.allocator) == nullptr ||
                !tiles_.add_record(bundle, nullptr, state_.allocator()) ||
                !tiles_.add_owner(solid_.bundles[bundle].submesh, state_.allocator()))
                return false;
        }
        return true;
    }

    bool redraw_bundle(std::uint32_t number, PendingTile& tile, MesherLists& lists) const {
        const Bundle& bundle = solid_.bundles[number];
        lists.marked.clear();
        bool has_room = true;
        tiles_.for_each_brick_in(
            solid_, bundle.low, bundle.high, [&](const Brick& brick, const TileBlock& shown) {
                const PendingTile* next = pending_.bricks.find(brick.key);
                const std::span marks = next != nullptr ? marks_of(*next) : shown.marks();
                if (marks.empty()) return;
                for (const auto& [of, face, patch] :
                     std::ranges::equal_range(brick.bundled, number, {}, &BundledPatch::bundle)) {
                    if (state_.extent || (marks[patch].bits != 0 && face < solid_.shell.source_faces))
                        has_room = has_room && lists.marked.append({face, &brick, patch, marks[patch]});
                }
            });
        if (!has_room || lists.marked.empty()) return has_room;
        tile.block = state_.extent ? draw_fallen_faces(solid_, lists, shelf_)
                                   : draw_bundle(solid_, bundle, lists, shelf_);
        return tile.block.has_value();
    }

    const CarvingState& state_;
    const SolidData& solid_;
    TileStore& tiles_;
    Workshop& shop_;
    Pending& pending_;
    Shelf& shelf_;
};

/// Shares out one kind of tile, of all the turns together.
bool draw_tiles(std::span<const Turn> turns, Pool<PendingTile> Pending::* tiles, std::size_t worth_a_thread,
                bool (Redrawer::*draw)(std::size_t, Lane&) const) {
    const auto count_of = [&](const Turn& turn) { return (turn.shop->pending.*tiles).keys().size(); };
    std::size_t count = 0;
    for (const Turn& turn : turns) count += count_of(turn);
    return turns[0].shop->crew.share(turns[0].state->jobs(), count, worth_a_thread,
                                     [&](std::size_t i, Lane& lane) {
                                         const Turn* turn = turns.data();
                                         for (; i >= count_of(*turn); ++turn) i -= count_of(*turn);
                                         return (Redrawer(*turn).*draw)(i, lane);
                                     });
}

}  // namespace

bool redraw(std::span<const Turn> turns) noexcept {
    Shelf& shelf = turns[0].shop->crew.shelf;
    shelf.clear();
    for (const Turn& turn : turns) turn.shop->pending.shelf = &shelf;
    return std::ranges::all_of(turns, [](const Turn& turn) { return Redrawer(turn).order_bricks(); }) &&
           draw_tiles(turns, &Pending::bricks, 1, &Redrawer::draw_brick_at) &&
           std::ranges::all_of(turns, [](const Turn& turn) { return Redrawer(turn).list_bundles(); }) &&
           draw_tiles(turns, &Pending::bundles, bundles_per_thread, &Redrawer::draw_bundle_at);
}

}  // namespace mordant::detail
