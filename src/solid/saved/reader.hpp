// Reads the parts that snapshots and edits have in common. Each node is saved once and may have any value in
// range, so no bytes that pass can give two bricks different copies of it, which would crack the mesh.
#pragma once

#include "src/solid/damage/cut.hpp"
#include "src/solid/saved/saved_damage.hpp"
#include "src/solid/saved/setup.hpp"

namespace mordant::detail {

class SnapshotReader {
public:
    /// `version` is that of the snapshots that lay damage out as these bytes do.
    SnapshotReader(const SolidData& solid, const Format& format, std::uint32_t version,
                   std::span<const std::byte> body, const Allocator& allocator) noexcept
        : solid_(solid), format_(format), version_(version), rest_(body), allocator_(allocator) {}

    /// What the bytes were saved for. If that is not this solid, bodies are known by their bounds.
    Lattice lattice;
    bool is_same_solid = true;

    std::uint32_t version() const noexcept { return version_; }
    std::size_t left() const noexcept { return rest_.size(); }
    Failure ends_early() const noexcept { return damaged(format_, "it ends too soon"); }
    Result<void> check_end() const noexcept;

    /// Refuses another solid, or one that has neither its own cell nor `other_cell`.
    Result<void> check_solid(const SavedSolid& saved, double other_cell = 0) const noexcept;

    /// Nothing, if too few bytes are left.
    template <class T>
    std::optional<T> take() noexcept {
        if (rest_.size() < sizeof(T)) return {};
        const std::byte* at = std::exchange(rest_, rest_.subspan(sizeof(T))).data();
        return read_value<T>(at);
    }

    // Each of these reads a list up to its end.
    Result<void> read_keys(Array<std::uint32_t>& keys) noexcept;
    Result<void> read_bodies(Array<std::uint32_t>& bodies) noexcept;
    /// `damage` has that of the stage before, if any.
    Result<void> read_damage(SavedDamage& damage) noexcept;

    /// Onto the carving's lattice.
    Result<Owned<Cut>> read_cut(const CarvingState& state) noexcept;

private:
    /// Calls `read(number)` for each in a list of ascending numbers.
    Result<void> read_list(const char* what, std::uint64_t end,
                           FunctionRef<Result<void>(std::uint32_t)> read) noexcept;
    /// Calls `read(body)` with nothing for one that this solid no longer has.
    Result<void> read_each_body(FunctionRef<Result<void>(std::optional<std::uint32_t>)> read) noexcept;
    std::optional<std::uint32_t> find_body(const SavedBody& saved) const noexcept;
    Result<void> read_blocks(std::optional<std::uint32_t> body, SavedDamage& damage) noexcept;

    const SolidData& solid_;
    const Format& format_;
    std::uint32_t version_;
    std::span<const std::byte> rest_;
    const Allocator& allocator_;
};

}  // namespace mordant::detail
