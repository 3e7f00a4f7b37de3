#include "src/solid/rigid/mass.hpp"

#include "src/solid/posing.hpp"

namespace mordant::detail {
namespace {

struct Weighting {
    double share = 1;
    double density;
    bool is_mixed = false;
};

Weighting weighting_at(const SolidData& solid, const VertexOrigin& origin) {
    const std::uint64_t key = vertex_key(origin.submesh, origin.parents[0]);
    const VertexBody* found = std::ranges::lower_bound(solid.vertex_bodies, key, {}, &VertexBody::key);
    if (found == solid.vertex_bodies.end() || found->key != key) return {1, solid.usual_matter.density};
    const Body& body = solid.bodies[found->body];
    const Swatch* swatch =
        body.is_mixed ? solid.swatches.find(vertex_key(found->body, origin.submesh)) : nullptr;
    return {body.share, solid.substances[swatch != nullptr ? swatch->substance : body.substance].density,
            body.is_mixed};
}

double scale_of(const Transform& move) {
    double squares = 0;
    for (const double value : std::span{move.data(), 9}) squares += value * value;
    return squares > 0 ? std::sqrt(squares / 3) : 1;
}

/// The second moments about the centre, for each unit of the amount.
std::array<Vector, 3> spread_of(const Moments& sums) {
    const Vector centre = sums.first * (1 / sums.amount);
    std::array<Vector, 3> spread;
    for (std::size_t row = 0; row < 3; ++row)
        spread[row] = sums.second[row] * (1 / sums.amount) - centre * to_array(centre)[row];
    return spread;
}

/// Slivers, and surfaces that cross themselves, can give sums that no real matter has.
bool is_real(const Moments& sums) {
    if (!(sums.amount > 0)) return false;
    const auto [x, y, z] = spread_of(sums);
    return x.x > 0 && cross(x, y).z > 0 && dot(cross(x, y), z) > 0;
}

}  // namespace

void Moments::add(const std::array<Vector, 3>& arms, double size, double corners) noexcept {
    const Vector sum = arms[0] + arms[1] + arms[2];
    amount += size;
    first = first + sum * (size / corners);
    const double each = size / (corners * (corners + 1));
    for (const Vector& arm : {arms[0], arms[1], arms[2], sum}) {
        for (std::size_t row = 0; row < 3; ++row)
            second[row] = second[row] + arm * (to_array(arm)[row] * each);
    }
}

void Moments::add(const Moments& other, double factor) noexcept {
    amount += other.amount * factor;
    first = first + other.first * factor;
    for (std::size_t row = 0; row < 3; ++row) second[row] = second[row] + other.second[row] * factor;
}

void MassSums::add(const SolidData& solid, const TileBlock& block, const SolidPose& pose) noexcept {
    const bool turns = solid.winding == Winding::clockwise;
    const Tile tile = block.view(solid);
    PosedCorners corners_of(pose, tile.vertices);
    if (!pose.skins.empty() && !vertex_ && !tile.indices.empty())
        scale_ = scale_of(move_at(pose, tile.vertices.origins[0]));
    for (const TileRun& run : block.runs()) {
        for (std::uint32_t i = 0; i < run.indices.count; i += 3) {
            const std::span face = tile.indices.subspan(run.indices.first + i, 3);
            const auto arm = [&](std::size_t corner) { return widen(corners_of[face[corner]]) - apex_; };
            const std::array arms{arm(0), arm(turns ? 2 : 1), arm(turns ? 1 : 2)};
            add_face(solid, tile.vertices.origins[face[0]], arms, i < run.enclosing);
        }
    }
}

void MassSums::add_face(const SolidData& solid, const VertexOrigin& origin, const std::array<Vector, 3>& arms,
                        bool encloses) noexcept {
    const Vector normal = cross(arms[1] - arms[0], arms[2] - arms[0]);
    const double area = length(normal) / 2;
    const auto [share, density, is_mixed] = weighting_at(solid, origin);
    if (encloses) {
        const double bulk = dot(arms[0], normal) / 6 * share;
        inside_bulk_ += bulk;
        if (is_mixed) {
            mixed_.add(arms, bulk, 4);
            mixed_area_ += area;
            mixed_weight_ += area * density;
        } else {
            inside_.add(arms, bulk * density, 4);
        }
    }
    (encloses ? surface_ : sheets_).add(arms, area * density, 3);
    (encloses ? surface_area_ : sheets_area_) += area;
    density_ = density;
    vertex_ = arms[0];
}

Mass MassSums::finish(double volume, double cell) const noexcept {
    if (!vertex_) return {};
    // Any less is lost in the rounding of the sums.
    const double least = 1e-9 * cell * cell * cell;
    const double of_sheets = sheets_.amount / (scale_ * scale_) * cell;
    const double sheets_bulk = sheets_area_ / (scale_ * scale_) * cell;
    const double own_volume = std::max(volume, sheets_bulk > least ? 0 : least);
    const double to_rest =
        std::copysign(1 / (scale_ * scale_ * scale_), inside_bulk_);  // A pose may mirror it.
    Moments inside;
    inside.add(inside_, to_rest);
    if (mixed_area_ > 0) inside.add(mixed_, to_rest * mixed_weight_ / mixed_area_);
    const bool has_inside = inside_bulk_ * to_rest > std::max(volume / 4, least) && is_real(inside);
    const Moments& body = has_inside ? inside : surface_;
    const double bulk = has_inside ? inside_bulk_ * to_rest : surface_area_;
    const double of_inside = own_volume * (bulk > 0 ? body.amount / bulk : density_);
    Moments all;
    all.add(sheets_, cell / (scale_ * scale_));
    if (body.amount > 0)
        all.add(body, of_inside / body.amount);
    else
        all.add({*vertex_, *vertex_, *vertex_}, of_inside, 3);

    // What lies on a surface is given a thickness: a sheet's cell, or a sixteenth of that.
    const double posed_cell = cell * scale_;
    const double thickness = posed_cell * posed_cell / 12 * (of_sheets + (has_inside ? 0 : of_inside / 256));
    const std::array spread = spread_of(all);
    const auto second = [&](std::size_t a, std::size_t b) {
        return to_array(spread[std::min(a, b)])[std::max(a, b)] * all.amount + (a == b ? thickness : 0);
    };
    Mass mass{of_inside + of_sheets,
              own_volume + sheets_bulk,
              narrow(apex_ + all.first * (1 / all.amount)),
              {},
              posed_cell};
    for (std::size_t i = 0; i < 9; ++i) {
        const std::size_t row = i / 3;
        mass.inertia[i] = row == i % 3
                              ? second((row + 1) % 3, (row + 1) % 3) + second((row + 2) % 3, (row + 2) % 3)
                              : -second(row, i % 3);
    }
    return mass;
}

}  // namespace mordant::detail
