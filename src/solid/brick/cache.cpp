#include "src/solid/brick/cache.hpp"

#include "src/solid/data.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {

const std::byte* BlockCache::find_bytes(std::uint32_t key) noexcept {
    const SpinLock::Hold hold(lock_);
    const Buffer<std::byte>* bytes = blocks_.find(key);
    return bytes == nullptr ? nullptr : bytes->data();
}

bool BlockCache::keep(std::uint32_t key, std::span<const std::byte> block,
                      const Allocator& allocator) noexcept {
    Buffer<std::byte> bytes;
    if (!allocate(bytes, block.size(), allocator)) return false;
    std::ranges::copy(block, bytes.data());
    const SpinLock::Hold hold(lock_);
    if (blocks_.find(key) != nullptr) return true;
    Buffer<std::byte>* slot = blocks_.add(key, allocator);
    if (slot != nullptr) *slot = std::move(bytes);
    return slot != nullptr;
}

bool BlockCache::fill(const SolidData& solid, std::span<const std::uint32_t> keys, Crew& crew,
                      const JobSystem& jobs, Make make, SizeOf size_of) noexcept {
    // A few at a time, which keeps the shelf small.
    std::array<std::uint32_t, 64> missing;
    std::array<std::size_t, missing.size()> offsets;
    for (auto key = keys.begin(); key != keys.end();) {
        std::size_t count = 0;
        for (; key != keys.end() && count < missing.size(); ++key) {
            if (find_bytes(*key) == nullptr) missing[count++] = *key;
        }
        crew.shelf.clear();
        const auto make_one = [&](std::size_t i, Lane& lane) {
            const std::optional<std::size_t> offset = make(solid, missing[i], lane, crew.shelf);
            offsets[i] = offset.value_or(0);
            return offset.has_value();
        };
        if (!crew.share(jobs, count, 1, make_one)) return false;
        for (std::size_t i = 0; i < count; ++i) {
            const std::byte* block = crew.shelf.at(offsets[i]);
            if (!keep(missing[i], {block, size_of(block)}, solid.allocator())) return false;
        }
    }
    return true;
}

}  // namespace mordant::detail
