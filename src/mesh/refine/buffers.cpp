#include "src/mesh/refine/buffers.hpp"

#include <algorithm>
#include <tuple>

#include "src/base/heap_sort.hpp"
#include "src/base/memory.hpp"

namespace mordant::detail {
namespace {

std::uintptr_t address_of(const Positions& positions) {
    return reinterpret_cast<std::uintptr_t>(positions.data);
}

/// Buffers can share vertices only if this is equal.
auto lane_of(const Positions& positions) {
    return std::pair{positions.stride, address_of(positions) % positions.stride};
}

/// `sorted` names buffers that have vertices, by lane, address and count.
void share_overlaps(std::span<VertexBuffer> buffers, std::span<const std::uint32_t> sorted) {
    VertexBuffer last = buffers[sorted.front()];
    for (const std::uint32_t number : sorted.subspan(1)) {
        VertexBuffer& buffer = buffers[number];
        const Positions own = buffer.copied;
        Positions& stored = buffers[last.store].copied;
        const std::size_t offset = (address_of(own) - address_of(stored)) / own.stride;
        if (lane_of(own) == lane_of(stored) && offset < stored.count) {
            const bool is_twin = own.data == last.copied.data && own.count == last.copied.count;
            buffer = {last.store, offset, is_twin ? last.twin : number};
            stored.count = std::max(stored.count, offset + own.count);
        }
        last = buffer;
        last.copied = own;
    }
}

}  // namespace

bool plan_buffers(const MeshView& mesh, Buffer<VertexBuffer>& buffers, const Allocator& allocator) noexcept {
    if (!allocate(buffers, mesh.submeshes.size() + 1, allocator)) return false;
    buffers[0] = {.copied = mesh.positions};
    std::uint64_t copies = 0;
    for (std::uint32_t number = 1; number < buffers.size(); ++number) {
        buffers[number] = {number, 0, number, mesh.submeshes[number - 1].positions.value_or(Positions{})};
        copies += buffers[number].copied.count;
    }
    // Sharing renumbers the new vertices, so a mesh that can do without it keeps its numbers.
    if (copies <= 8 * std::uint64_t{mesh.indices.count} + 65'536) return true;

    Buffer<std::uint32_t> numbers;
    if (!allocate(numbers, mesh.submeshes.size(), allocator)) return false;
    std::size_t count = 0;
    for (std::uint32_t number = 1; number < buffers.size(); ++number) {
        if (buffers[number].copied.count != 0) numbers[count++] = number;
    }
    const std::span sorted = std::span{numbers}.first(count);
    heap_sort(sorted, [&](std::uint32_t number) {
        const Positions& own = buffers[number].copied;
        return std::tuple{lane_of(own), address_of(own), own.count, number};
    });
    share_overlaps(buffers, sorted);
    return true;
}

}  // namespace mordant::detail
