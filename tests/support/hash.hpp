#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace support {

/// FNV-1a.
struct Hash {
    std::uint64_t value = 0xCBF29CE484222325;

    template <class Range>
    Hash& add(const Range& range) {
        for (const std::byte byte : std::as_bytes(std::span{range}))
            value = (value ^ static_cast<std::uint8_t>(byte)) * 0x100000001B3;
        return *this;
    }
};

}  // namespace support
