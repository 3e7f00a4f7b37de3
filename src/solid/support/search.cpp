#include "src/solid/support/search.hpp"

#include "src/base/heap_sort.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

constexpr std::uint64_t key_of(const PieceName& name) {
    return std::uint64_t{name.brick} << 16U | name.piece;
}

constexpr PieceName piece_named(std::uint64_t key) {
    return {static_cast<std::uint32_t>(key >> 16U), static_cast<std::uint16_t>(key)};
}

/// Calls `visit(node)` with the number, in another brick, of each node that a piece shares with it.
template <class Visit>
void for_each_node_across(const PieceName& name, const BrickPieces& own, std::uint32_t other,
                          const Visit& visit) {
    for_each_shared_node(minus(first_node_of(other), first_node_of(name.brick)), 0,
                         [&](std::uint16_t ours, std::uint16_t theirs) {
                             if (own.of_node[ours] == name.piece) visit(theirs);
                         });
}

class Search {
public:
    Search(const CarvingState& state, Workshop& shop)
        : state_(state), solid_(state.data()), shop_(shop), pending_(shop.pending), lists_(shop.search) {}

    bool run(bool may_fall) {
        lists_.now.seen.clear();
        lists_.is_supported.clear();
        lists_.falls.clear();
        lists_.falling.clear();
        if (!refind_pieces()) return false;
        count_suspects();
        for (const std::uint32_t key : shop_.keys) {
            for (std::uint16_t piece = 1; ok_ && piece <= pending_.pieces.at(key).count; ++piece) {
                if (lists_.now.seen.find(key_of({key, piece})) == nullptr) judge({key, piece}, may_fall);
            }
        }
        if (ok_) reveal();
        heap_sort(lists_.falls, [&](const Stretch& fall) { return lists_.falling[fall.first]; });
        return ok_;
    }

private:
    enum class When : std::uint8_t { now, at_rest };

    template <class T>
    void add(Array<T>& list, const T& value) {
        ok_ = ok_ && list.append(value, shop_.allocator);
    }

    /// Null when there is no memory.
    const Brick* cut(std::uint32_t key) {
        ok_ = ok_ && solid_.bricks.cut(solid_, {&key, 1}, shop_.crew, state_.jobs());
        return ok_ ? solid_.bricks.find(key) : nullptr;
    }

    const BrickPieces* own_pieces(std::uint32_t key) const {
        const BrickPieces* pieces = pending_.pieces.find(key);
        return pieces != nullptr ? pieces : state_.shown.pieces.find(key);
    }

    /// Of a brick that is cut.
    const BrickPieces& pieces_of(std::uint32_t key, When when) const {
        const BrickPieces* own = when == When::now ? own_pieces(key) : nullptr;
        return own != nullptr ? *own : solid_.bricks.find(key)->footing[0].pieces;
    }

    const BrickPieces& shown_pieces(const Brick& brick) const {
        const BrickPieces* own = state_.shown.pieces.find(brick.key);
        return own != nullptr ? *own : brick.footing[0].pieces;
    }

    /// A piece is not drawn yet if none of its nodes was.
    bool refind_pieces() {
        for (const std::uint32_t key : pending_.bricks.keys()) {
            if (pending_.pieces.add(key, shop_.allocator) == nullptr) return false;
        }
        return shop_.crew.share(state_.jobs(), shop_.keys.size(), 4, [&](std::size_t i, Lane& lane) {
            const Brick& brick = *pending_.bricks.values()[i].brick;
            BrickPieces& pieces = pending_.pieces.values()[i];
            if (!find_pieces(brick, state_.edited_field(brick.key), lane.field, pieces)) return false;
            for (std::uint16_t piece = 1; piece <= pieces.count; ++piece)
                pieces.flags[piece].is_hidden = true;
            const BrickPieces& before = shown_pieces(brick);
            for (std::size_t node = 0; node < simd::brick_nodes; ++node) {
                if (before.is_drawn(node)) pieces.flags[pieces.of_node[node]].is_hidden = false;
            }
            return true;
        });
    }

    /// If no edited brick held an anchor, every way to one still starts at some suspect. So if the suspects
    /// all hang together, they all stand.
    void count_suspects() {
        bool had_anchor = false;
        bool was_drawn = false;
        std::size_t count = 0;
        for (const PendingTile& tile : pending_.bricks.values()) {
            const BrickPieces& pieces = pending_.pieces.at(tile.brick->key);
            count += pieces.count;
            for (const BrickPieces::Flags& flags : pieces.all()) was_drawn = was_drawn || !flags.is_hidden;
            for (const BrickPieces::Flags& flags : shown_pieces(*tile.brick).all())
                had_anchor = had_anchor || flags.is_anchored;
        }
        if (was_drawn && !had_anchor) unseen_suspects_ = count;
    }

    bool is_edited(std::uint32_t key) const { return std::ranges::binary_search(shop_.keys, key); }

    std::atomic<Footing::Fate>& fate_of(const PieceName& at_rest) const {
        return solid_.bricks.find(at_rest.brick)->footing[0].fates[at_rest.piece];
    }

    /// Returns whether the piece shows that the flood has support.
    bool reach(const PieceName& name, When when) {
        FloodLists& flood = when == When::now ? lists_.now : lists_.at_rest;
        const std::uint32_t number = lists_.is_supported.count();
        if (const std::uint32_t* earlier = flood.seen.find(key_of(name))) return *earlier != number;
        ok_ = ok_ && flood.seen.claim(key_of(name), number, shop_.allocator) != nullptr;
        if (pieces_of(name.brick, when).flags[name.piece].is_anchored) return true;
        if (when == When::at_rest && fate_of(name).load(std::memory_order_relaxed) == Footing::Fate::stands)
            return true;
        const bool has_shortcut = when == When::now && unseen_suspects_;
        if (has_shortcut && is_edited(name.brick) && --*unseen_suspects_ == 0) return true;
        solid_.map.for_each_round(name.brick, [&](std::uint32_t other, const Int3& /*offset*/) {
            if (other == name.brick) return;
            add(flood.queue,
                {has_shortcut && is_edited(other) ? 0 : 1 + solid_.map.steps_to_anchor(other), other, name});
            if (ok_) std::ranges::push_heap(flood.queue, std::greater{});
        });
        return false;
    }

    bool finds_support(const PieceName& start, When when) {
        Array<FloodLists::Step>& queue = (when == When::now ? lists_.now : lists_.at_rest).queue;
        queue.clear();
        bool is_supported = reach(start, when);
        while (ok_ && !is_supported && !queue.empty()) {
            std::ranges::pop_heap(queue, std::greater{});
            const FloodLists::Step step = queue.back();
            queue.pop_back();
            const BrickPieces* there = nullptr;
            std::uint16_t last = 0;
            for_each_node_across(
                step.from, pieces_of(step.from.brick, when), step.brick, [&](std::uint16_t node) {
                    if (there == nullptr && cut(step.brick) != nullptr) there = &pieces_of(step.brick, when);
                    if (there == nullptr || there->of_node[node] == 0 || there->of_node[node] == last) return;
                    last = there->of_node[node];
                    is_supported = reach({step.brick, last}, when) || is_supported;
                });
        }
        return is_supported;
    }

    PieceName at_rest(const PieceName& name) const {
        const BrickPieces& now = pieces_of(name.brick, When::now);
        const auto node =
            static_cast<std::size_t>(std::ranges::find(now.of_node, name.piece) - now.of_node.begin());
        return {name.brick, pieces_of(name.brick, When::at_rest).of_node[node]};
    }

    /// Whether it reached no anchor at rest. Every carving of the solid learns the answer.
    bool always_floated(const PieceName& name) {
        lists_.at_rest.seen.clear();
        const bool floats = !finds_support(name, When::at_rest);
        if (!ok_) return false;
        for (const std::uint64_t key : lists_.at_rest.seen.keys())
            fate_of(piece_named(key))
                .store(floats ? Footing::Fate::floats : Footing::Fate::stands, std::memory_order_relaxed);
        return floats;
    }

    void judge(const PieceName& suspect, bool may_fall) {
        const std::size_t first = lists_.now.seen.keys().size();
        const PieceName origin = at_rest(suspect);
        bool is_supported = fate_of(origin).load(std::memory_order_relaxed) == Footing::Fate::floats;
        if (is_supported)
            ok_ = lists_.now.seen.claim(key_of(suspect), lists_.is_supported.count(), shop_.allocator) !=
                  nullptr;
        else
            is_supported = finds_support(suspect, When::now) || always_floated(origin);
        unseen_suspects_.reset();
        add(lists_.is_supported, is_supported);
        if (ok_ && !is_supported) loosen(lists_.now.seen.keys().subspan(first), may_fall);
    }

    /// To change. Null when there is no memory.
    BrickPieces::Flags* flags_of(const PieceName& name) {
        if (pending_.pieces.find(name.brick) == nullptr) {
            const Brick* brick = solid_.bricks.find(name.brick);
            ok_ = ok_ && pending_.bricks.claim(name.brick, {brick}, shop_.allocator) != nullptr &&
                  pending_.pieces.claim(name.brick, shown_pieces(*brick), shop_.allocator) != nullptr;
        }
        return ok_ ? &pending_.pieces.at(name.brick).flags[name.piece] : nullptr;
    }

    bool is_hidden(const PieceName& name) const {
        return pieces_of(name.brick, When::now).flags[name.piece].is_hidden;
    }

    void loosen(std::span<const std::uint64_t> members, bool may_fall) {
        const bool falls = may_fall && !std::ranges::all_of(members, [&](std::uint64_t key) {
                               return is_hidden(piece_named(key));
                           });
        const Stretch fall{lists_.falling.count(), static_cast<std::uint32_t>(members.size())};
        for (const std::uint64_t key : members) {
            if (!falls && is_hidden(piece_named(key))) continue;
            if (BrickPieces::Flags* flags = flags_of(piece_named(key))) flags->is_hidden = !falls;
            if (falls) add(lists_.falling, piece_named(key));
        }
        if (!falls || !ok_) return;
        heap_sort(fall.of(lists_.falling));
        add(lists_.falls, fall);
    }

    void show(const PieceName& name) {
        if (BrickPieces::Flags* flags = flags_of(name)) flags->is_hidden = false;
        add(lists_.stack, name);
    }

    /// Shows the suspects that have support, and whatever hidden pieces those now reach.
    void reveal() {
        lists_.stack.clear();
        for (const std::uint32_t key : shop_.keys) {
            for (std::uint16_t piece = 1; piece <= pending_.pieces.at(key).count; ++piece) {
                if (lists_.is_supported[lists_.now.seen.at(key_of({key, piece}))]) show({key, piece});
            }
        }
        while (ok_ && !lists_.stack.empty()) {
            const PieceName name = lists_.stack.back();
            lists_.stack.pop_back();
            solid_.map.for_each_round(name.brick, [&](std::uint32_t other, const Int3& /*offset*/) {
                if (other == name.brick || own_pieces(other) == nullptr || !own_pieces(other)->hides_any())
                    return;
                // Showing one may move the pieces.
                const BrickPieces own = *own_pieces(name.brick);
                for_each_node_across(name, own, other, [&](std::uint16_t node) {
                    const PieceName linked{other, own_pieces(other)->of_node[node]};
                    if (linked.piece != 0 && is_hidden(linked)) show(linked);
                });
            });
        }
    }

    const CarvingState& state_;
    const SolidData& solid_;
    Workshop& shop_;
    Pending& pending_;
    SearchLists& lists_;
    /// Those that the first flood has yet to reach. At 0 nothing is loose. Empty where that shortcut is
    /// unsafe.
    std::optional<std::size_t> unseen_suspects_;
    bool ok_ = true;
};

}  // namespace

bool find_loose_pieces(const CarvingState& state, bool may_fall, Workshop& shop) noexcept {
    return Search(state, shop).run(may_fall);
}

}  // namespace mordant::detail
