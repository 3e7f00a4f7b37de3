// The bricks that have been cut so far. A solid's carvings share them, from any threads.
#pragma once

#include "src/base/pool.hpp"
#include "src/base/spin_lock.hpp"
#include "src/solid/brick/brick.hpp"

namespace mordant::detail {

class Crew;

class BrickCache {
public:
    /// Null for one that is not cut yet. A brick stays where it is for as long as the solid lives.
    const Brick* find(std::uint32_t key) noexcept;

    /// Cuts those that are not cut yet, on the crew's shelf. Two threads that want one brick at once may both
    /// cut it, and get the same. Returns false when there is no memory.
    [[nodiscard]] bool cut(const SolidData& solid, std::span<const std::uint32_t> keys, Crew& crew,
                           const JobSystem& jobs) noexcept;

private:
    bool keep(const Brick& brick, const Allocator& allocator) noexcept;

    SpinLock lock_;
    Pool<Buffer<std::byte>> bricks_;
};

}  // namespace mordant::detail
