// What has been worked out so far for each brick at rest. A solid's carvings share it, from any threads.
#pragma once

#include "src/base/pool.hpp"
#include "src/base/spin_lock.hpp"
#include "src/solid/brick/brick.hpp"

namespace mordant::detail {

class Crew;

/// Of blocks of memory, whatever they hold.
class BlockCache {
protected:
    /// Leaves one on the shelf and returns where, or nothing if there was no room.
    using Make = std::optional<std::size_t> (*)(const SolidData&, std::uint32_t key, Lane&, Shelf&) noexcept;
    using SizeOf = std::size_t (*)(const std::byte*) noexcept;

    const std::byte* find_bytes(std::uint32_t key) noexcept;
    bool fill(const SolidData& solid, std::span<const std::uint32_t> keys, Crew& crew, const JobSystem& jobs,
              Make make, SizeOf size_of) noexcept;

private:
    bool keep(std::uint32_t key, std::span<const std::byte> block, const Allocator& allocator) noexcept;

    SpinLock lock_;
    Pool<Buffer<std::byte>> blocks_;
};

template <class Head>
class BrickCache : BlockCache {
public:
    /// Null for one that is not made yet. Each stays where it is for as long as the solid lives.
    const Head* find(std::uint32_t key) noexcept { return reinterpret_cast<const Head*>(find_bytes(key)); }

    /// Makes those that are not made yet, on the crew's shelf. Two threads that want one at once may both
    /// make it, and get the same. Returns false when there is no memory.
    [[nodiscard]] bool make(const SolidData& solid, std::span<const std::uint32_t> keys, Crew& crew,
                            const JobSystem& jobs) noexcept {
        return fill(solid, keys, crew, jobs, Head::make, [](const std::byte* bytes) noexcept {
            return reinterpret_cast<const Head*>(bytes)->size;
        });
    }
};

}  // namespace mordant::detail
