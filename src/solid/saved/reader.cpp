#include "src/solid/saved/reader.hpp"

#include "src/solid/carving/state.hpp"
#include "src/solid/saved/block_code.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {

Result<void> SnapshotReader::check_end() const noexcept {
    if (rest_.empty()) return {};
    return damaged(format_, "it has ", rest_.size(), " bytes past its end");
}

Result<void> SnapshotReader::check_solid(const SavedSolid& saved, double other_cell) const noexcept {
    if (saved.mesh_hash != solid_.mesh_hash)
        return fail(ErrorCode::invalid_argument, "the saved ", format_.name, " is of another mesh");
    if (saved.cell != solid_.lattice.cell && (other_cell == 0 || saved.cell != other_cell)) {
        return fail(ErrorCode::invalid_argument, "the saved ", format_.name, " has a cell of ", saved.cell,
                    ", and the solid one of ", solid_.lattice.cell);
    }
    if (saved.options_hash == solid_.options_hash) return {};
    return fail(ErrorCode::invalid_argument, "the saved ", format_.name,
                " is of a solid with other anchors, kept submeshes or choices");
}

Result<void> SnapshotReader::read_list(const char* what, std::uint64_t end,
                                       FunctionRef<Result<void>(std::uint32_t)> read) noexcept {
    for (std::uint32_t least = 0;;) {
        const auto number = take<std::uint32_t>();
        if (!number) return ends_early();
        if (*number == no_number) return {};
        if (*number < least || *number >= end)
            return damaged(format_, what, *number, " is out of order, or out of range");
        least = *number + 1;
        if (auto ok = read(*number); !ok) return ok;
    }
}

Result<void> SnapshotReader::read_keys(Array<std::uint32_t>& keys) noexcept {
    return read_list("brick ", 1U << 30U, [&](std::uint32_t key) -> Result<void> {
        if (!keys.append(key, allocator_)) return out_of_memory();
        return {};
    });
}

/// The one whose bounds are nearest, if they are near. Of two that are alike, that with the nearer face.
std::optional<std::uint32_t> SnapshotReader::find_body(const SavedBody& saved) const noexcept {
    const double diagonal = length(widen(saved.bounds.high) - widen(saved.bounds.low));
    std::pair<double, std::int64_t> best{diagonal / 2 + 2 * solid_.lattice.cell, 0};
    std::optional<std::uint32_t> found;
    for (std::uint32_t body = 0; body < solid_.bodies.count(); ++body) {
        const auto& [low, high] = solid_.bodies[body].bounds;
        const std::pair miss{
            length(widen(low) - widen(saved.bounds.low)) + length(widen(high) - widen(saved.bounds.high)),
            std::abs(std::int64_t{solid_.parts[body].first_face} - saved.face)};
        if (!(miss < best) || solid_.parts[body].kind == SolidPart::Kind::cavity) continue;
        best = miss;
        found = body;
    }
    return found;
}

Result<void> SnapshotReader::read_each_body(
    FunctionRef<Result<void>(std::optional<std::uint32_t>)> read) noexcept {
    const std::uint32_t faces = solid_.bodies.empty() ? 0 : solid_.shell.source_faces;
    return read_list(
        "face ", is_same_solid ? faces : max_solid_faces, [&](std::uint32_t face) -> Result<void> {
            const auto bounds = version_ < 3 ? Bounds{} : take<Bounds>();
            if (!bounds) return ends_early();
            if (!is_same_solid && version_ >= 3) return read(find_body({face, *bounds}));
            return read(face < faces ? std::optional{solid_.shell.faces[face].body} : std::nullopt);
        });
}

Result<void> SnapshotReader::read_bodies(Array<std::uint32_t>& bodies) noexcept {
    auto ok = read_each_body([&](std::optional<std::uint32_t> body) -> Result<void> {
        if (body && !bodies.append(*body, allocator_)) return out_of_memory();
        return {};
    });
    make_unique(bodies);
    return ok;
}

/// It keeps only those that the solid has a use for.
Result<void> SnapshotReader::read_blocks(std::optional<std::uint32_t> body, SavedDamage& damage) noexcept {
    const bool is_own_lattice = is_same(lattice, solid_.lattice);
    return read_list("block ", 1U << 30U, [&](std::uint32_t key) -> Result<void> {
        if (is_same_solid && is_own_lattice &&
            std::ranges::max(minus(first_node_of(key), solid_.lattice.cells)) > brick_cells)
            return damaged(format_, "block ", key, " is outside the lattice");
        BlockDamage block = damage.block(other_bodies, key);
        const auto size = decode_block(rest_, block);
        if (!size) return damaged(format_, "the nodes of block ", key, " are out of range or cut short");
        rest_ = rest_.subspan(*size);
        bool is_used = !is_own_lattice;
        for_each_brick_of_block(solid_.map, key,
                                [&](std::uint32_t /*brick*/, std::int32_t /*corner*/) { is_used = true; });
        if (!body || !is_used) return {};
        BlockDamage* kept = damage.blocks.claim(vertex_key(*body, key), block, allocator_);
        if (kept == nullptr) return out_of_memory();
        *kept = block;
        return {};
    });
}

Result<void> SnapshotReader::read_damage(SavedDamage& damage) noexcept {
    damage.lattice = lattice;
    for (std::size_t i = damage.blocks.keys().size(); i-- != 0;) {
        if (const std::uint64_t name = damage.blocks.keys()[i]; name >> 32U != other_bodies)
            damage.blocks.release(name);
    }
    if (auto ok = read_blocks(other_bodies, damage); !ok || version_ == 1) return ok;
    return read_each_body([&](std::optional<std::uint32_t> body) { return read_blocks(body, damage); });
}

Result<Owned<Cut>> SnapshotReader::read_cut(const CarvingState& state) noexcept {
    const auto head = take<CutHead>();
    if (!head) return ends_early();
    const bool has_shards = head->shards != 0;
    if (head->kind > CutHead::Kind::shatter || has_shards != (head->kind == CutHead::Kind::shatter) ||
        head->shards > max_shards || !(head->strength >= 0) || head->strength > 1 || !(head->radius >= 1) ||
        head->radius > max_cells_across || !is_finite(head->middle))
        return damaged(format_, "the kind, shards, strength, radius or middle of a cut is out of range");
    SavedDamage saved;
    saved.is_blade = head->kind == CutHead::Kind::slice;
    if (auto ok = read_damage(saved); !ok) return pass(ok);
    auto cut = Owned<Cut>::make(state.allocator(), *head, state.allocator());
    const Loan shop(solid_);
    if (!cut || !shop) return out_of_memory();
    if (auto ok = restore(saved, state.subject(cut->stencil), cut->stencil, *shop); !ok) return pass(ok);
    return cut;
}

}  // namespace mordant::detail
