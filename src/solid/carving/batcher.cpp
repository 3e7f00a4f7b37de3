#include "src/solid/carving/batcher.hpp"

#include "src/base/fail.hpp"

namespace mordant::detail {
namespace {

/// Half as much again, in whole triangles.
std::uint64_t with_headroom(std::uint64_t count) {
    return count + count / 6 * 3;
}

/// Room for the first few cuts in a small mesh.
constexpr std::uint64_t least_spare = 6144;

}  // namespace

bool Batcher::start(const SolidData& solid, const Allocator& allocator) noexcept {
    const std::size_t tiles = solid.tiles.size();
    const std::size_t slots = solid.tile_submeshes.size() + tiles;
    if (!changed_.start(tiles, allocator) || !vertex_slots_.assign(tiles, {}, allocator) ||
        !index_slots_.assign(slots, {}, allocator) || !first_slots_.assign(tiles, 0, allocator) ||
        !regions_.assign(solid.frames.size() + 1, {}, allocator) || !placed_.reserve(tiles, allocator) ||
        !dirty_.reserve(2 * slots + 1, allocator) || !draws_.reserve(regions_.size(), allocator))
        return false;
    for (std::size_t tile = 1; tile < tiles; ++tile)
        first_slots_[tile] = first_slots_[tile - 1] + solid.tiles[tile - 1].submeshes.count + 1;
    return true;
}

/// The buffers never shrink.
Result<void> Batcher::lay_out(const SolidData& solid, const TileStore& store,
                              const Allocator& allocator) noexcept {
    is_laid_out_ = false;
    if (!start(solid, allocator)) return out_of_memory();
    std::uint64_t vertices = 0;
    for (std::uint32_t number = 0; number < solid.tiles.size(); ++number) {
        const Tile tile = store.block(solid, number).view(solid);
        vertices += with_headroom(tile.vertices.size());
        for (const DrawRange& draw : tile.draws)
            regions_[draw.submesh].live += with_headroom(draw.index_count);
    }
    const auto least_size = [](const Region& region) { return with_headroom(region.live) + 192; };
    std::uint64_t needed = least_spare;
    for (const Region& region : regions_) needed += least_size(region);
    const std::uint64_t indices = needed <= indices_.size() ? indices_.size() : with_headroom(needed);
    vertices = with_headroom(vertices) + least_spare;
    if (vertices > vertices_.size) vertices = with_headroom(vertices);
    if (std::max(vertices, indices) > UINT32_MAX)
        return fail(ErrorCode::too_large, "the batch needs more than ", UINT32_MAX, " vertices or indices");
    if (!indices_.assign(static_cast<std::size_t>(indices), 0, allocator)) return out_of_memory();
    vertices_ = {0, 0, std::max(vertices_.size, static_cast<std::uint32_t>(vertices))};

    // What is to spare is shared by size, and the caps get at least half of it, since they start with
    // nothing.
    std::uint32_t first = 0;
    for (Region& region : regions_) {
        const std::uint64_t share = (indices - needed) / 6 * least_size(region) / needed * 3;
        region = {{first, 0, static_cast<std::uint32_t>(least_size(region) + share)}};
        first += region.room.size;
    }
    regions_.back().room.size += indices_.count() - first;

    placed_.clear();
    dirty_.clear();
    for (std::uint32_t tile = 0; tile < solid.tiles.size(); ++tile) place(solid, store, tile);
    dirty_.clear();
    dirty_.push_back({0, indices_.count()});
    is_laid_out_ = true;
    return {};
}

namespace {

/// Moves a slot that is too small to the end of what holds it. Returns false if that is full.
template <class Room>
bool fit_slot(Room& slot, std::uint32_t count, Room& within) {
    if (count <= slot.size) return true;
    const std::uint64_t size = with_headroom(count);
    if (size > within.size - within.used) return false;
    slot = {within.first + within.used, 0, static_cast<std::uint32_t>(size)};
    within.used += slot.size;
    return true;
}

}  // namespace

bool Batcher::place(const SolidData& solid, const TileStore& store, std::uint32_t tile) noexcept {
    const TileBlock& block = store.block(solid, tile);
    Room& vertices = vertex_slots_[tile];
    if (!fit_slot(vertices, block.vertex_count, vertices_)) return false;
    if (block.vertex_count != 0) placed_.push_back({tile, vertices.first});

    const Tile view = block.view(solid);
    const std::span submeshes = solid.tiles[tile].submeshes.of(solid.tile_submeshes);
    auto draw = view.draws.begin();
    for (std::size_t i = 0; i <= submeshes.size(); ++i) {
        const std::uint32_t submesh = i < submeshes.size() ? submeshes[i] : solid.frames.count();
        std::span<const std::uint32_t> indices;
        if (draw != view.draws.end() && draw->submesh == submesh) {
            indices = view.indices.subspan(draw->first_index, draw->index_count);
            ++draw;
        }
        if (!place_draw(regions_[submesh], index_slots_[first_slots_[tile] + i], indices, vertices.first))
            return false;
    }
    return true;
}

bool Batcher::place_draw(Region& region, Room& slot, std::span<const std::uint32_t> indices,
                         std::uint32_t first_vertex) noexcept {
    const auto count = static_cast<std::uint32_t>(indices.size());
    const Room before = slot;
    if (!fit_slot(slot, count, region.room)) return false;
    std::fill_n(indices_.begin() + before.first, before.used, 0U);
    std::ranges::transform(indices, indices_.begin() + slot.first,
                           [&](std::uint32_t index) { return index + first_vertex; });
    slot.used = count;
    region.live = region.live + count - before.used;
    if (before.used != 0) dirty_.push_back({before.first, before.used});
    if (count != 0) dirty_.push_back({slot.first, count});
    return true;
}

bool Batcher::is_mostly_empty() const noexcept {
    std::uint64_t drawn = 0;
    std::uint64_t live = 0;
    for (const Region& region : regions_) {
        drawn += region.live == 0 ? 0 : region.room.used;
        live += region.live;
    }
    return drawn > 4 * live + least_spare;
}

Batch Batcher::describe() noexcept {
    std::ranges::sort(dirty_, {}, &IndexRange::first_index);
    std::size_t merged = 0;
    for (const IndexRange range : dirty_) {
        IndexRange& last = dirty_[merged == 0 ? 0 : merged - 1];
        if (merged != 0 && range.first_index <= last.first_index + last.index_count)
            last.index_count =
                std::max(last.index_count, range.first_index + range.index_count - last.first_index);
        else
            dirty_[merged++] = range;
    }
    dirty_.resize(merged);
    draws_.clear();
    for (std::uint32_t submesh = 0; submesh < regions_.size(); ++submesh) {
        const Region& region = regions_[submesh];
        if (region.live != 0) draws_.push_back({region.room.first, region.room.used, submesh, 0});
    }
    return {vertices_.size, indices_, placed_, dirty_, draws_};
}

Result<Batch> Batcher::next(const SolidData& solid, const TileStore& store,
                            const Allocator& allocator) noexcept {
    placed_.clear();
    dirty_.clear();
    const bool fits = is_laid_out_ &&
                      std::ranges::all_of(changed_.sorted(),
                                          [&](std::uint32_t tile) { return place(solid, store, tile); }) &&
                      !is_mostly_empty();
    changed_.clear();
    if (!fits) {
        if (auto ok = lay_out(solid, store, allocator); !ok) return pass(ok);
    }
    return describe();
}

}  // namespace mordant::detail
