// The memory in which one task rebuilds tiles. Tasks may not allocate, so a tile that does not fit is given
// up, and tried again once the calling thread has made the lanes larger.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "src/solid/data.hpp"
#include "src/solid/rings.hpp"

namespace mordant::detail {

/// A list of plain values, with a fixed room.
template <class T>
class Scratch {
public:
    /// Remembers what it lacked.
    bool fits(std::size_t more) noexcept {
        if (size_ + more <= room_.size()) return true;
        wanted_ = std::max({wanted_, size_ + more, 2 * room_.size(), std::size_t{256}});
        return false;
    }
    std::size_t wanted() const noexcept { return wanted_; }
    std::size_t bytes() const noexcept { return room_.size() * sizeof(T); }

    /// Keeps none of its values.
    [[nodiscard]] bool grow(std::size_t count, const Allocator& allocator) noexcept {
        wanted_ = count;
        if (count <= room_.size()) return true;
        Buffer<T> larger;
        if (!allocate(larger, count, allocator)) return false;
        room_ = std::move(larger);
        return true;
    }

    /// Returns its position.
    std::uint32_t add(const T& value) noexcept {
        room_[size_] = value;
        return static_cast<std::uint32_t>(size_++);
    }
    void fill(std::size_t count, const T& value) noexcept { std::fill_n(data(), size_ = count, value); }
    void resize(std::size_t count) noexcept { size_ = count; }
    void clear() noexcept { size_ = 0; }

    std::uint32_t size() const noexcept { return static_cast<std::uint32_t>(size_); }
    T* data() noexcept { return room_.data(); }
    T* begin() noexcept { return data(); }
    T* end() noexcept { return data() + size_; }
    T& operator[](std::size_t i) noexcept { return room_[i]; }

private:
    Buffer<T> room_;
    std::size_t size_ = 0;
    std::size_t wanted_ = 0;
};

/// In the order of how little the field matters to it.
enum class PlateState : std::uint8_t { gone, cut, whole, distant };

struct SiteUse {
    std::uint32_t vertex = no_number;
    std::uint32_t first_rim = no_number;  ///< Of those between it and a lower site.
};

/// Where the field is 0 on a fragment's edge.
struct Rim {
    std::uint32_t positive;
    std::uint32_t negative;
    float share;  ///< Of the way from the positive site.
    Float3 position;
    std::uint32_t next;
    std::uint32_t outer_vertex = no_number;
    std::uint32_t cap_vertex = no_number;
};

/// Ends come in pairs: where a fragment's border enters the material, and where it leaves again.
struct RimEnd {
    std::uint32_t rim;
    std::uint32_t side;
    std::uint32_t face;
};

struct OuterVertex {
    Float3 position;
    float rim_distance;
    VertexOrigin origin;
};

struct CapVertex {
    /// Marks a vertex's number as a position among these.
    static constexpr std::uint32_t flag = 1U << 31U;

    Float3 position;
    Float3 normal;
    VertexOrigin origin;
};

struct DrawnFace {
    Triangle vertices;
    std::uint32_t draw;
};

struct PolygonPoint {
    Float3 position;
    std::uint32_t vertex;
    bool is_corner;
};

/// A point of a cap's outline, before the outline is sorted into rings.
struct CapLink {
    Point2 at;
    std::uint32_t vertex;  ///< `no_number` where two ends meet and the other stands for both.
    std::uint32_t next = no_number;
};

/// An end, in its order round the cap or among those that meet.
struct SortedEnd {
    std::uint32_t edge;
    double along;
    std::array<std::uint32_t, 3> ties;
    std::uint32_t end;

    auto operator<=>(const SortedEnd&) const = default;
};

struct CapRing {
    std::uint32_t start;
    double area;
};

struct Lane {
    alignas(64) std::array<float, simd::tile_nodes> field;  ///< Of the volumes, which have the caps.
    /// The same, with the pieces that are left out of it still there. Normals come from this.
    alignas(64) std::array<float, simd::tile_nodes> whole_field;
    ByStuff<std::array<std::uint8_t, simd::tile_nodes>> signs;
    /// For each edge of the lattice, by lower node and direction: 1 more than its cap vertex, or 0.
    std::array<std::uint32_t, simd::tile_nodes * 7> crossings;

    Scratch<float> values;  ///< By site, as are the next two.
    Scratch<SiteUse> uses;
    Scratch<bool> is_drawn;
    Scratch<PlateState> plates;
    Scratch<bool> is_coarse;  ///< By patch.
    Scratch<std::uint32_t> index_counts;

    Scratch<Rim> rims;
    Scratch<OuterVertex> outer;
    Scratch<CapVertex> caps;
    Scratch<DrawnFace> faces;

    Scratch<PolygonPoint> polygon;
    Scratch<RimEnd> ends;
    Scratch<SortedEnd> sorted;
    Scratch<CapLink> links;
    Scratch<std::uint32_t> open_links;
    Scratch<RingPoint> points;
    Scratch<CapRing> rings;

    /// Whether the tile in hand did not fit.
    bool is_short = false;

    template <class... Lists>
    bool fits(std::size_t more, Lists&... lists) noexcept {
        ((is_short = !lists.fits(more) || is_short), ...);
        return !is_short;
    }

    template <class Visit>
    static void for_each_list(const Visit& visit) {
        const auto all = [&](auto... members) { (visit(members), ...); };
        all(&Lane::values, &Lane::uses, &Lane::is_drawn, &Lane::plates, &Lane::is_coarse, &Lane::index_counts,
            &Lane::rims, &Lane::outer, &Lane::caps, &Lane::faces, &Lane::polygon, &Lane::ends, &Lane::sorted,
            &Lane::links, &Lane::open_links, &Lane::points, &Lane::rings);
    }

    /// Gives each lane what any has wanted, so that it never matters which of them takes a tile.
    [[nodiscard]] static bool grow_alike(std::span<Lane> lanes, const Allocator& allocator) noexcept {
        bool has_memory = true;
        for_each_list([&](auto list) {
            std::size_t wanted = 0;
            for (const Lane& lane : lanes) wanted = std::max(wanted, (lane.*list).wanted());
            for (Lane& lane : lanes) has_memory = has_memory && (lane.*list).grow(wanted, allocator);
        });
        return has_memory;
    }
};

}  // namespace mordant::detail
