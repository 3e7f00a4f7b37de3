#include "src/solid/work/scratch.hpp"

#include <algorithm>

namespace mordant::detail {

bool ScratchSet::match(const ScratchSet& other, const Allocator& from) noexcept {
    const ScratchRoom* like = other.first_;
    for (ScratchRoom* room = first_; room != nullptr; room = room->next_, like = like->next_) {
        if (room->bytes.size() < like->bytes.size() && !allocate(room->bytes, like->bytes.size(), from))
            return false;
    }
    return true;
}

bool ScratchRoom::grow(std::uint64_t wanted, std::size_t used) noexcept {
    Buffer<std::byte> larger;
    if (set_.allocator == nullptr || wanted > UINT32_MAX ||
        !allocate(larger, std::max<std::uint64_t>(wanted + wanted / 2, 2048), *set_.allocator))
        return false;
    std::copy_n(bytes.begin(), used, larger.begin());
    bytes = std::move(larger);
    return true;
}

}  // namespace mordant::detail
