#pragma once

#include "tests/fuzz/input.hpp"
#include "tests/support/saved.hpp"

namespace fuzz {

/// Changes one value of a saved file's body, or its length.
inline void spoil(support::Bytes& file, Input& in) {
    const std::size_t at =
        support::body_start + 4 * std::size_t{in.below((file.size() - support::body_start) / 4 - 1)};
    switch (in.below(5)) {
        case 0:
            support::poke(file, at, in.mostly(in.below(40)));
            break;
        case 1:
            support::poke(file, at, in.single());
            break;
        case 2:
            support::poke(file, at, in.share());
            break;
        case 3:
            file[at + in.below(8)] ^= std::byte{1} << in.below(8);
            break;
        default:
            file.resize(std::max(file.size() + in.below(49), support::body_start + 32) - 24);
    }
}

}  // namespace fuzz
