// An edit that is measured at the nodes, so that it needs no shape and no pose.
#pragma once

#include "src/base/hash.hpp"
#include "src/solid/damage/damage.hpp"

namespace mordant::detail {

/// It is saved as it lies.
struct CutHead {
    // NOLINTNEXTLINE(performance-enum-size): the format has four bytes for it.
    enum class Kind : std::uint32_t { carve, heal, slice, shatter };

    Kind kind = Kind::carve;
    std::uint32_t shards = 0;
    float strength = 1;
    float radius = 1;  ///< Of the brush, in cells, from which a weak heal takes its pace.
    Float3 middle{};   ///< Of a shatter, in mesh space.
};

struct Cut {
    Cut(const CutHead& given, const Allocator& allocator) noexcept : head(given), stencil(allocator) {}

    CutHead head;
    /// What the brush would do at full strength to no damage. Or a blade, as support/pieces.hpp has it.
    Damage stencil;

    std::uint64_t hash(std::uint64_t seed) const noexcept {
        return hash_values(std::span{&head, 1}, seed + stencil.hash());
    }
};

/// Numbers from 0 to 1 that are the same everywhere.
class Dice {
public:
    explicit Dice(std::uint64_t seed) noexcept : state_(seed) {}

    double next() noexcept {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<double>(state_ >> 32U) * 0x1p-32;
    }

    /// In the ball of radius 1.
    Vector in_ball() noexcept {
        for (;;) {
            const Vector at{2 * next() - 1, 2 * next() - 1, 2 * next() - 1};
            if (dot(at, at) <= 1) return at;
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace mordant::detail
