#include "tests/support/shapes.hpp"

#include <cmath>

#include "tests/support/checks.hpp"

namespace support {
namespace {

float norm_of(const Eigen::Vector3f& v) {
    return std::sqrt(v.x() * v.x() + v.y() * v.y() + v.z() * v.z());
}

/// A point of the unit circle, from one of `4 * steps` on a square.
std::pair<float, float> on_circle(std::uint32_t step, std::uint32_t steps) {
    Eigen::Vector3f p{1, 2 * static_cast<float>(step % steps) / static_cast<float>(steps) - 1, 0};
    for (std::uint32_t turn = 0; turn < step / steps; ++turn) p = Eigen::Vector3f{-p.y(), p.x(), 0};
    return {p.x() / norm_of(p), p.y() / norm_of(p)};
}

}  // namespace

Mesh box(const Eigen::Vector3f& low, const Eigen::Vector3f& high, std::int32_t cells) {
    const mordant::BoxMesh unit = must(mordant::make_box({1, 1, 1}, cells));
    Mesh mesh{to_vector(unit.positions), to_vector(unit.indices)};
    for (Eigen::Vector3f& p : mesh.positions) {
        for (int axis = 0; axis < 3; ++axis)
            p[axis] = low[axis] * (0.5F - p[axis]) + high[axis] * (0.5F + p[axis]);
    }
    return mesh;
}

Mesh ball(const Eigen::Vector3f& centre, float radius, std::int32_t cells) {
    Mesh mesh = box({-1, -1, -1}, {1, 1, 1}, cells);
    for (Eigen::Vector3f& p : mesh.positions) p *= radius / norm_of(p);
    return moved(mesh, centre);
}

Mesh ring(float radius, float tube) {
    Mesh mesh;
    for (std::uint32_t i = 0; i < 16; ++i) {
        for (std::uint32_t j = 0; j < 8; ++j) {
            const auto [x, y] = on_circle(i, 4);
            const auto [out, up] = on_circle(j, 2);
            mesh.positions.emplace_back(x * (radius + out * tube), y * (radius + out * tube), up * tube);
            const auto at = [&](std::uint32_t a, std::uint32_t b) { return (i + a) % 16 * 8 + (j + b) % 8; };
            mesh.indices.insert(mesh.indices.end(),
                                {at(0, 0), at(1, 0), at(1, 1), at(0, 0), at(1, 1), at(0, 1)});
        }
    }
    return mesh;
}

Mesh wall() {
    return box({-6, -4, -0.6F}, {6, 4, 0.6F});
}

Mesh moved(Mesh mesh, const Eigen::Vector3f& by) {
    for (Eigen::Vector3f& p : mesh.positions) p += by;
    return mesh;
}

Mesh tilted(Mesh mesh, Random& random) {
    for (int axis = 0; axis < 3; ++axis) {
        const auto [cosine, sine] = on_circle(random.below(400), 100);
        for (Eigen::Vector3f& p : mesh.positions) {
            float& u = p[(axis + 1) % 3];
            float& v = p[(axis + 2) % 3];
            u = cosine * u - sine * std::exchange(v, sine * u + cosine * v);
        }
    }
    return mesh;
}

Mesh inside_out(Mesh mesh) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
    return mesh;
}

Mesh without_faces(Mesh mesh, std::uint32_t first, std::uint32_t count) {
    const auto gone = mesh.indices.begin() + std::ptrdiff_t{3} * static_cast<std::int32_t>(first);
    mesh.indices.erase(gone, gone + std::ptrdiff_t{3} * static_cast<std::int32_t>(count));
    return mesh;
}

void append(Mesh& whole, const Mesh& part) {
    whole.submeshes.push_back(
        {static_cast<std::uint32_t>(whole.indices.size()), static_cast<std::uint32_t>(part.indices.size())});
    for (const std::uint32_t index : part.indices)
        whole.indices.push_back(index + static_cast<std::uint32_t>(whole.positions.size()));
    whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
}

Mesh joined(std::initializer_list<Mesh> meshes) {
    Mesh whole;
    for (const Mesh& part : meshes) append(whole, part);
    return whole;
}

Mesh heap(Random& random) {
    Mesh whole;
    for (std::uint32_t left = 1 + random.below(4); left != 0; --left) {
        const Eigen::Vector3f at = random.point(2);
        const Eigen::Vector3f size = random.point(2).cwiseAbs() + Eigen::Vector3f::Constant(0.05F);
        const std::uint32_t kind = random.below(4);
        if (kind == 0) append(whole, box((at - size).array().floor(), (at + size).array().ceil()));
        if (kind == 1) append(whole, moved(tilted(box(-size, size, 2), random), at));
        if (kind == 2) append(whole, ball(at, 0.5F + size.x(), 3));
        if (kind == 3) append(whole, moved(tilted(ring(1 + size.x(), 0.45F * size.y()), random), at));
    }
    return whole;
}

Mesh village(std::uint32_t count) {
    Mesh whole;
    for (std::uint32_t i = 0; i < count * count; ++i) {
        const std::uint32_t row = i / count;
        const Eigen::Translation3f at(4 * static_cast<float>(i % count), 0, 4 * static_cast<float>(row));
        const auto place = [&](const Mesh& module, const Eigen::Vector3f& scale) {
            append(whole, module);
            whole.submeshes.back().transform = mordant::Transform(at * Eigen::Scaling(scale));
        };
        place(box({-2, -0.25F, -2}, {2, 0, 2}, 2), {1, 1, 1});
        place(box({-2, 0, -2}, {1, 3, -1.5F}, 3), {i % 2 == 0 ? 1.0F : -1.0F, 1, 1});
        place(ball({0, 0.9F, 1}, 1, 4), {0.5F, 2, 0.5F});
    }
    return whole;
}

mordant::Brush splash(int number) {
    const auto t = static_cast<float>(number);
    return {.from = {5 * std::sin(0.031F * t), 3.2F * std::sin(0.047F * t), 0.6F - 0.002F * t},
            .radius = 0.45F};
}

std::vector<std::uint32_t> low_faces(const Mesh& mesh, float share) {
    const auto height = [](const Eigen::Vector3f& p) { return p.y(); };
    const auto [low, high] = std::ranges::minmax(mesh.positions, {}, height);
    std::vector<std::uint32_t> faces;
    for (std::uint32_t i = 0; i < mesh.indices.size(); ++i) {
        if (mesh.positions[mesh.indices[i]].y() <= low.y() + share * (high.y() - low.y()))
            faces.push_back(i / 3);
    }
    return faces;
}

std::vector<std::uint32_t> floor_faces(const Mesh& mesh) {
    const std::vector<std::uint32_t> corners = low_faces(mesh, 0);
    std::vector<std::uint32_t> faces;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        if (corners[i] == corners[i - 2]) faces.push_back(corners[i]);
    }
    return faces;
}

mordant::Result<void> Edit::apply(mordant::Carving& carving) const {
    if (kind == Kind::progress) return carving.set_progress(progress);
    if (kind == Kind::slice) return carving.slice(blade);
    if (kind == Kind::shatter) return carving.shatter(brush, shards);
    return kind == Kind::carve ? carving.carve(brush) : carving.heal(brush);
}

mordant::Result<mordant::Buffer<std::byte>> Edit::apply(mordant::Carving& carving,
                                                        const mordant::SolidPose& pose) const {
    if (kind == Kind::slice) return carving.slice(blade, pose);
    if (kind == Kind::shatter) return carving.shatter(brush, shards, pose);
    return kind == Kind::carve ? carving.carve(brush, pose) : carving.heal(brush, pose);
}

mordant::Brush random_brush(Random& random, const Mesh& mesh, double radius) {
    const std::size_t first = std::size_t{3} * random.below(mesh.indices.size() / 3);
    Eigen::Vector3f from = mesh.positions[mesh.indices[first]];
    for (const std::size_t corner : {first + 1, first + 2}) {
        const Eigen::Vector3f step =
            (mesh.positions[mesh.indices[corner]] - from) * static_cast<float>(random.between(0, 0.8));
        from += step;
    }
    from += random.point(radius / 2);
    const Eigen::Vector3f to = random.chance(0.5) ? from : Eigen::Vector3f{from + random.point(2 * radius)};
    return {.from = from, .to = to, .radius = static_cast<float>(radius)};
}

std::vector<Edit> random_edits(Random& random, const Mesh& mesh, double cell, std::size_t count) {
    std::vector<Edit> edits(count);
    for (Edit& edit : edits) {
        edit.kind = random.chance(0.5) ? Edit::Kind::carve : static_cast<Edit::Kind>(random.below(3));
        edit.progress = random.chance(0.2) ? 0 : random.between(0, 0.7);
        edit.brush = random_brush(random, mesh, cell * random.between(0.5, 5));
        if (random.chance(0.3)) edit.brush.strength = static_cast<float>(random.between(0, 1));
        if (random.chance(0.3)) edit.brush.roughness = static_cast<float>(random.between(0, 1));
    }
    return edits;
}

std::vector<Edit> random_cuts(Random& random, const Mesh& mesh, double cell, std::size_t count) {
    std::vector<Edit> edits(count);
    for (Edit& edit : edits) {
        edit.kind = static_cast<Edit::Kind>(1 + random.below(4));
        edit.brush = random_brush(random, mesh, cell * random.between(1, 6));
        edit.brush.shape = static_cast<mordant::Brush::Shape>(random.below(3));
        edit.brush.size = random.point(10 * cell).cwiseAbs();
        edit.brush.rotation.vec() = random.point(1);
        edit.blade = {edit.brush.from, random.point(1)};
        if (random.chance(0.4)) edit.blade.radius = 2 * edit.brush.radius;
        edit.shards = 1 + random.below(9);
    }
    return edits;
}

mordant::Pattern pattern_for(Random& random, double cell, double cells) {
    mordant::Pattern pattern{
        .seed = random.below(1000), .noise_scale = 1 / (cell * cells), .octaves = 1 + random.below(2)};
    if (random.chance(0.5)) pattern.bias = random.point(0.03 / cell);
    if (random.chance(0.3)) pattern.through = random.point(1);
    pattern.noise_offset = random.point(100).cast<double>();
    return pattern;
}

}  // namespace support
