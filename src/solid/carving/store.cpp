#include "src/solid/carving/store.hpp"

namespace mordant::detail {

const TileBlock& TileStore::block(const SolidData& solid, std::uint32_t tile,
                                  const Record* record) const noexcept {
    if (record != nullptr && record->place != at_rest) return TileBlock::at(&bytes_[record->place]);
    return tile < solid.bundles.size() && !is_of_piece ? TileBlock::at(&solid.rest[solid.bundles[tile].rest])
                                                       : empty_block;
}

const TileBlock& TileStore::block(const SolidData& solid, std::uint32_t tile) const noexcept {
    return block(solid, tile, records_.find(tile));
}

void TileStore::for_each_tile(const SolidData& solid,
                              FunctionRef<void(std::uint32_t, const TileBlock&)> visit) const noexcept {
    const std::uint32_t bundles = is_of_piece ? 0 : solid.bundles.count();
    for (std::uint32_t tile = 0; tile < bundles; ++tile) visit(tile, block(solid, tile));
    for (const std::uint32_t tile : numbers()) {
        if (tile >= bundles) visit(tile, block(solid, tile));
    }
}

/// By the box or by the records, whichever are fewer.
void TileStore::for_each_brick_in(const SolidData& solid, const Int3& low, const Int3& high,
                                  FunctionRef<void(const Brick&, const TileBlock&)> visit) const noexcept {
    const auto visit_record = [&](const Record& record) {
        visit(*record.brick, record.place == at_rest ? empty_block : TileBlock::at(&bytes_[record.place]));
    };
    double in_box = 1;
    for (std::size_t axis = 0; axis < 3; ++axis)
        in_box *= static_cast<double>(high[axis] - low[axis]) / brick_cells + 1;
    if (8 * in_box < static_cast<double>(count())) {
        solid.map.for_each_in(low, high, [&](std::uint32_t key) {
            if (const Record* record = records_.find(solid.tile_of_brick(key))) visit_record(*record);
        });
        return;
    }
    for (const Record& record : records_.values()) {
        if (record.brick == nullptr) continue;
        const Int3 first = first_node_of(record.brick->key);
        if (std::ranges::min(minus(high, first)) >= 0 && std::ranges::max(minus(low, first)) < brick_cells)
            visit_record(record);
    }
}

bool TileStore::for_each_changed(std::uint64_t since, FunctionRef<bool(std::uint32_t)> visit) const noexcept {
    const std::span records = records_.values();
    for (std::uint32_t i = latest_; i != no_number && records[i].changed_at > since; i = records[i].earlier) {
        if (!visit(numbers()[i])) return false;
    }
    return true;
}

void TileStore::gather(std::byte* to) noexcept {
    std::size_t kept = 0;
    for (std::size_t start = 0; start < used_;) {
        const auto size = static_cast<std::size_t>(footprint(TileBlock::at(&bytes_[start + sizeof(Label)])));
        Label tile = 0;
        std::memcpy(&tile, &bytes_[start], sizeof tile);
        Record& record = records_.at(static_cast<std::uint32_t>(tile));
        if (record.place == start + sizeof(Label)) {
            if (to + kept != &bytes_[start]) std::memmove(to + kept, &bytes_[start], size);
            record.place = kept + sizeof(Label);
            kept += size;
        }
        start += size;
    }
    assert(kept == live_);
    used_ = kept;
}

bool TileStore::make_room(std::uint64_t more, const Allocator& allocator) noexcept {
    if (more <= bytes_.size() - used_) return true;
    // A fifth is left free, so that the cost of moving is spread over as many bytes as are moved.
    if (live_ + std::max<std::uint64_t>(more, live_ / 4) <= bytes_.size()) {
        gather(bytes_.data());
        return true;
    }
    Buffer<std::byte> larger;
    if (!allocate(larger, (live_ + more) / 2 * 3, allocator)) return false;
    gather(larger.data());
    bytes_ = std::move(larger);
    return true;
}

/// Adds what a tile has now to the sums, or with a `sign` of -1 takes it out.
void TileStore::account(const SolidData& solid, std::uint32_t tile, std::int32_t sign,
                        Array<std::uint32_t>* submeshes) noexcept {
    const Record& record = records_.at(tile);
    const TileBlock& own = block(solid, tile, &record);
    added_indices_ += sign * std::int64_t{own.index_count};
    if (record.place == at_rest) return;
    held_ += sign;
    live_ += static_cast<std::size_t>(sign * static_cast<std::int64_t>(footprint(own)));
    added_volume_ += sign * static_cast<std::int64_t>(std::round(own.volume * volume_steps));
    const auto count_for = [&](std::uint32_t submesh) {
        owners_.at(submesh).tiles += static_cast<std::uint32_t>(sign);
        if (submeshes != nullptr && !std::exchange(owners_.at(submesh).is_listed, true))
            submeshes->push_back(submesh);
    };
    if (record.brick == nullptr) count_for(solid.bundles[tile].submesh);
    std::ranges::for_each(own.runs(), count_for, &TileRun::owner);
}

void TileStore::forget_owners(Array<std::uint32_t>& submeshes) noexcept {
    for (const std::uint32_t submesh : submeshes) owners_.at(submesh).is_listed = false;
    submeshes.clear();
}

void TileStore::move_to_front(std::uint32_t position) noexcept {
    const std::span records = records_.values();
    Record& record = records[position];
    record.changed_at = ++clock_;
    if (position == latest_) return;
    if (record.earlier != no_number) records[record.earlier].later = record.later;
    if (record.later != no_number) records[record.later].earlier = record.earlier;
    if (latest_ != no_number) records[latest_].later = position;
    record.later = no_number;
    record.earlier = std::exchange(latest_, position);
}

bool TileStore::put(const SolidData& solid, std::uint32_t tile, const TileBlock* next,
                    Array<std::uint32_t>& submeshes) noexcept {
    Record& record = records_.at(tile);
    const TileBlock& rest = block(solid, tile, nullptr);
    if (next != nullptr && next->draws_the_same(rest) && next->volume == 0 &&
        std::ranges::all_of(next->marks(),
                            [&](const PatchMark& mark) { return mark.bits == mark_at_rest().bits; }))
        next = nullptr;
    const bool changes = !(next != nullptr ? *next : rest).draws_the_same(block(solid, tile, &record));
    account(solid, tile, -1, changes ? &submeshes : nullptr);
    record.place = next == nullptr ? at_rest : used_ + sizeof(Label);
    if (next != nullptr) {
        assert(footprint(*next) <= bytes_.size() - used_);
        const Label label = tile;
        std::memcpy(&bytes_[used_], &label, sizeof label);
        std::memcpy(&bytes_[record.place], next->bytes(), static_cast<std::size_t>(next->size()));
        used_ += static_cast<std::size_t>(footprint(*next));
    }
    account(solid, tile, 1, changes ? &submeshes : nullptr);
    if (changes) move_to_front(static_cast<std::uint32_t>(&record - records_.values().data()));
    return changes;
}

}  // namespace mordant::detail
