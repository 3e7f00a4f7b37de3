// What one use of a brush or a blade does to each brick. It measures a form, or reads a cut's stencil.
#pragma once

#include "src/solid/damage/cut.hpp"
#include "src/solid/damage/form.hpp"
#include "src/solid/data.hpp"

namespace mordant::detail {

class Stroke {
public:
    /// The map has the only bricks that it changes.
    Stroke(const SolidData& solid, const BrickMap& map, const Form& form, float strength) noexcept
        : solid_(solid), map_(map), form_(&form), strength_(strength), radius_(form.radius()) {}
    Stroke(const SolidData& solid, const BrickMap& map, const Cut& cut) noexcept
        : solid_(solid),
          map_(map),
          stencil_(&cut.stencil),
          strength_(cut.head.strength),
          radius_(cut.head.radius) {}

    const BrickMap& map() const noexcept { return map_; }
    float strength() const noexcept { return strength_; }
    double radius() const noexcept { return radius_; }

    /// True of the bricks with a node in reach, and of a few more.
    bool may_reach(std::uint32_t key) const noexcept;
    /// Whether it may do anything to a body there. Only a stencil tells them apart.
    bool may_reach(std::uint32_t key, std::uint32_t body) const noexcept {
        return form_ != nullptr || stencil_->of(key, body) != whole_nodes;
    }

    bool may_reach_body(std::uint32_t body) const noexcept;

    /// Lists those bricks, but stops once they are more than `most`. Returns false when there is no memory.
    [[nodiscard]] bool list_bricks(Array<std::uint32_t>& keys, std::size_t most,
                                   const Allocator& allocator) const noexcept;

    /// Whether it holds every vertex, and so all of the mesh.
    bool covers_all() const noexcept;

    /// Whether it touches nothing that erodes in these bodies, which are sorted. An empty list means all.
    bool misses(std::span<const std::uint32_t> bodies) const noexcept;

    void carve(std::uint32_t key, std::uint32_t body, double hardness, std::int16_t* damage) const noexcept;
    void heal_fully(std::uint32_t key, std::uint32_t body, std::int16_t* damage) const noexcept;

    /// Healing leaves small distances along the edge of a hole that it has closed, which would glow. This
    /// raises those toward `healed`, where no hole is near.
    void fade_scars(std::uint32_t key, std::uint32_t body, std::span<const bool> is_near_hole,
                    std::int16_t healed, std::int16_t* damage) const noexcept;

private:
    /// Of the nodes of the bricks from one cell to another.
    std::pair<bool, bool> reaches(const Int3& low, const Int3& high) const noexcept;

    template <class TargetOf>
    void move_nodes(std::uint32_t key, std::uint32_t body, float strength, bool heals, std::int16_t* damage,
                    const TargetOf& target_of) const noexcept;

    const SolidData& solid_;
    const BrickMap& map_;
    const Form* form_ = nullptr;
    const Damage* stencil_ = nullptr;
    float strength_;
    double radius_;
};

}  // namespace mordant::detail
