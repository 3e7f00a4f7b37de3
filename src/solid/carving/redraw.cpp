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
    Redrawer(CarvingState& state, Workshop& shop)
        : state_(state),
          solid_(state.data()),
          tiles_(state.shown.tiles),
          shop_(shop),
          pending_(shop.pending),
          shelf_(shop.crew.shelf) {}

    bool run() {
        shelf_.clear();
        if (!order_bricks()) return false;
        const auto brick = [this](std::size_t i, Lane& lane) {
            return redraw_brick(pending_.bricks.at(static_cast<std::uint32_t>(shop_.order[i])), lane);
        };
        const auto bundle = [this](std::size_t i, Lane& lane) {
            return redraw_bundle(pending_.bundles.keys()[i], pending_.bundles.values()[i], lane.mesher);
        };
        return shop_.crew.share(state_.jobs(), pending_.bricks.keys().size(), 1, brick) &&
               std::ranges::all_of(pending_.bricks.values(),
                                   [this](const PendingTile& tile) { return list_bundles(tile); }) &&
               shop_.crew.share(state_.jobs(), pending_.bundles.keys().size(), bundles_per_thread, bundle);
    }

private:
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

}  // namespace

bool redraw(CarvingState& state, Workshop& shop) noexcept {
    return Redrawer(state, shop).run();
}

}  // namespace mordant::detail
