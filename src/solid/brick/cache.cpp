#include "src/solid/brick/cache.hpp"

#include "src/solid/data.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {

const Brick* BrickCache::find(std::uint32_t key) noexcept {
    const SpinLock::Hold hold(lock_);
    const Buffer<std::byte>* bytes = bricks_.find(key);
    return bytes == nullptr ? nullptr : reinterpret_cast<const Brick*>(bytes->data());
}

bool BrickCache::keep(const Brick& brick, const Allocator& allocator) noexcept {
    Buffer<std::byte> bytes;
    if (!allocate(bytes, brick.size, allocator)) return false;
    std::copy_n(reinterpret_cast<const std::byte*>(&brick), brick.size, bytes.data());
    const SpinLock::Hold hold(lock_);
    if (bricks_.find(brick.key) != nullptr) return true;
    Buffer<std::byte>* slot = bricks_.add(brick.key, allocator);
    if (slot != nullptr) *slot = std::move(bytes);
    return slot != nullptr;
}

bool BrickCache::cut(const SolidData& solid, std::span<const std::uint32_t> keys, Crew& crew,
                     const JobSystem& jobs) noexcept {
    // A few at a time, which keeps the shelf small.
    std::array<std::uint32_t, 64> missing;
    std::array<std::size_t, missing.size()> offsets;
    for (auto key = keys.begin(); key != keys.end();) {
        std::size_t count = 0;
        for (; key != keys.end() && count < missing.size(); ++key) {
            if (find(*key) == nullptr) missing[count++] = *key;
        }
        crew.shelf.clear();
        const auto cut_one = [&](std::size_t i, Lane& lane) {
            const std::optional<std::size_t> offset = cut_brick(solid, missing[i], lane, crew.shelf);
            offsets[i] = offset.value_or(0);
            return offset.has_value();
        };
        if (!crew.share(jobs, count, 1, cut_one)) return false;
        for (const std::size_t offset : std::span{offsets}.first(count)) {
            if (!keep(*reinterpret_cast<const Brick*>(crew.shelf.at(offset)), solid.allocator()))
                return false;
        }
    }
    return true;
}

}  // namespace mordant::detail
