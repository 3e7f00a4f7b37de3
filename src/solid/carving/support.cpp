#include "src/solid/carving/support.hpp"

#include "src/base/heap_sort.hpp"
#include "src/solid/support/pieces.hpp"

namespace mordant::detail {

/// Until a piece is judged, `is_hidden` says that none of it was drawn.
class SupportGraph::Search {
public:
    Search(SupportGraph& support, const SolidData& solid, TileSet& edited, const Allocator& allocator)
        : own_(support), solid_(solid), edited_(edited), allocator_(allocator) {}

    bool run(bool may_fall) {
        list_suspects();
        for (const PieceName& suspect : own_.suspects_) {
            if (!ok_ || marks(suspect).is_seen) continue;
            const std::uint32_t first = own_.members_.count();
            if (finds_support(suspect))
                keep(first);
            else
                loosen(first, may_fall);
            has_shortcut_ = false;
        }
        if (!ok_) return false;
        reveal();
        heap_sort(own_.falls_, [&](const Stretch& fall) { return own_.members_[fall.first]; });
        return ok_;
    }

private:
    /// There must be room for the tile's copy.
    TilePieces::Marks& marks(const PieceName& name) {
        return own_.next_.claim(name.tile, own_.shown(solid_, name.tile)).marks[name.piece];
    }

    template <class T>
    void add(Array<T>& list, const T& value) {
        ok_ = ok_ && list.append(value, allocator_);
    }

    template <class Visit>
    void for_each_next_to(const PieceName& name, const Visit& visit) {
        ok_ = ok_ && own_.next_.make_room(solid_, 26, allocator_);
        if (!ok_) return;
        const auto pieces_of = [&](std::uint32_t tile) -> const TilePieces& {
            return own_.next(solid_, tile);
        };
        for_each_link(solid_, name.tile, pieces_of, [&](std::uint16_t ours, const PieceName& theirs) {
            if (ours == name.piece) visit(theirs);
        });
    }

    void suspect(const PieceName& name) {
        if (marks(name).is_suspect) return;
        marks(name).is_suspect = true;
        ++unseen_suspects_;
        add(own_.suspects_, name);
    }

    /// What was drawn had a way to an anchor. Unless that lay in an edited tile, the way last left those
    /// through a suspect, and from there it is as it was.
    void list_suspects() {
        bool had_anchor = false;
        const auto pieces_of = [&](std::uint32_t tile) -> const TilePieces& {
            return own_.shown(solid_, tile);
        };
        for (const std::uint32_t tile : edited_.sorted()) {
            ok_ = ok_ && own_.next_.make_room(solid_, 26, allocator_);
            if (!ok_) return;
            for (std::uint16_t piece = 1; piece <= own_.next(solid_, tile).count; ++piece)
                suspect({tile, piece});
            for (const TilePieces::Marks& before : pieces_of(tile).all()) {
                had_anchor = had_anchor || before.is_anchored;
                has_shortcut_ = has_shortcut_ || (!before.is_hidden && !before.is_gone);
            }
            for_each_link(solid_, tile, pieces_of, [&](std::uint16_t ours, const PieceName& theirs) {
                if (!edited_.has(theirs.tile) && !pieces_of(tile).marks[ours].is_hidden) suspect(theirs);
            });
        }
        has_shortcut_ = has_shortcut_ && !had_anchor;
    }

    /// Returns whether the piece shows that the search has support.
    bool reach(const PieceName& name) {
        TilePieces::Marks& piece = marks(name);
        if (piece.is_seen) return piece.is_supported;
        piece.is_seen = true;
        unseen_suspects_ -= piece.is_suspect ? 1U : 0U;
        const std::uint32_t steps = std::min(solid_.supports[name.tile].steps, no_number - 2) + 2;
        const std::uint32_t among_suspects = edited_.has(name.tile) ? 0 : 1;
        add(own_.members_, name);
        add(own_.queue_, {piece.is_suspect && has_shortcut_ ? among_suspects : steps, name});
        if (!ok_) return false;
        std::ranges::push_heap(own_.queue_, std::greater{});
        return piece.is_anchored || (has_shortcut_ && unseen_suspects_ == 0);
    }

    bool finds_support(const PieceName& from) {
        own_.queue_.clear();
        bool is_supported = reach(from);
        while (!is_supported && !own_.queue_.empty()) {
            std::ranges::pop_heap(own_.queue_, std::greater{});
            const PieceName name = own_.queue_.back().second;
            own_.queue_.pop_back();
            for_each_next_to(name,
                             [&](const PieceName& other) { is_supported = reach(other) || is_supported; });
        }
        return is_supported;
    }

    void keep(std::uint32_t first) {
        for (const PieceName& name : std::span{own_.members_}.subspan(first)) marks(name).is_supported = true;
        own_.members_.resize(first);
    }

    void loosen(std::uint32_t first, bool may_fall) {
        const auto members = std::span{own_.members_}.subspan(first);
        if (may_fall &&
            std::ranges::any_of(members, [&](const PieceName& name) { return !marks(name).is_hidden; })) {
            std::ranges::sort(members);
            add(own_.falls_, {first, own_.members_.count() - first});
            return;
        }
        for (const PieceName& name : members) {
            if (!marks(name).is_hidden) edited_.add(name.tile);
            marks(name).is_hidden = true;
        }
        own_.members_.resize(first);
    }

    /// Shows what has support, and whatever hidden pieces that now reaches.
    void reveal() {
        Array<PieceName>& pending = own_.suspects_;
        pending.clear();
        for (const std::uint32_t tile : own_.next_.tiles()) {
            const TilePieces& pieces = own_.next_.at(tile);
            for (std::uint16_t piece = 1; piece <= pieces.count; ++piece) {
                if (pieces.marks[piece].is_supported && (pieces.marks[piece].is_hidden || edited_.has(tile)))
                    add(pending, {tile, piece});
            }
        }
        while (!pending.empty()) {
            const PieceName name = pending.back();
            pending.pop_back();
            marks(name).is_hidden = false;
            edited_.add(name.tile);
            for_each_next_to(name, [&](const PieceName& other) {
                const TilePieces::Marks& piece = own_.next(solid_, other.tile).marks[other.piece];
                if (!piece.is_hidden || piece.is_supported) return;
                marks(other).is_supported = true;
                add(pending, other);
            });
        }
    }

    SupportGraph& own_;
    const SolidData& solid_;
    TileSet& edited_;
    const Allocator& allocator_;
    std::size_t unseen_suspects_ = 0;
    bool has_shortcut_ = false;  // Whether to find all the suspects in one search is to find support.
    bool ok_ = true;
};

bool SupportGraph::begin(const SolidData& solid, std::span<const std::uint32_t> edited,
                         const Allocator& allocator) noexcept {
    suspects_.clear();
    members_.clear();
    falls_.clear();
    if (!next_.make_room(solid, edited.size(), allocator)) return false;
    for (const std::uint32_t tile : edited) next_.claim(tile, shown(solid, tile));
    return true;
}

void SupportGraph::refind(const SolidData& solid, std::uint32_t tile, Lane& lane) noexcept {
    TilePieces& pieces = next_.at(tile);
    find_pieces(solid, tile, lane, pieces);
    for (std::uint16_t piece = 1; piece <= pieces.count; ++piece) pieces.marks[piece].is_hidden = true;
    const TilePieces& before = shown(solid, tile);
    for (std::size_t node = 0; node < simd::tile_nodes; ++node) {
        if (before.is_drawn(node)) pieces.marks[pieces.of_node[node]].is_hidden = false;
    }
}

bool SupportGraph::search(const SolidData& solid, bool may_fall, TileSet& edited,
                          const Allocator& allocator) noexcept {
    return Search(*this, solid, edited, allocator).run(may_fall);
}

void SupportGraph::let_go(std::size_t number) noexcept {
    for (const auto [tile, piece] : fall(number)) next_.at(tile).marks[piece].is_falling = true;
}

void SupportGraph::forget(std::size_t number) noexcept {
    for (const auto [tile, piece] : fall(number)) {
        TilePieces& pieces = next_.at(tile);
        std::ranges::replace(pieces.of_node, piece, std::uint16_t{0});
        pieces.marks[piece] = {};
        pieces.marks[piece].is_gone = true;
    }
}

void SupportGraph::commit(const TileSet& edited) noexcept {
    for (const std::uint32_t tile : next_.tiles()) {
        if (!edited.has(tile)) continue;
        TilePieces& pieces = next_.at(tile);
        for (TilePieces::Marks& marks : std::span{pieces.marks}.subspan(1, pieces.count))
            marks.is_suspect = marks.is_seen = marks.is_supported = false;
        shown_.claim(tile, pieces) = pieces;
    }
}

}  // namespace mordant::detail
