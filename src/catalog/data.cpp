#include "src/catalog/data.hpp"

#include <new>
#include <utility>

#include "src/base/fail.hpp"
#include "src/catalog/access.hpp"
#include "src/mesh/fingerprint.hpp"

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

std::uint64_t CatalogData::find_fingerprint(const JobSystem& jobs) noexcept {
    // Threads that race here store the same value.
    std::uint64_t known = fingerprint.load(std::memory_order_relaxed);
    if (known != 0) return known;
    known = fingerprint_of(baked.faces, baked.triangles, baked.groups, baked.submesh_count, jobs);
    fingerprint.store(known, std::memory_order_relaxed);
    return known;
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
    if (data_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) detail::destroy_with_memory(*data_);
}

}  // namespace mordant
