#include "src/solid/support/graph.hpp"

#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

void hide_what_was_not_drawn(const BrickPieces& before, BrickPieces& pieces) {
    for (std::uint32_t piece = 1; piece <= pieces.count(); ++piece) pieces.flags[piece].is_hidden = 1;
    for (std::size_t node = 0; node < pieces.of_node.size(); ++node) {
        if (before.is_drawn(node)) pieces.flags[pieces.of_node[node]].is_hidden = 0;
    }
}

}  // namespace

bool PieceStore::make_room(const BrickPieces& pieces, const Allocator& allocator) noexcept {
    Array<std::byte>* bytes = blocks_.find(pieces.brick->key);
    if (bytes == nullptr) {
        bytes = blocks_.add(pieces.brick->key, allocator);
        if (bytes == nullptr) return false;
        bytes->clear();
    }
    return bytes->reserve((pieces.size + 255) / 256 * 256, allocator);
}

BrickPieces& PieceStore::put(const BrickPieces& pieces) noexcept {
    Array<std::byte>& bytes = blocks_.at(pieces.brick->key);
    bytes.resize(pieces.size);
    std::copy_n(reinterpret_cast<const std::byte*>(&pieces), pieces.size, bytes.data());
    return *reinterpret_cast<BrickPieces*>(bytes.data());
}

Graph::Graph(const Subject& of, PieceStore& found, const PieceStore* shown, Workshop& shop) noexcept
    : subject(of), found_(found), shown_(shown), shop_(shop) {
    unsplit();
}

bool Graph::prepare(std::span<const std::uint32_t> keys) noexcept {
    const SolidData& solid = subject.solid;
    return ok = ok && tie_bodies(solid, subject.jobs) &&
                solid.bricks.make(solid, keys, shop_.crew, subject.jobs) &&
                solid.contacts.make(solid, keys, shop_.crew, subject.jobs);
}

void Graph::find(std::span<const std::uint32_t> keys, const Damage* blade) noexcept {
    Array<std::size_t>& offsets = shop_.search.offsets;
    Shelf& shelf = shop_.crew.shelf;
    if (!prepare(keys)) return;
    shelf.clear();
    const auto find_one = [&](std::size_t i, Lane& lane) {
        const auto offset = find_pieces(subject.solid, keys[i], subject.field(keys[i]),
                                        blade != nullptr ? blade->of(keys[i]) : nullptr, lane, shelf);
        if (!offset) return false;
        const BrickPieces* before = hides() ? known_pieces(keys[i]) : nullptr;
        if (before != nullptr) hide_what_was_not_drawn(*before, shelf.as<BrickPieces>(*offset));
        offsets[i] = *offset;
        return true;
    };
    ok = offsets.assign(keys.size(), 0, shop_.allocator) &&
         shop_.crew.share(subject.jobs, keys.size(), 2, find_one);
    PieceStore& store = blade != nullptr ? shop_.search.split : found_;
    for (const std::size_t offset : offsets) {
        ok = ok && store.make_room(shelf.as<BrickPieces>(offset), shop_.allocator);
        if (ok) store.put(shelf.as<BrickPieces>(offset));
    }
}

void Graph::unsplit() noexcept {
    shop_.search.split.clear();
}

const BrickPieces* Graph::known_pieces(std::uint32_t key) const noexcept {
    const BrickPieces* pieces = std::as_const(found_).find(key);
    return pieces == nullptr && hides() ? shown_->find(key) : pieces;
}

const BrickPieces* Graph::pieces_of(std::uint32_t key) noexcept {
    if (const BrickPieces* pieces = shop_.search.split.find(key)) return pieces;
    if (const BrickPieces* pieces = known_pieces(key)) return pieces;
    const SolidData& solid = subject.solid;
    if (!subject.field(key).is_quiet()) {
        find({&key, 1});
        return found_.find(key);
    }
    if (const BrickPieces* footing = solid.footings.find(key)) return footing;
    ok = prepare({&key, 1}) && solid.footings.make(solid, {&key, 1}, shop_.crew, subject.jobs);
    return solid.footings.find(key);
}

void Graph::set_hidden(const PieceName& name, bool is_hidden) noexcept {
    if (!ok || (flags_of(name).is_hidden != 0) == is_hidden) return;
    if (found_.find(name.brick) == nullptr) {
        const BrickPieces& before = *pieces_of(name.brick);
        ok = found_.make_room(before, shop_.allocator);
        if (ok) found_.put(before);
    }
    if (ok) found_.find(name.brick)->flags[name.piece].is_hidden = is_hidden ? 1 : 0;
}

void Graph::for_each_step(const PieceName& from, FunctionRef<void(const Step&)> visit) noexcept {
    const BrickPieces& own = *pieces_of(from.brick);
    const std::uint32_t ways = own.flags[from.piece].ways;
    if (ways != 0) {
        subject.map.for_each_round(from.brick, [&](std::uint32_t other, const Int3& offset) {
            if ((ways & BrickPieces::way_to(offset)) != 0) visit({other, from, no_number});
        });
    }
    for (std::uint32_t tie = 0; tie < own.ties.size(); ++tie) {
        const Array<TieEnd>& ends = subject.solid.ties->ends;
        const std::uint32_t other = ends[own.first_tie + tie].other;
        if (own.ties[tie].piece == from.piece && other != no_number && subject.map.has(ends[other].brick))
            visit({ends[other].brick, from, tie});
    }
}

void Graph::follow(const Step& step, FunctionRef<void(const PieceName&)> visit) noexcept {
    const BrickPieces* there = pieces_of(step.brick);
    if (!ok) return;
    const BrickPieces& own = *pieces_of(step.from.brick);
    if (step.tie != no_number) {
        const Grip& end =
            there->ties[subject.solid.ties->ends[own.first_tie + step.tie].other - there->first_tie];
        if (own.ties[step.tie].holds(end)) visit({step.brick, end.piece});
        return;
    }
    const Int3 offset = minus(first_node_of(step.brick), first_node_of(step.from.brick));
    std::uint32_t last = 0;
    for (const Member& ours : own.brick->members) {
        const Member* theirs = there->brick->member(ours.body);
        if (theirs == nullptr) continue;
        Int3 low{};
        Int3 size{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::max(ours.low[axis], theirs->low[axis] + offset[axis]);
            size[axis] = std::min(ours.low[axis] + ours.size[axis],
                                  theirs->low[axis] + theirs->size[axis] + offset[axis]) -
                         low[axis];
        }
        for_each_in_box(low, size, [&](const Int3& at) {
            if (own.of_node[ours.number_of(at)] != step.from.piece) return;
            const std::uint32_t piece = there->of_node[theirs->number_of(minus(at, offset))];
            if (piece != 0 && std::exchange(last, piece) != piece) visit({step.brick, piece});
        });
    }
}

}  // namespace mordant::detail
