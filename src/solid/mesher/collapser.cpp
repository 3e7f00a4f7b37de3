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

bool Collapser::gather(std::uint32_t vertex, Star& star) const noexcept {
    std::size_t count = 0;
    for (std::uint32_t corner = first_corners_[vertex]; corner != no_number && count <= Star::most;
         corner = next_corners_[corner]) {
        const Triangle& face = faces[corner / 4];
        const unsigned after = 0x49U >> (corner % 4 * 2);  // 1, 2, 0, 1
        star.spokes[count] = {corner, face[after & 3U], face[after >> 2U & 3U], 0};
        count += face[0] != no_number ? 1 : 0;
    }
    star.hub = vertex;
    star.count = count;
    return count <= Star::most;
}

/// Whether the two have a neighbour in common that is not across a triangle of both.
bool Collapser::pinches(std::uint32_t target) const noexcept {
    unsigned common = 0;
    for (std::uint32_t corner = first_corners_[target]; corner != no_number; corner = next_corners_[corner]) {
        const Triangle& face = faces[corner / 4];
        const auto is_common = [&](std::uint32_t vertex) {
            return static_cast<unsigned>(stamps_[vertex] == stamp_);
        };
        const bool has_gone = face[0] == no_number;
        common |= static_cast<unsigned>(!has_gone) &
                  (is_common(has_gone ? 0 : face[0]) | is_common(face[1]) | is_common(face[2]));
    }
    return common != 0;
}

bool Collapser::allows(Star& star, std::uint32_t target, const Leeway& leeway) noexcept {
    const Place to = places[target];
    std::array<Place, Star::most> normals;
    std::size_t going = 0;
    Place sum{};
    float worst = 0;  // Above 0 if any test fails.
    stamp_ += 2;
    for (std::size_t i = 0; i < star.count; ++i) {
        const Star::Spoke& spoke = star.spokes[i];
        const std::uint32_t goes =
            static_cast<std::uint32_t>(spoke.a == target) | static_cast<std::uint32_t>(spoke.b == target);
        for (const std::uint32_t vertex : {spoke.a, spoke.b})
            stamps_[vertex] = std::max(stamps_[vertex], stamp_ + goes);
        going += goes;
        const Place a = places[spoke.a] - to;
        const Place edge = places[spoke.b] - places[spoke.a];
        normals[i] = cross(a, edge);  // 0 for one that goes.
        sum = sum + normals[i];
        const float thinness = 1e-7F * dot(a, a) * dot(edge, edge) + 1e-30F - dot(normals[i], normals[i]);
        worst = std::max(worst, thinness * static_cast<float>(1 - goes));
    }
    const Place move = places[star.hub] - to;
    const float squared_area = dot(sum, sum);
    const float width = std::sqrt(std::sqrt(squared_area));
    for (std::size_t i = 0; i < star.count; ++i) {
        Star::Spoke& spoke = star.spokes[i];
        const float squared = dot(normals[i], normals[i]);
        const float facing = dot(normals[i], sum);
        const float shaved = dot(move, normals[i]) / std::sqrt(squared + 1e-37F);
        spoke.error = errors_[spoke.corner / 4] + std::abs(shaved);
        const float tilt = leeway.facing * leeway.facing * squared * squared_area - facing * std::abs(facing);
        const float step = std::max(shaved - leeway.shaving * width, -shaved - leeway.filling * width);
        worst = std::max({tilt, spoke.error - leeway.shift, step, worst});
    }
    return worst <= 0 && (squared_area > 0 || going == star.count) && !pinches(target);
}

void Collapser::collapse(const Star& star, std::uint32_t target) noexcept {
    std::uint32_t first = first_corners_[target];
    for (const Star::Spoke& spoke : star.all()) {
        Triangle& face = faces[spoke.corner / 4];
        const std::uint32_t goes = 0U - (static_cast<std::uint32_t>(spoke.a == target) |
                                         static_cast<std::uint32_t>(spoke.b == target));
        face[spoke.corner % 4] = target;
        face[0] |= goes;
        errors_[spoke.corner / 4] = spoke.error;
        next_corners_[spoke.corner] = first;
        first = (first & goes) | (spoke.corner & ~goes);
    }
    first_corners_[target] = first;
    first_corners_[star.hub] = no_number;
}

}  // namespace mordant::detail
