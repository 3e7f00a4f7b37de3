#include "src/catalog/data.hpp"

#include <new>
#include <utility>

#include "src/base/fail.hpp"
#include "src/catalog/access.hpp"

namespace mordant {

using namespace detail;

Result<Catalog> CatalogData::create(const Recipe& recipe, const Allocator& allocator) noexcept {
    Buffer<std::byte> memory;
    if (!allocate(memory, sizeof(CatalogData) - sizeof(Baked) + Baked::size_for(recipe), allocator))
        return out_of_memory();
    auto* data = new (memory.data()) CatalogData(recipe);
    data->memory = std::move(memory);
    return Access::adopt(data);
}

Catalog::Catalog(const Catalog& other) noexcept : data_(other.data_) {
    data_->owners.fetch_add(1, std::memory_order_relaxed);
}

Catalog& Catalog::operator=(const Catalog& other) noexcept {
    Catalog copy = other;
    std::swap(data_, copy.data_);
    return *this;
}

Catalog::~Catalog() {
    if (data_->owners.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
    const Buffer<std::byte> memory = std::move(data_->memory);  // The data lives inside it.
    data_->~CatalogData();
}

}  // namespace mordant
