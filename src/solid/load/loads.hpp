// The frames of bays, and how near their sections are to breaking. A solid has them at rest, and a carving
// lays over those the ones that its damage has changed.
#pragma once

#include "src/base/pool.hpp"
#include "src/solid/load/frame.hpp"

namespace mordant::detail {

/// What is overloaded at rest counts as strong enough to be at this strain. So it stands, until its load has
/// grown by half.
inline constexpr float most_strain_at_rest = 2.0F / 3;

/// Those that return a bool or a pointer return false or null when there is no memory.
class Loads {
public:
    struct Bay {
        Array<std::byte> frame;  ///< Empty if it is the one below.
        Array<Stress> stresses;  ///< By section. At rest, they take no account of `most_strain_at_rest`.
        std::uint32_t worst = 0;
    };

    struct Peak {
        float strain = 0;
        std::uint32_t key = no_number;
        std::uint32_t section = 0;
    };

    /// Drops all that it has, and lies over others. The solid's lie over none.
    void start(const Loads* under) noexcept;

    const Loads& at_rest() const noexcept;
    std::span<const std::uint32_t> keys() const noexcept { return bays_.keys(); }

    std::uint32_t key_at(const Int3& cell) const noexcept {
        return brick_key({cell[0] & -side, cell[1] & -side, cell[2] & -side});
    }
    /// Of the bay beyond one of a bay's sides.
    std::uint32_t key_beside(std::uint32_t key, std::uint32_t on_side) const noexcept {
        const std::uint32_t step = static_cast<std::uint32_t>(side / brick_cells) << (10 * (on_side / 2));
        return on_side % 2 == 0 ? key - step : key + step;
    }

    /// Null for a bay that has nothing at rest.
    const Frame* frame(std::uint32_t key) const noexcept;
    /// The bay as it is now, and the most that any strain in it counts as.
    std::pair<const Bay*, float> find(std::uint32_t key) const noexcept;

    /// To change. It moves the others.
    [[nodiscard]] Bay* open(std::uint32_t key, const Allocator& allocator) noexcept;

    void find_peak() noexcept;
    /// Of the sections within a cell of a place, which is in cells.
    float strain_at(const Vector& place) const noexcept;

    /// The first changes nothing that can be seen.
    [[nodiscard]] bool make_room_for(const Loads& above, const Allocator& allocator) noexcept;
    void take(const Loads& above) noexcept;

    std::int32_t side = brick_cells;  ///< Of a bay, in cells.
    Peak peak;

private:
    const Loads* under_ = nullptr;
    Pool<Bay> bays_;
};

}  // namespace mordant::detail
