#include "src/solid/support/search.hpp"

#include "src/base/heap_sort.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

constexpr std::uint64_t key_of(const PieceName& name) {
    return vertex_key(name.brick, name.piece);
}

constexpr PieceName piece_named(std::uint64_t key) {
    return {static_cast<std::uint32_t>(key >> 32U), static_cast<std::uint32_t>(key)};
}

class Search {
public:
    Search(Graph& graph, Stays stays, Workshop& shop)
        : graph_(graph), stays_(stays), shop_(shop), lists_(shop.search), ok_(graph.ok) {
        lists_.keys.clear();
        lists_.falls.clear();
        lists_.falling.clear();
    }

    /// If no edited brick held an anchor, every way to one still starts at some suspect.
    bool after_edit(std::span<const std::uint32_t> keys, bool may_fall) {
        ok_ = ok_ && lists_.keys.assign(keys, shop_.allocator) && tie_bodies(solid(), graph_.subject.jobs);
        if (ok_) add_far_ends_of_ties();
        const bool had_anchor = ok_ && stays_ == Stays::anchored && has_anchor_before();
        graph_.find(lists_.keys);
        list_suspects([](const BrickPieces::Flags& /*piece*/) { return true; });
        const auto is_drawn = [&](const PieceName& name) { return !is_hidden(name); };
        flood_all(!had_anchor && std::ranges::any_of(lists_.suspects, is_drawn));
        for (const Flood& flood : lists_.floods) {
            if (ok_ && flood.end == Flood::End::loose && !(may_fall && let_fall(flood))) hide(flood);
        }
        if (ok_ && graph_.hides()) reveal();
        return finish();
    }

    bool after_blade(const Damage& blade) {
        const BrickMap& map = graph_.subject.map;
        const bool takes_all = stays_ == Stays::nothing;
        for (const std::uint32_t key : takes_all ? map.regions() : blade.keys()) {
            if (map.has(key)) add(lists_.keys, key);
        }
        make_unique(lists_.keys);
        graph_.find(lists_.keys, &blade);
        list_suspects(
            [&](const BrickPieces::Flags& piece) { return takes_all || (piece.is_cut && !piece.is_hidden); });
        flood_all(true);
        for (const Flood& flood : lists_.floods) {
            if (ok_ && flood.end == Flood::End::loose) let_fall(flood);
        }
        return finish();
    }

private:
    /// In cubic cells: the room that floods get at first, when the largest is to stay.
    static constexpr double first_room = 2048;

    const SolidData& solid() const { return graph_.subject.solid; }
    bool is_hidden(const PieceName& name) const { return graph_.flags_of(name).is_hidden != 0; }

    template <class T>
    void add(Array<T>& list, const T& value) {
        ok_ = ok_ && list.append(value, shop_.allocator);
    }

    bool finish() {
        heap_sort(lists_.falls, [&](const Stretch& fall) { return lists_.falling[fall.first]; });
        return ok_;
    }

    void add_far_ends_of_ties() {
        const Ties& ties = *solid().ties;
        for (std::size_t i = lists_.keys.size(); i-- != 0;) {
            for (const TieEnd& end : ties.in_brick(lists_.keys[i]).of(ties.ends)) {
                if (end.other != no_number && graph_.subject.map.has(ties.ends[end.other].brick))
                    add(lists_.keys, ties.ends[end.other].brick);
            }
        }
        make_unique(lists_.keys);
    }

    bool has_anchor_before() {
        ok_ = solid().bricks.make(solid(), lists_.keys, shop_.crew, graph_.subject.jobs) &&
              solid().contacts.make(solid(), lists_.keys, shop_.crew, graph_.subject.jobs) &&
              solid().footings.make(solid(), lists_.keys, shop_.crew, graph_.subject.jobs);
        return ok_ && std::ranges::any_of(lists_.keys, [&](std::uint32_t key) {
                   const BrickPieces* known = graph_.known_pieces(key);
                   return std::ranges::any_of((known != nullptr ? known : solid().footings.find(key))->flags,
                                              [&](const BrickPieces::Flags& piece) { return holds(piece); });
               });
    }

    template <class Counts>
    void list_suspects(const Counts& counts) {
        lists_.suspects.clear();
        for (std::size_t i = 0; ok_ && i < lists_.keys.size(); ++i) {
            const BrickPieces& pieces = *graph_.pieces_of(lists_.keys[i]);
            for (std::uint32_t piece = 1; piece <= pieces.count(); ++piece) {
                if (counts(pieces.flags[piece])) add(lists_.suspects, {lists_.keys[i], piece});
            }
        }
    }

    bool holds(const BrickPieces::Flags& piece) const {
        if (stays_ == Stays::drawn) return !piece.is_hidden;
        return stays_ == Stays::anchored ? piece.is_anchored || piece.is_held
                                         : piece.is_held && graph_.subject.bodies == nullptr;
    }

    void reach(const PieceName& name, Flood& flood) {
        const std::uint32_t number = lists_.floods.count();
        if (const std::uint32_t* earlier = lists_.seen.find(key_of(name))) {
            if (*earlier != number && flood.end == Flood::End::loose) flood.end = Flood::End::joins_another;
            return;
        }
        ok_ = ok_ && lists_.seen.claim(key_of(name), number, shop_.allocator) != nullptr;
        const BrickPieces::Flags& flags = graph_.flags_of(name);
        flood.bulk += flags.bulk;
        const bool is_awaited = unseen_suspects_ != 0 && std::ranges::binary_search(lists_.suspects, name);
        unseen_suspects_ -= is_awaited ? 1 : 0;
        if (holds(flags) || (is_awaited && unseen_suspects_ == 0)) flood.end = Flood::End::held;
        graph_.for_each_step(name, [&](const Step& step) {
            const bool is_first =
                unseen_suspects_ != 0 && std::ranges::binary_search(lists_.keys, step.brick);
            const std::uint32_t rank = stays_ == Stays::anchored
                                           ? solid().map.steps_to_anchor(step.brick)
                                           : static_cast<std::uint32_t>(lists_.seen.keys().size());
            add(lists_.queue, {is_first ? 0 : 1 + rank, step});
            if (ok_) std::ranges::push_heap(lists_.queue, std::greater{});
        });
    }

    void flood_from(const PieceName& start, double room) {
        Flood flood{{static_cast<std::uint32_t>(lists_.seen.keys().size())}};
        lists_.queue.clear();
        reach(start, flood);
        while (ok_ && flood.end == Flood::End::loose && !lists_.queue.empty()) {
            std::ranges::pop_heap(lists_.queue, std::greater{});
            const auto [rank, step] = lists_.queue.back();
            lists_.queue.pop_back();
            if (rank != 0 && flood.bulk > room)
                flood.end = Flood::End::too_large;
            else
                graph_.follow(step, [&](const PieceName& name) { reach(name, flood); });
        }
        flood.members.count = static_cast<std::uint32_t>(lists_.seen.keys().size()) - flood.members.first;
        add(lists_.floods, flood);
        unseen_suspects_ = 0;
    }

    /// `may_stop` says that all is well if the suspects hang together.
    void flood_all(bool may_stop) {
        for (double room = stays_ == Stays::largest ? first_room : HUGE_VAL;;) {
            lists_.seen.clear();
            lists_.floods.clear();
            unseen_suspects_ = may_stop && stays_ != Stays::nothing ? lists_.suspects.size() : 0;
            for (const PieceName& suspect : lists_.suspects) {
                if (ok_ && lists_.seen.find(key_of(suspect)) == nullptr) flood_from(suspect, room);
            }
            if (!ok_ || stays_ != Stays::largest || choose_largest()) return;
            room *= 2;
        }
    }

    /// Returns whether the floods have gone far enough to tell.
    bool choose_largest() {
        Array<Flood>& floods = lists_.floods;
        const auto unfinished = std::ranges::count(floods, Flood::End::too_large, &Flood::end);
        if (floods.empty() || std::ranges::count(floods, Flood::End::held, &Flood::end) != 0)
            return unfinished == 0;
        if (unfinished > 1) return false;
        Flood& largest = *std::ranges::max_element(floods, {}, [](const Flood& flood) {
            return flood.end == Flood::End::joins_another ? -1 : flood.bulk;
        });
        if (unfinished == 1 && largest.end != Flood::End::too_large) return false;
        largest.end = Flood::End::held;
        return true;
    }

    std::span<const std::uint64_t> members_of(const Flood& flood) const {
        return lists_.seen.keys().subspan(flood.members.first, flood.members.count);
    }

    /// Unless none of it was drawn.
    bool let_fall(const Flood& flood) {
        if (stays_ != Stays::drawn && std::ranges::all_of(members_of(flood), [&](std::uint64_t key) {
                return is_hidden(piece_named(key));
            }))
            return false;
        const Stretch fall{lists_.falling.count(), flood.members.count};
        for (const std::uint64_t key : members_of(flood)) {
            graph_.set_hidden(piece_named(key), false);
            add(lists_.falling, piece_named(key));
        }
        if (ok_) heap_sort(fall.of(lists_.falling));
        add(lists_.falls, fall);
        return true;
    }

    void hide(const Flood& flood) {
        for (const std::uint64_t key : members_of(flood)) graph_.set_hidden(piece_named(key), true);
    }

    /// Shows the suspects that have support, and whatever hidden pieces those now reach.
    void reveal() {
        Array<PieceName>& stack = lists_.suspects;
        const auto is_loose = [&](const PieceName& name) {
            return lists_.floods[lists_.seen.at(key_of(name))].end == Flood::End::loose;
        };
        stack.resize(stack.size() - std::ranges::remove_if(stack, is_loose).size());
        for (const PieceName& name : stack) graph_.set_hidden(name, false);
        const auto show = [&](const PieceName& name) {
            if (!is_hidden(name)) return;
            graph_.set_hidden(name, false);
            add(stack, name);
        };
        while (ok_ && !stack.empty()) {
            const PieceName name = stack.back();
            stack.pop_back();
            graph_.for_each_step(name, [&](const Step& step) {
                const BrickPieces* there = graph_.known_pieces(step.brick);
                if (there != nullptr && there->hides_any()) graph_.follow(step, show);
            });
        }
    }

    Graph& graph_;
    Stays stays_;
    Workshop& shop_;
    SearchLists& lists_;
    bool& ok_;
    std::size_t unseen_suspects_ = 0;  // That the first flood has yet to reach, if it may stop then.
};

}  // namespace

bool find_loose(Graph& graph, std::span<const std::uint32_t> keys, Stays stays, bool may_fall,
                Workshop& shop) noexcept {
    return Search(graph, stays, shop).after_edit(keys, may_fall);
}

bool find_severed(Graph& graph, const Damage& blade, Stays stays, Workshop& shop) noexcept {
    return Search(graph, stays, shop).after_blade(blade);
}

}  // namespace mordant::detail
