#include "src/solid/mesher/collapser.hpp"

namespace mordant::detail {

bool Collapser::start() noexcept {
    next_corners_.clear();
    stamp_ = 0;
    if (!errors_.assign(faces.size(), 0) || !first_corners_.assign(places.size(), no_number) ||
        !stamps_.assign(places.size(), 0) || !next_corners_.fits(std::size_t{4} * faces.size()))
        return false;
    next_corners_.resize(std::size_t{4} * faces.size());
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        for (std::uint32_t i = 0; i < 3; ++i)
            next_corners_[4 * face + i] = std::exchange(first_corners_[faces[face][i]], 4 * face + i);
    }
    return true;
}

void Collapser::finish() noexcept {
    std::uint32_t count = 0;
    for (const Triangle face : faces) {
        faces[count] = face;
        count += face[0] != no_number ? 1 : 0;
    }
    faces.resize(count);
}

// Which way each of these loops would branch is as good as random, so they do not.

bool Collapser::gather(std::uint32_t vertex, Star& star) noexcept {
    const std::uint64_t stamp = stamp_ += 64;
    const Place* all = places.data();
    const Place hub = all[vertex];
    std::uint64_t nearest = UINT64_MAX;
    std::size_t count = 0;
    for (std::uint32_t corner = first_corners_[vertex]; corner != no_number && count <= Star::most;
         corner = next_corners_[corner]) {
        const Triangle& face = faces[corner / 4];
        const unsigned after = 0x49U >> (corner % 4 * 2);  // 1, 2, 0, 1
        const bool is_there = face[0] != no_number;
        const std::uint32_t a = is_there ? face[after & 3U] : vertex;
        const std::uint32_t b = is_there ? face[after >> 2U & 3U] : vertex;
        const Place at_a = all[a];
        const Place at_b = all[b];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            star.a_places[axis][count] = at_a[axis];
            star.b_places[axis][count] = at_b[axis];
        }
        star.corners[count] = corner;
        star.errors[count] = errors_[corner / 4];
        stamps_[star.a[count] = a] = stamp + 2 * count;
        stamps_[star.b[count] = b] = stamp + 2 * count + 1;
        nearest = std::min(nearest, rank_of(dot(at_a - hub, at_a - hub), a) | (std::uint64_t{is_there} - 1));
        count += static_cast<std::size_t>(is_there);
    }
    stamps_[vertex] = 0;
    star.hub = vertex;
    star.hub_place = to_float3(hub);
    star.nearest = nearest;
    star.count = static_cast<std::uint32_t>(count);
    return count <= Star::most;
}

std::uint64_t Collapser::next_nearest(const Star& star, std::uint64_t last) const noexcept {
    std::uint64_t nearest = UINT64_MAX;
    for (const std::uint32_t vertex : star.neighbours()) {
        const Place arm = places[vertex] - places[star.hub];
        const std::uint64_t rank = rank_of(dot(arm, arm), vertex);
        nearest = std::min(nearest, rank > last ? rank : nearest);
    }
    return nearest;
}

/// Whether the hub and the target have a neighbour in common that is not across a triangle of both.
bool Collapser::pinches(const Star& star) const noexcept {
    std::uint64_t common = 0;
    std::uint64_t across = 0;
    for (std::uint32_t corner = first_corners_[star.target]; corner != no_number;
         corner = next_corners_[corner]) {
        const Triangle& face = faces[corner / 4];
        const unsigned after = 0x49U >> (corner % 4 * 2);
        const bool is_there = face[0] != no_number;
        const std::uint32_t a = is_there ? face[after & 3U] : star.hub;
        const std::uint32_t b = is_there ? face[after >> 2U & 3U] : star.hub;
        const auto bit = [&](std::uint32_t vertex) {
            return std::uint64_t{stamps_[vertex] >= stamp_} << stamps_[vertex] % 64;
        };
        common |= bit(a) | bit(b);
        across |= (bit(a) | bit(b)) * static_cast<std::uint64_t>(some(a == star.hub, b == star.hub));
    }
    return (common & ~across) != 0;
}

void Collapser::collapse(const Star& star, std::uint32_t target) noexcept {
    std::uint32_t first = first_corners_[target];
    for (std::size_t spoke = 0; spoke < star.count; ++spoke) {
        const std::uint32_t corner = star.corners[spoke];
        Triangle& face = faces[corner / 4];
        const std::uint32_t goes = 0U - (static_cast<std::uint32_t>(star.a[spoke] == target) |
                                         static_cast<std::uint32_t>(star.b[spoke] == target));
        face[corner % 4] = target;
        face[0] |= goes;
        errors_[corner / 4] = star.errors[spoke] + star.shifts[spoke];
        next_corners_[corner] = first;
        first = (first & goes) | (corner & ~goes);
    }
    first_corners_[target] = first;
    first_corners_[star.hub] = no_number;
}

}  // namespace mordant::detail
