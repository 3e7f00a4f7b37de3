#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "mordant/buffer.hpp"
#include "mordant/error.hpp"
#include "mordant/export.h"
#include "mordant/mesh.hpp"
#include "mordant/pattern.hpp"
#include "mordant/resources.hpp"
#include "mordant/solid.hpp"
#include "mordant/tile.hpp"

namespace mordant {

namespace detail {
struct FlipbookData;
}  // namespace detail

inline constexpr std::uint32_t max_flipbook_steps = 1024;

struct FlipbookOptions {
    /// From whole to gone. Time and memory follow them.
    std::uint32_t steps = 48;
    bool through_material = false;  ///< As a carving has it.
    Resources resources{};          ///< The allocator is used for as long as the flipbook lives.
};

/// A solid's progress at a catalog's price: the triangles of each step, baked once. Upload its vertices and
/// its indices once, and then any number of objects draw it, each at its own progress. It takes no damage,
/// and what loses its anchors is simply gone.
///
/// A flipbook never changes. Copies share the data, and any threads may read them.
class MORDANT_API Flipbook {
public:
    /// Keeps the solid alive. It costs about as much as playing a carving through as many updates. Any
    /// thread.
    [[nodiscard]] static Result<Flipbook> bake(const Solid& solid, const Pattern& pattern = {},
                                               const FlipbookOptions& options = {}) noexcept;

    /// Trusts none of `bytes`, and refuses those of a mesh with other faces or submeshes. Its vertices may be
    /// numbered otherwise. The solid may have any cell, and is not cut. Any thread.
    [[nodiscard]] static Result<Flipbook> load(const Solid& solid, std::span<const std::byte> bytes,
                                               const Resources& resources = {}) noexcept;

    Flipbook(const Flipbook& other) noexcept;
    Flipbook& operator=(const Flipbook& other) noexcept;
    ~Flipbook();

    /// Whether the two share their data.
    bool operator==(const Flipbook& other) const noexcept = default;

    const Solid& solid() const noexcept;
    std::uint32_t steps() const noexcept;

    /// Of all the steps, which share those that they have in common. For that, rim distances are rounded to
    /// half a cell.
    CarvedVertices vertices() const noexcept;
    std::span<const std::uint32_t> indices() const noexcept;

    /// What to draw of those at the nearest step, in the order of the submeshes. Clamps to 0..1, and takes
    /// NaN for 0. Constant time.
    std::span<const DrawRange> draws(double progress) const noexcept;

    /// The bytes are the same on every platform, and every later release loads them.
    [[nodiscard]] Result<Buffer<std::byte>> save() const noexcept;

    /// The bytes that it holds, apart from its solid's.
    std::size_t memory() const noexcept;

private:
    friend struct detail::SolidAccess;
    explicit Flipbook(detail::FlipbookData* data) noexcept : data_(data) {}

    detail::FlipbookData* data_;
};

}  // namespace mordant
