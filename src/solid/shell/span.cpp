#include "src/solid/shell/span.hpp"

#include <limits>
#include <numeric>

#include "src/base/heap_sort.hpp"

namespace mordant::detail {
namespace {

/// The search takes time with the cube of this.
constexpr std::size_t most_searched = 48;

double area_between(const Vector& a, const Vector& b, const Vector& c) {
    return length(cross(b - a, c - a));
}

/// Cuts off the smallest ears, none beside another, until few corners are left.
bool thin_out(std::span<const Vector> loop, Array<std::uint32_t>& corners, Array<Triangle>& triangles,
              const Allocator& allocator) {
    Array<std::pair<double, std::uint32_t>> ears;
    if (!ears.reserve(corners.size(), allocator)) return false;
    while (corners.size() > most_searched) {
        const std::uint32_t count = corners.count();
        const auto ear_at = [&](std::uint32_t i) {
            return Triangle{corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]};
        };
        ears.clear();
        for (std::uint32_t i = 0; i < count; ++i) {
            const auto [a, b, c] = ear_at(i);
            ears.push_back({area_between(loop[a], loop[b], loop[c]), i});
        }
        heap_sort(ears);
        for (const auto& [area, i] : std::span{ears}.first(count / 4)) {
            const Triangle ear = ear_at(i);
            if (std::ranges::count(ear, UINT32_MAX) != 0) continue;
            triangles.push_back(ear);
            corners[i] = UINT32_MAX;
        }
        corners.resize(count - std::ranges::remove(corners, UINT32_MAX).size());
    }
    return true;
}

}  // namespace

bool span_loop(std::span<const Vector> loop, Array<Triangle>& triangles,
               const Allocator& allocator) noexcept {
    Array<std::uint32_t> corners;
    if (!corners.assign(loop.size(), 0, allocator) || !triangles.reserve_more(loop.size(), allocator))
        return false;
    std::iota(corners.begin(), corners.end(), 0U);
    if (!thin_out(loop, corners, triangles, allocator)) return false;

    // For each chord, the least area that spans the corners between its ends, and the apex on the chord.
    const std::size_t count = corners.size();
    Array<std::pair<double, std::size_t>> best;
    if (!best.assign(count * count, {0.0, 0}, allocator)) return false;
    for (std::size_t gap = 2; gap < count; ++gap) {
        for (std::size_t a = 0, c = gap; c < count; ++a, ++c) {
            auto& chord = best[a * count + c] = {std::numeric_limits<double>::infinity(), a + 1};
            for (std::size_t b = a + 1; b < c; ++b) {
                const double area = area_between(loop[corners[a]], loop[corners[b]], loop[corners[c]]);
                chord = std::min(chord, {best[a * count + b].first + best[b * count + c].first + area, b});
            }
        }
    }
    std::array<std::pair<std::size_t, std::size_t>, most_searched> chords{{{0, count - 1}}};
    for (std::size_t pending = 1; pending != 0;) {
        const auto [a, c] = chords[--pending];
        if (c - a < 2) continue;
        const std::size_t b = best[a * count + c].second;
        triangles.push_back({corners[a], corners[b], corners[c]});
        chords[pending++] = {a, b};
        chords[pending++] = {b, c};
    }
    return true;
}

}  // namespace mordant::detail
