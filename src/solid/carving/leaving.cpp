#include "src/solid/carving/leaving.hpp"

#include "src/base/fail.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/load/fracture.hpp"
#include "src/solid/mesher/mesher.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

/// Whether `lower` has any node of an edited brick lower than `other` has.
bool is_any_lower(const CarvingState& state, const Damage& lower, const Damage& other) {
    return std::ranges::any_of(state.damage.keys(), [&](std::uint32_t key) {
        const auto is_lower = [&](std::uint32_t body) {
            return !std::ranges::equal(lower.of(key, body), other.of(key, body), std::greater_equal{});
        };
        const auto is_own_lower = [&](const Damage& of) {
            return of.of(key) != nullptr &&
                   std::ranges::any_of(of.of(key)->own, is_lower, &BrickDamage::Own::body);
        };
        return is_lower(other_bodies) || is_own_lower(lower) || is_own_lower(other);
    });
}

/// Takes what leaves out of the carving, as pending damage. Those that return a bool return false when there
/// is no memory.
class Shedder {
public:
    Shedder(CarvingState& state, Workshop& shop)
        : state_(state),
          shop_(shop),
          pending_(shop.pending),
          subject_(state.subject(pending_.damage)),
          graph_(subject_, pending_.pieces, state.heeds_anchors() ? &state.shown.pieces : nullptr, shop),
          stays_(state.heeds_anchors() ? Stays::anchored : Stays::largest) {}

    bool run(bool may_fall) {
        if (!count_covered() || (graph_.hides() && !drop_loose(0, may_fall)) ||
            (state_.is_loose && may_fall && !keep_one_piece()))
            return false;
        for (std::uint32_t next = 1; next <= state_.cuts.size(); ++next) {
            const Cut& cut = *state_.cuts[next - 1];
            shop_.keys.clear();
            if (!(cut.head.kind == CutHead::Kind::slice
                      ? slice(cut.stencil, next)
                      : list_shards(graph_, cut, shop_.falls.covered[next - 1], next,
                                    state_.report.gone->debris, shop_) &&
                            take_change()))
                return false;
            if ((graph_.hides() || state_.is_loose) && !shop_.keys.empty() && !drop_loose(next, true))
                return false;
        }
        return state_.loads() == nullptr || bear_load(may_fall);
    }

private:
    /// One plane gives way in each update.
    bool bear_load(bool may_fall) {
        if (!weigh_again(subject_, pending_.bricks.keys(), shop_)) return false;
        if (!may_fall || pending_.loads.peak.strain <= 1) return true;
        const std::uint32_t no_more_cuts = state_.cuts.count();
        shop_.keys.clear();
        if (is_torn(pending_.loads) && !(plan_fracture(state_.data(), Fracture::crack, shop_) &&
                                         slice(shop_.fracture.stencil, no_more_cuts)))
            return false;
        // A crack that severs nothing would leave no mark.
        for (const Fracture kind : {Fracture::crumble, Fracture::crush}) {
            if (shop_.keys.empty() && !crush(kind, no_more_cuts)) return false;
        }
        return drop_loose(no_more_cuts, true) && weigh_again(subject_, pending_.damage.keys(), shop_);
    }

    bool crush(Fracture kind, std::uint32_t next_cut) {
        const Cut& cut = shop_.fracture;
        return plan_fracture(state_.data(), kind, shop_) &&
               list_shards(graph_, cut, 0, next_cut, state_.report.gone->debris, shop_) &&
               std::ranges::all_of(cut.stencil.keys(),
                                   [&](std::uint32_t key) { return shop_.change.lower(key, cut.stencil); }) &&
               take_change();
    }

    /// Before anything leaves.
    bool count_covered() {
        shop_.falls.covered.clear();
        return std::ranges::all_of(state_.cuts,
                                   [&](const Owned<Cut>& cut) { return measure_cover(graph_, *cut, shop_); });
    }

    bool keep_one_piece() {
        const bool gives = is_any_lower(state_, state_.shown.damage, state_.damage);
        const bool has_any =
            state_.shown.tiles.added_indices() + (state_.extent ? 0 : state_.data().rest_indices) != 0;
        if (gives && has_any && !undo_stray_healing()) return false;
        const bool takes = state_.progress > state_.shown.progress ||
                           is_any_lower(state_, state_.damage, state_.shown.damage);
        return (!takes && (!gives || has_any)) || drop_loose(0, true);
    }

    /// What was healed in mid-air goes again, and is not reported. It adds to the workshop's `keys`.
    bool undo_stray_healing() {
        Subject then = state_.subject(state_.shown.damage);
        then.progress = state_.shown.progress;
        shop_.leaver_pieces.clear();
        Graph before(then, shop_.leaver_pieces, nullptr, shop_);
        before.find(shop_.keys);
        Graph now(subject_, pending_.pieces, &shop_.leaver_pieces, shop_);
        if (!before.ok || !find_loose(now, shop_.keys, Stays::drawn, true, shop_)) return false;
        const bool ok =
            shop_.search.falls.empty() || (press_falls(now, nullptr, shop_) && take_change() &&
                                           shop_.keys.assign(pending_.bricks.keys(), shop_.allocator));
        pending_.pieces.clear();
        pending_.volumes.clear();
        return ok;
    }

    /// Near the workshop's `keys`.
    bool drop_loose(std::uint32_t next_cut, bool may_fall) {
        if (!find_loose(graph_, shop_.keys, stays_, may_fall, shop_) || !redraw_found() ||
            !drop(nullptr, next_cut))
            return false;
        if (graph_.hides() && !shop_.search.falls.empty()) graph_.find(shop_.keys);
        return graph_.ok && redraw_found();
    }

    bool slice(const Damage& blade, std::uint32_t next_cut) {
        const bool ok = find_severed(graph_, blade, stays_, shop_) && drop(&blade, next_cut);
        graph_.unsplit();
        return ok;
    }

    bool drop(const Damage* blade, std::uint32_t next_cut) {
        return shop_.search.falls.empty() ||
               (list_falls(graph_, blade, next_cut, state_.report.gone->debris, shop_) &&
                press_falls(graph_, blade, shop_) && take_change());
    }

    /// What is hidden may have changed in those.
    bool redraw_found() {
        return !graph_.hides() || std::ranges::all_of(pending_.pieces.keys(), [&](std::uint32_t key) {
            return pending_.bricks.claim(key, {}, shop_.allocator) != nullptr;
        });
    }

    /// It leaves the bricks that change in the workshop's `keys`.
    bool take_change() {
        if (state_.extent && !state_.extent->limit(shop_.change)) return false;
        shop_.change.settle();
        if (!shop_.keys.assign(shop_.change.keys(), shop_.allocator)) return false;
        make_unique(shop_.keys);
        // Otherwise the debris is exactly what is lost.
        const bool needs_volumes = !state_.cuts.empty() || state_.progress != 0 || state_.loads() != nullptr;
        if ((needs_volumes && !measure_before()) || !pending_.damage.absorb(shop_.change)) return false;
        if (!graph_.hides()) pending_.pieces.clear();
        return std::ranges::all_of(shop_.keys,
                                   [&](std::uint32_t key) { return add_if_disturbed(state_, key, shop_); });
    }

    bool measure_before() {
        const SolidData& solid = state_.data();
        const std::size_t first = pending_.volumes.keys().size();
        for (const std::uint32_t key : shop_.keys) {
            const double shown = state_.shown.tiles.block(solid, solid.tile_of_brick(key)).volume;
            if (pending_.volumes.claim(key, shown, shop_.allocator) == nullptr) return false;
        }
        const std::span keys = pending_.volumes.keys().subspan(first);
        return solid.bricks.make(solid, keys, shop_.crew, state_.jobs()) &&
               shop_.crew.share(state_.jobs(), keys.size(), 4, [&](std::size_t i, Lane& lane) {
                   if (std::as_const(pending_.bricks).find(keys[i]) == nullptr) return true;
                   BrickField field = subject_.field(keys[i]);
                   field.hide(graph_.known_pieces(keys[i]));
                   const auto volume = field.is_quiet()
                                           ? 0.0
                                           : measure_brick(solid, *solid.bricks.find(keys[i]), field, lane);
                   pending_.volumes.values()[first + i] = volume.value_or(0);
                   return volume.has_value();
               });
    }

    CarvingState& state_;
    Workshop& shop_;
    Pending& pending_;
    Subject subject_;
    Graph graph_;
    Stays stays_;
};

/// Follows one piece on its way out. Each cut that divides it makes new ones, and if none does it is drawn.
class Departure {
public:
    Departure(CarvingState& state, Workshop& shop)
        : state_(state),
          solid_(state.data()),
          shop_(shop),
          debris_(state.report.gone->debris),
          extent_(shop.leaver),
          subject_(extent_.subject(solid_, state.jobs())),
          graph_(subject_, shop.leaver_pieces, nullptr, shop) {}

    Result<void> run(const Leaver& leaver, const SolidPose& pose) {
        shop_.leaver_pieces.clear();
        if (!extent_.assign(solid_, debris_.extent_of(leaver), state_.jobs(), shop_)) return out_of_memory();
        const std::optional<bool> is_whole = meet_cuts(leaver);
        if (!is_whole || (*is_whole && !draw())) return out_of_memory();
        const auto blocks = [&](FunctionRef<void(const TileBlock&)> visit) {
            for (const std::size_t offset : shop_.search.offsets)
                visit(TileBlock::at(shop_.crew.shelf.at(offset)));
        };
        return *is_whole ? debris_.add_fall(solid_, leaver, blocks, pose) : Result<void>{};
    }

private:
    /// Returns whether it is still one piece. Nothing, when there is no memory.
    std::optional<bool> meet_cuts(const Leaver& leaver) {
        const auto divide = [&](const Damage* blade, std::uint32_t next_cut) {
            return list_falls(graph_, blade, next_cut, debris_, shop_) ? std::optional{false} : std::nullopt;
        };
        const auto find_all = [&] {
            return find_loose(graph_, extent_.map.regions(), Stays::nothing, true, shop_);
        };
        if (!leaver.is_connected && !find_all()) return {};
        if (!leaver.is_connected && shop_.search.falls.size() != 1) return divide(nullptr, leaver.next_cut);
        for (std::uint32_t next = leaver.next_cut + 1; next <= state_.cuts.size(); ++next) {
            const Cut& cut = *state_.cuts[next - 1];
            if (std::ranges::none_of(cut.stencil.keys(),
                                     [&](std::uint32_t key) { return extent_.map.has(key); }))
                continue;
            if (cut.head.kind == CutHead::Kind::slice) {
                if (!find_severed(graph_, cut.stencil, Stays::nothing, shop_)) return {};
                if (shop_.search.falls.size() > 1) return divide(&cut.stencil, next);
                graph_.unsplit();
                continue;
            }
            if (!list_shards(graph_, cut, shop_.falls.covered[next - 1], next, debris_, shop_)) return {};
            if (shop_.change.keys().empty()) continue;
            return extent_.birth.absorb(shop_.change) && find_all() ? divide(nullptr, next) : std::nullopt;
        }
        return true;
    }

    /// As a carving is drawn, but with the remainders of all its faces in one block.
    bool draw() {
        const std::span keys = extent_.map.regions();
        Array<std::size_t>& blocks = shop_.search.offsets;
        Shelf& shelf = shop_.crew.shelf;
        const auto keep = [&](std::size_t i, std::optional<std::size_t> offset) {
            blocks[i] = offset.value_or(0);
            return offset.has_value();
        };
        const auto draw_one = [&](std::size_t i, Lane& lane) {
            return keep(
                i, draw_brick(solid_, *solid_.bricks.find(keys[i]), subject_.field(keys[i]), lane, shelf));
        };
        const auto draw_faces = [&](std::size_t /*job*/, Lane& lane) {
            lane.mesher.marked.clear();
            for (std::size_t i = 0; i < keys.size(); ++i) {
                const Brick* brick = solid_.bricks.find(keys[i]);
                const std::span marks = TileBlock::at(shelf.at(blocks[i])).marks();
                if (!lane.mesher.marked.fits(marks.size())) return false;
                for (std::uint32_t patch = 0; patch < marks.size(); ++patch)
                    lane.mesher.marked.add({brick->patches[patch].face, brick, patch, marks[patch]});
            }
            return keep(keys.size(), draw_fallen_faces(solid_, lane.mesher, shelf));
        };
        shelf.clear();
        return blocks.assign(keys.size() + 1, 0, shop_.allocator) &&
               shop_.crew.share(state_.jobs(), keys.size(), 1, draw_one) &&
               shop_.crew.share(state_.jobs(), 1, 1, draw_faces);
    }

    const CarvingState& state_;
    const SolidData& solid_;
    Workshop& shop_;
    DebrisList& debris_;
    Extent& extent_;
    Subject subject_;
    Graph graph_;
};

}  // namespace

bool add_if_disturbed(const CarvingState& state, std::uint32_t key, Workshop& shop) noexcept {
    return (state.subject(shop.pending.damage).field(key).is_quiet() && state.shown_field(key).is_quiet()) ||
           shop.pending.bricks.claim(key, {}, shop.allocator) != nullptr;
}

Result<void> let_go(CarvingState& state, const SolidPose& pose, bool may_fall, Workshop& shop) noexcept {
    if (!Shedder(state, shop).run(may_fall)) return out_of_memory();
    shop.pending.damage.settle();
    const DebrisList& debris = state.report.gone->debris;
    for (std::size_t i = 0; i != debris.leavers().size(); ++i) {
        if (auto ok = Departure(state, shop).run(Leaver{debris.leavers()[i]}, pose); !ok) return ok;
    }
    return {};
}

double volume_lost(const CarvingState& state, Workshop& shop) noexcept {
    const Pending& pending = shop.pending;
    double lost = 0;
    for (const std::uint32_t key : pending.volumes.keys()) {
        const PendingTile* tile = pending.bricks.find(key);
        if (tile != nullptr)
            lost += *pending.volumes.find(key) -
                    (tile->block ? TileBlock::at(shop.pending.shelf->at(*tile->block)).volume : 0);
    }
    return lost * state.data().lattice.cell_volume();
}

}  // namespace mordant::detail
