#include "src/solid/mesher/collapser.hpp"

namespace mordant::detail {
namespace {

/// The squared cosine of the most that a new triangle may tilt from the star's mean.
constexpr double least_facing = 0.3;
/// The squared share of a star's width by which it may move.
constexpr double most_flattening = 0.03;

}  // namespace

bool Collapser::start() noexcept {
    if (!errors_.assign(faces.size(), 0) || !first_corners_.assign(places.size(), no_number) ||
        !next_corners_.assign(std::size_t{4} * faces.size(), 0))
        return false;
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        for (std::uint32_t i = 0; i < 3; ++i)
            next_corners_[4 * face + i] = std::exchange(first_corners_[faces[face][i]], 4 * face + i);
    }
    return true;
}

bool Collapser::gather(std::uint32_t vertex, Star& star) const noexcept {
    constexpr std::array<std::size_t, 4> after{1, 2, 0, 1};
    star.hub = vertex;
    star.count = 0;
    Vector normal;
    const Vector hub = places[vertex];
    for (std::uint32_t corner = first_corners_[vertex]; corner != no_number; corner = next_corners_[corner]) {
        const Triangle& face = faces[corner / 4];
        if (face[0] == no_number) continue;
        if (star.count == star.spokes.size()) return false;
        const std::uint32_t a = face[after[corner % 4]];
        const std::uint32_t b = face[after[corner % 4 + 1]];
        star.spokes[star.count++] = {corner, a, b, 0};
        normal = normal + cross(places[a] - hub, places[b] - hub);
    }
    star.normal = normal;
    return true;
}

bool Collapser::allows(Star& star, std::uint32_t target, double tolerance) const noexcept {
    const Vector to = places[target];
    const Vector move = places[star.hub] - to;
    const double squared_area = dot(star.normal, star.normal);
    for (Star::Spoke& spoke : star.all()) {
        if (spoke.has(target)) continue;
        const Vector a = places[spoke.a] - to;
        const Vector b = places[spoke.b] - to;
        const Vector normal = cross(a, b);
        const double squared = dot(normal, normal);
        const double facing = dot(normal, star.normal);
        if (facing <= 0 || facing * facing < least_facing * squared * squared_area ||
            squared < 1e-8 * dot(a, a) * dot(b - a, b - a))
            return false;
        const double height = dot(move, normal);
        const double squared_shift = height * height / squared;
        spoke.error = errors_[spoke.corner / 4] + std::sqrt(static_cast<float>(squared_shift));
        if (spoke.error > tolerance || squared_shift * squared_shift > most_flattening * most_flattening * squared_area)
            return false;
    }
    return true;
}

void Collapser::collapse(Star& star, std::uint32_t target) noexcept {
    for (const Star::Spoke& spoke : star.all()) {
        Triangle& face = faces[spoke.corner / 4];
        if (spoke.has(target)) {
            face[0] = no_number;
            continue;
        }
        face[spoke.corner % 4] = target;
        errors_[spoke.corner / 4] = spoke.error;
        next_corners_[spoke.corner] = std::exchange(first_corners_[target], spoke.corner);
    }
    first_corners_[star.hub] = no_number;
}

}  // namespace mordant::detail
