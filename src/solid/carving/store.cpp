#include "src/solid/carving/store.hpp"

namespace mordant::detail {

std::size_t TileStore::gather(std::byte* to) noexcept {
    std::size_t kept = 0;
    const std::size_t used = used_;
    for (std::size_t start = 0; start < used;) {
        const std::size_t place = start + sizeof(Label);
        const auto size = static_cast<std::size_t>(footprint(TileBlock::at(&bytes_[place])));
        Label tile = 0;
        std::memcpy(&tile, &bytes_[start], sizeof tile);
        Places& places = places_[static_cast<std::size_t>(tile)];
        if (places.shown == place || places.staged == place) {
            if (to != nullptr) {
                if (to + kept != &bytes_[start]) std::memmove(to + kept, &bytes_[start], size);
                if (places.shown == place) places.shown = kept + sizeof(Label);
                if (places.staged == place) places.staged = kept + sizeof(Label);
            }
            kept += size;
        }
        start += size;
    }
    return kept;
}

bool TileStore::make_room(std::uint64_t more, const Allocator& allocator) noexcept {
    if (more <= bytes_.size() - used_) return true;
    // A fifth is left free, so that the cost of moving is spread over as many bytes as are moved.
    const std::uint64_t kept = gather(nullptr);
    if (kept + std::max(more, kept / 4) <= bytes_.size()) {
        used_ = gather(bytes_.data());
        return true;
    }
    Buffer<std::byte> larger;
    if (!allocate(larger, (kept + more) / 2 * 3, allocator)) return false;
    used_ = gather(larger.data());
    bytes_ = std::move(larger);
    return true;
}

std::byte* TileStore::stage(std::uint32_t tile, const TileBlock& counts) noexcept {
    const std::uint64_t size = footprint(counts);
    std::size_t start = used_.load(std::memory_order_relaxed);
    do {
        if (size > bytes_.size() - start) return nullptr;
    } while (!used_.compare_exchange_weak(start, start + static_cast<std::size_t>(size),
                                          std::memory_order_relaxed));
    const Label label = tile;
    std::memcpy(&bytes_[start], &label, sizeof label);
    return &bytes_[places_[tile].staged = start + sizeof label];
}

void TileStore::settle(const SolidData& solid, std::uint32_t tile) noexcept {
    Places& places = places_[tile];
    const TileBlock& staged = TileBlock::at(&bytes_[places.staged]);
    if (staged.is_same(block(solid, tile)))
        places.staged = places.shown;
    else if (staged.is_same(TileBlock::at(&solid.blocks[solid.tiles[tile].rest])))
        places.staged = at_rest;
}

bool TileStore::commit(std::uint32_t tile) noexcept {
    Places& places = places_[tile];
    const std::size_t before = std::exchange(places.shown, std::exchange(places.staged, nowhere));
    held_ += (before == at_rest ? 1U : 0U) - (places.shown == at_rest ? 1U : 0U);
    return before != places.shown;
}

}  // namespace mordant::detail
