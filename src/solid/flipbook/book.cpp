// A flipbook's lifetime, and what it shows.
#include "src/solid/flipbook/book.hpp"

#include "src/base/fail.hpp"

namespace mordant {

Result<Flipbook> detail::FlipbookData::make(const Solid& solid, const Allocator& allocator,
                                            const TileBlock& counts, std::uint32_t steps) noexcept {
    Buffer<std::byte> memory;
    if (!allocate(memory, sizeof(FlipbookData), allocator)) return out_of_memory();
    auto* data = new (memory.data()) FlipbookData(solid, allocator);
    data->memory = std::move(memory);
    Result<Flipbook> book = SolidAccess::adopt(data);
    if (!allocate(data->block, counts.size(), allocator) ||
        !allocate(data->first_draws, steps + std::uint64_t{2}, allocator))
        return out_of_memory();
    data->whole = TileColumns(data->block.data(), counts).head->view(SolidAccess::data(solid));
    return book;
}

Flipbook::Flipbook(const Flipbook& other) noexcept : data_(other.data_) {
    data_->owners.fetch_add(1, std::memory_order_relaxed);
}

Flipbook& Flipbook::operator=(const Flipbook& other) noexcept {
    Flipbook copy = other;
    std::swap(data_, copy.data_);
    return *this;
}

Flipbook::~Flipbook() {
    if (data_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) detail::destroy_with_memory(*data_);
}

const Solid& Flipbook::solid() const noexcept {
    return data_->solid;
}

std::uint32_t Flipbook::steps() const noexcept {
    return data_->steps();
}

CarvedVertices Flipbook::vertices() const noexcept {
    return data_->whole.vertices;
}

std::span<const std::uint32_t> Flipbook::indices() const noexcept {
    return data_->whole.indices;
}

std::span<const DrawRange> Flipbook::draws(double progress) const noexcept {
    return data_->draws(progress);
}

std::size_t Flipbook::memory() const noexcept {
    return data_->memory.size() + data_->block.size() + data_->first_draws.size() * sizeof(std::uint32_t);
}

}  // namespace mordant
