#include "src/solid/carving/batcher.hpp"

#include "src/base/fail.hpp"
#include "src/base/heap_sort.hpp"

namespace mordant::detail {
namespace {

/// Half as much again, in whole triangles.
std::uint64_t with_headroom(std::uint64_t count) {
    return count + count / 6 * 3;
}

/// Room for the first few cuts in a small mesh.
constexpr std::uint64_t least_spare = 3072;

}  // namespace

class Batcher::Pass {
public:
    Pass(Batcher& own, const SolidData& solid, const TileStore& store, const Allocator& allocator)
        : own_(own), solid_(solid), store_(store), allocator_(allocator) {
        const bool has_space = own.space_ != no_number && solid.frames[own.space_].transform;
        turns_ = has_space && is_mirror(*solid.frames[own.space_].transform);
    }

    bool lacks_memory() const { return lacks_memory_; }

    bool place_changes() {
        start_lists();
        return store_.for_each_changed(own_.clock_, [this](std::uint32_t tile) {
            return place(tile, true);
        }) && !is_mostly_empty();
    }

    /// The buffers never shrink.
    Result<void> lay_out() {
        start_lists();
        own_.tiles_.clear();
        own_.slots_.clear();
        own_.regions_.clear();
        std::uint64_t vertices = 0;
        const auto measure = [&](std::uint32_t tile, bool may_grow) {
            const TileBlock& block = store_.block(solid_, tile);
            vertices += room_for(count_vertices(block), may_grow);
            return std::ranges::all_of(block.runs(), [&](const TileRun& run) {
                Region* region = has(run) ? region_of(run) : nullptr;
                if (region != nullptr) region->live += room_for(run.indices.count, may_grow);
                return !lacks_memory_;
            });
        };
        if (!for_each_tile(measure)) return out_of_memory();
        std::uint64_t indices = 0;
        for (const Region& region : own_.regions_.values()) indices += with_headroom(region.live);
        const auto size_for = [](std::uint64_t needed, const Room& buffer) {
            needed = with_headroom(needed) + least_spare;
            return needed <= buffer.size ? buffer.size : with_headroom(needed);
        };
        indices = size_for(indices, own_.index_buffer_);
        vertices = size_for(vertices, own_.vertex_buffer_);
        if (std::max(vertices, indices) > UINT32_MAX)
            return fail(ErrorCode::too_large, "the batch needs more than ", UINT32_MAX,
                        " vertices or indices");
        if (!own_.indices_.assign(static_cast<std::size_t>(indices), 0, allocator_)) return out_of_memory();
        own_.vertex_buffer_ = {0, 0, static_cast<std::uint32_t>(vertices)};
        own_.index_buffer_ = {0, 0, static_cast<std::uint32_t>(indices)};
        for (Region& region : own_.regions_.values())
            take(region.room, with_headroom(std::exchange(region.live, 0)), own_.index_buffer_);

        if (!for_each_tile([this](std::uint32_t tile, bool may_grow) { return place(tile, may_grow); }) ||
            !own_.dirty_.assign(1, {0, own_.indices_.count()}, allocator_))
            return out_of_memory();
        return {};
    }

    bool list_draws() {
        Array<IndexRange>& dirty = own_.dirty_;
        quick_sort(dirty, &IndexRange::first_index);
        std::size_t merged = 0;
        for (const IndexRange range : dirty) {
            IndexRange& last = dirty[merged == 0 ? 0 : merged - 1];
            if (merged != 0 && range.first_index <= last.first_index + last.index_count)
                last.index_count =
                    std::max(last.index_count, range.first_index + range.index_count - last.first_index);
            else
                dirty[merged++] = range;
        }
        dirty.resize(merged);
        own_.draws_.clear();
        if (!own_.draws_.reserve(own_.regions_.keys().size(), allocator_)) return false;
        for (const std::uint32_t submesh : own_.regions_.keys()) {
            const Region& region = own_.regions_.at(submesh);
            if (region.live != 0) own_.draws_.push_back({region.room.first, region.room.used, submesh, 0});
        }
        heap_sort(own_.draws_, &DrawRange::submesh);
        return true;
    }

private:
    bool is_group() const { return !own_.members_.empty(); }
    bool has(const TileRun& run) const {
        return !is_group() || std::ranges::binary_search(own_.members_, run.owner);
    }

    /// Null when there is no memory.
    Region* region_of(const TileRun& run) {
        Region* region = own_.regions_.claim(run.drawn_as, {}, allocator_);
        has_memory(region != nullptr);
        return region;
    }

    std::uint32_t count_vertices(const TileBlock& block) const {
        std::uint32_t count = 0;
        for (const TileRun& run : block.runs()) count += has(run) ? run.vertices.count : 0;
        return count;
    }

    static std::uint64_t room_for(std::uint64_t count, bool may_grow) {
        return may_grow ? with_headroom(count) : count;
    }

    static bool take(Room& room, std::uint64_t size, Room& within) {
        if (size > within.size - within.used) return false;
        room = {within.first + within.used, 0, static_cast<std::uint32_t>(size)};
        within.used += room.size;
        return true;
    }

    void start_lists() {
        own_.placed_.clear();
        own_.vertices_.clear();
        own_.dirty_.clear();
    }

    /// Calls `visit(tile, may_grow)` for all that may have something of it, while that returns true.
    bool for_each_tile(FunctionRef<bool(std::uint32_t, bool)> visit) const {
        for (std::size_t member = 0;
             !store_.is_of_piece && member < std::max<std::size_t>(own_.members_.size(), 1); ++member) {
            const std::span<const Bundle> all = solid_.bundles;
            const std::span<const Bundle> bundles =
                is_group() ? std::span<const Bundle>{std::ranges::equal_range(all, own_.members_[member], {},
                                                                              &Bundle::submesh)}
                           : all;
            for (const Bundle& bundle : bundles) {
                if (!visit(static_cast<std::uint32_t>(&bundle - all.data()), false)) return false;
            }
        }
        return store_.for_each_changed(0, [&](std::uint32_t tile) {
            return (tile < solid_.bundles.size() && !store_.is_of_piece) || visit(tile, true);
        });
    }

    bool has_memory(bool has) {
        lacks_memory_ = lacks_memory_ || !has;
        return has;
    }

    bool note_dirty(std::uint32_t first, std::uint32_t count) {
        return count == 0 || has_memory(own_.dirty_.append({first, count}, allocator_));
    }

    bool place(std::uint32_t tile, bool may_grow) {
        const TileBlock& block = store_.block(solid_, tile);
        const std::uint32_t vertex_count = count_vertices(block);
        if (vertex_count == 0 && own_.tiles_.find(tile) == nullptr) return true;
        TileSlots* slots = own_.tiles_.claim(tile, {}, allocator_);
        if (!has_memory(slots != nullptr) || !empty_slots(*slots) ||
            (vertex_count > slots->vertices.size &&
             !take(slots->vertices, room_for(vertex_count, may_grow), own_.vertex_buffer_)))
            return false;
        const Tile view = block.view(solid_);
        std::uint32_t first_vertex = slots->vertices.first;
        if (!is_group() && vertex_count != 0 && !list_vertices({tile, first_vertex}, view.vertices))
            return false;
        for (const TileRun& run : block.runs()) {
            if (!has(run)) continue;
            Room* room = region_of(run) != nullptr ? slot_for(tile, *slots, run, may_grow) : nullptr;
            if (room == nullptr || !note_dirty(room->first, run.indices.count) ||
                (is_group() &&
                 !list_vertices({tile, first_vertex},
                                SolidAccess::some_of(view.vertices, run.vertices, own_.space_))))
                return false;
            const std::span to = Stretch{room->first, run.indices.count}.of(own_.indices_);
            std::ranges::transform(
                run.indices.of(view.indices), to.begin(),
                [by = first_vertex - run.vertices.first](std::uint32_t index) { return index + by; });
            for (std::size_t i = 0; turns_ && i < to.size(); i += 3) std::swap(to[i + 1], to[i + 2]);
            first_vertex += run.vertices.count;
        }
        return true;
    }

    bool list_vertices(const Placement& placement, const CarvedVertices& vertices) {
        return has_memory(own_.placed_.append(placement, allocator_) &&
                          own_.vertices_.append(vertices, allocator_));
    }

    bool empty_slots(const TileSlots& of_tile) {
        const std::span slots = own_.slots_.values();
        for (std::uint32_t i = of_tile.first_slot; i != no_number; i = slots[i].next_of_tile) {
            Room& room = slots[i].room;
            if (!note_dirty(room.first, room.used)) return false;
            std::ranges::fill(Stretch{room.first, room.used}.of(own_.indices_), 0U);
            own_.regions_.at(slots[i].region).live -= std::exchange(room.used, 0);
        }
        return true;
    }

    Room* slot_for(std::uint32_t tile, TileSlots& of_tile, const TileRun& run, bool may_grow) {
        const std::uint32_t number = run.drawn_as;
        Region& region = own_.regions_.at(number);
        const std::uint64_t key =
            (std::uint64_t{tile} * solid_.frames.size() + run.owner) * (max_insides + 1) +
            (number == run.owner ? 0 : 1 + number - solid_.frames.count());
        const auto position = static_cast<std::uint32_t>(own_.slots_.keys().size());
        Slot* slot = own_.slots_.claim(key, {{}, number, of_tile.first_slot, region.first_slot}, allocator_);
        if (!has_memory(slot != nullptr)) return nullptr;
        if (own_.slots_.keys().size() != position) of_tile.first_slot = region.first_slot = position;
        const std::uint64_t size = room_for(run.indices.count, may_grow);
        if (run.indices.count > slot->room.size && !take(slot->room, size, region.room) &&
            !(move_region(region, size) && take(slot->room, size, region.room)))
            return nullptr;
        region.live += slot->room.used = run.indices.count;
        return &slot->room;
    }

    bool move_region(Region& region, std::uint64_t more) {
        const Room old = region.room;
        if (!take(region.room, 2 * (with_headroom(region.live) + more), own_.index_buffer_)) return false;
        const std::span slots = own_.slots_.values();
        for (std::uint32_t i = region.first_slot; i != no_number; i = slots[i].next_of_region) {
            const Room before = slots[i].room;
            take(slots[i].room, with_headroom(before.used), region.room);
            std::copy_n(own_.indices_.begin() + before.first, before.used,
                        own_.indices_.begin() + slots[i].room.first);
            slots[i].room.used = before.used;
        }
        std::ranges::fill(Stretch{old.first, old.used}.of(own_.indices_), 0U);
        return note_dirty(old.first, old.used) && note_dirty(region.room.first, region.room.used);
    }

    bool is_mostly_empty() const {
        std::uint64_t drawn = 0;
        std::uint64_t live = 0;
        for (const Region& region : own_.regions_.values()) {
            drawn += region.live == 0 ? 0 : region.room.used;
            live += region.live;
        }
        return drawn > 4 * live + 2 * least_spare;
    }

    Batcher& own_;
    const SolidData& solid_;
    const TileStore& store_;
    const Allocator& allocator_;
    bool turns_ = false;  // A mirror turns the faces over, and the engine turns them back.
    bool lacks_memory_ = false;
};

bool Batcher::set_group(std::span<const std::uint32_t> submeshes, const Allocator& allocator) noexcept {
    space_ = submeshes.empty() ? no_number : submeshes[0];
    if (!members_.assign(submeshes, allocator)) return false;
    make_unique(members_);
    return true;
}

Result<Batch> Batcher::next(const SolidData& solid, const TileStore& store,
                            const Allocator& allocator) noexcept {
    Pass pass(*this, solid, store, allocator);
    const bool was_laid_out = std::exchange(is_laid_out_, false);
    const bool fits = was_laid_out && pass.place_changes();
    if (pass.lacks_memory()) return out_of_memory();
    if (!fits) {
        if (auto ok = pass.lay_out(); !ok) return detail::pass(ok);
    }
    if (!pass.list_draws()) return out_of_memory();
    is_laid_out_ = true;
    clock_ = store.clock();
    return Batch{vertex_buffer_.size, indices_, placed_, dirty_, draws_, vertices_};
}

}  // namespace mordant::detail
