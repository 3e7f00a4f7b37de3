// A subject's pieces, linked where they share a node of one body, and by the ties. Each brick's are found
// when they are first needed.
#pragma once

#include "src/solid/subject.hpp"

namespace mordant::detail {

struct Workshop;

/// Pieces by brick, which stay where they are until their own brick's are replaced.
class PieceStore {
public:
    const BrickPieces* find(std::uint32_t key) const noexcept {
        const Array<std::byte>* bytes = blocks_.find(key);
        return bytes == nullptr || bytes->empty() ? nullptr
                                                  : reinterpret_cast<const BrickPieces*>(bytes->data());
    }
    BrickPieces* find(std::uint32_t key) noexcept {
        return const_cast<BrickPieces*>(std::as_const(*this).find(key));
    }
    std::span<const std::uint32_t> keys() const noexcept { return blocks_.keys(); }
    void clear() noexcept { blocks_.clear(); }

    /// It changes nothing that `find` gives, though it may move that. Returns false when there is no memory.
    [[nodiscard]] bool make_room(const BrickPieces& pieces, const Allocator& allocator) noexcept;
    BrickPieces& put(const BrickPieces& pieces) noexcept;

private:
    Pool<Array<std::byte>> blocks_;
};

/// From a piece into a brick that may have more of it, which need not be cut yet.
struct Step {
    std::uint32_t brick;
    PieceName from;
    std::uint32_t tie;  ///< Among those of the first brick, or `no_number` for the nodes that the two share.

    auto operator<=>(const Step&) const = default;
};

/// Once it has run out of memory, `ok` is false and it finds nothing more.
class Graph {
public:
    /// What it finds goes into `found`. Only a carving with anchors has pieces that are `shown`, and hides
    /// any.
    Graph(const Subject& of, PieceStore& found, const PieceStore* shown, Workshop& shop) noexcept;

    const Subject& subject;
    bool ok = true;

    bool hides() const noexcept { return shown_ != nullptr; }

    /// Finds these bricks' again. A piece is hidden if none of its nodes was drawn. With a blade they are
    /// split by it, for as long as `unsplit` is not called.
    void find(std::span<const std::uint32_t> keys, const Damage* blade = nullptr) noexcept;
    void unsplit() noexcept;

    /// Null when there is no memory.
    const BrickPieces* pieces_of(std::uint32_t key) noexcept;
    /// Without a blade. Null for a brick that has not been looked at, and so hides nothing.
    const BrickPieces* known_pieces(std::uint32_t key) const noexcept;

    /// Of a brick whose pieces have been asked for.
    const BrickPieces::Flags& flags_of(const PieceName& name) noexcept {
        return pieces_of(name.brick)->flags[name.piece];
    }
    void set_hidden(const PieceName& name, bool is_hidden) noexcept;

    void for_each_step(const PieceName& from, FunctionRef<void(const Step&)> visit) noexcept;
    /// It may give one piece several times.
    void follow(const Step& step, FunctionRef<void(const PieceName&)> visit) noexcept;

private:
    bool prepare(std::span<const std::uint32_t> keys) noexcept;

    PieceStore& found_;
    const PieceStore* shown_;
    Workshop& shop_;
};

}  // namespace mordant::detail
