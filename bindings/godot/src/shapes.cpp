#include "shapes.hpp"

#include <string_view>

#include "threads.hpp"

namespace extension {
namespace {

template <class T>
std::size_t hash_of(const T* values, std::size_t count) {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(values), count * sizeof(T)});
}

Point centre_of(const Box& box) {
    return {(box.low[0] + box.high[0]) / 2, (box.low[1] + box.high[1]) / 2, (box.low[2] + box.high[2]) / 2};
}

/// The few points that stray least from all of them, as seen from many sides. Godot's own physics tries each
/// edge of a hull against each of another's, so with the library's 128 points a heap of shards takes it many
/// frames a step.
std::vector<Point> thin_hull(const std::vector<Point>& points) {
    constexpr std::size_t most = 18;
    constexpr std::size_t side_count = 128;
    struct Side {
        Point way;
        const Point* furthest;
        float lack;  ///< How far that lies beyond those that are chosen.
    };
    const auto along = [](const Point& way, const Point& point) {
        return way[0] * point[0] + way[1] * point[1] + way[2] * point[2];
    };
    if (points.size() <= most) return points;
    std::array<Side, side_count> sides{};
    for (std::size_t i = 0; i < side_count; ++i) {
        const float height = (2 * static_cast<float>(i) + 1) / side_count - 1;
        const float turn = 2.39996F * static_cast<float>(i);  // The golden angle.
        const float width = std::sqrt(1 - height * height);
        const Point way{width * std::cos(turn), height, width * std::sin(turn)};
        sides[i] = {
            way,
            &*std::ranges::max_element(points, {}, [&](const Point& point) { return along(way, point); }),
            INFINITY};
    }
    std::vector<Point> chosen;
    while (chosen.size() < most) {
        const Side worst = *std::ranges::max_element(sides, {}, &Side::lack);
        if (worst.lack <= 0) break;
        chosen.push_back(*worst.furthest);
        for (Side& side : sides)
            side.lack = std::min(side.lack, along(side.way, *side.furthest) - along(side.way, chosen.back()));
    }
    return chosen;
}

struct TileCollider {
    const mordant_carving* carving;
    std::uint32_t tile;
    Point centre;
    Owned<mordant_collider> handle{nullptr, mordant_collider_destroy};
    mordant_mesh mesh = sized<mordant_mesh>();

    /// The handle stays null when there is no memory.
    void make() {
        mordant_collider* made = nullptr;
        mordant_carving_collider(carving, tile, &made, &mesh, nullptr);
        handle.reset(made);
    }

    Value to_value() const {
        require(handle != nullptr, "there is no memory for a collider");
        std::vector<Point> faces;
        faces.reserve(mesh.index_count);
        for (const std::uint32_t index :
             std::span{static_cast<const std::uint32_t*>(mesh.indices), mesh.index_count})
            faces.push_back(static_cast<const Point*>(mesh.positions.data)[index]);
        return std::vector<Value>{tile, centre, std::span<const Point>{faces}};
    }
};

}  // namespace

void TileWatch::note(std::span<const std::uint32_t> tiles) {
    if (has_begun_) noted_.insert(tiles.begin(), tiles.end());
}

Value TileWatch::take(const mordant_carving* carving, bool with_colliders) {
    Box changed;
    std::vector<TileCollider> colliders;
    const auto look_at = [&](std::uint32_t number) {
        auto tile = sized<mordant_tile>();
        check(mordant_carving_tile, carving, number, &tile);
        if (tile.index_count == 0 && !known_.contains(number)) return;
        Known now;
        if (tile.index_count != 0)
            now = {hash_of(tile.vertices.positions, std::size_t{3} * tile.vertices.count) ^
                       hash_of(tile.indices, tile.index_count),
                   {point_at(tile.low), point_at(tile.high)}};
        const Known before = std::exchange(known_[number], now);
        if (before.hash == now.hash) return;
        changed.add(before.box);
        changed.add(now.box);
        if (with_colliders)
            colliders.push_back({carving, number, centre_of((now.box.is_empty() ? before : now).box)});
    };
    const std::uint32_t all =
        std::exchange(has_begun_, true) ? 0 : mordant_solid_tile_count(mordant_carving_solid(carving));
    for (std::uint32_t number = 0; number < all; ++number) look_at(number);
    std::ranges::for_each(std::exchange(noted_, {}), look_at);

    const auto make = [](void* context, std::uint32_t i) { static_cast<TileCollider*>(context)[i].make(); };
    resources().run(nullptr, static_cast<std::uint32_t>(colliders.size()), make, colliders.data());
    std::vector<Value> tiles;
    tiles.reserve(colliders.size());
    for (const TileCollider& collider : colliders) tiles.push_back(collider.to_value());
    Value result = Value::dictionary({{"tiles", tiles}});
    if (!changed.is_empty()) result.set("box", changed);
    return result;
}

Value rigid_shape(const mordant_carving* carving, const Pose& pose) {
    auto shape = sized<mordant_rigid_shape>();
    mordant_hulls* made = nullptr;
    check(mordant_carving_rigid_shape, carving, pose.get(), &made, &shape);
    const Owned<mordant_hulls> handle{made, mordant_hulls_destroy};
    std::vector<std::vector<Point>> parts(shape.hull_count);
    std::vector<Point> all;
    double radius = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const float* first = nullptr;
        const std::size_t count = mordant_hulls_points(made, i, &first);
        for (std::size_t k = 0; k < count; ++k) {
            const auto [x, y, z] = all.emplace_back(parts[i].emplace_back(point_at(first + 3 * k)));
            radius = std::max<double>(
                radius, std::hypot(x - shape.centre[0], y - shape.centre[1], z - shape.centre[2]));
        }
    }
    // A shard's dents are not worth a hull each. Its one hull is drawn in, or it would jam among the others.
    if (const double cell = mordant_solid_cell(mordant_carving_solid(carving));
        !all.empty() && radius < 8 * cell) {
        const auto share = static_cast<float>(std::min(0.12, 0.6 * cell / radius));
        for (Point& point : all)
            std::ranges::transform(point, shape.centre, point.begin(), [share](float own, float centre) {
                return std::lerp(own, centre, share);
            });
        parts = {all};
    }

    std::vector<Value> hulls;
    for (const std::vector<Point>& part : parts) {
        std::vector<Point> points = thin_hull(part);
        Box box;
        for (const Point& point : points) box.add(point);
        // Godot's own physics takes a shape's origin for the centre of its mass.
        const Point centre = centre_of(box);
        for (Point& point : points) std::ranges::transform(point, centre, point.begin(), std::minus{});
        hulls.emplace_back(std::vector<Value>{centre, std::span<const Point>{points}});
    }
    return Value::dictionary(
        {{"mass", shape.mass}, {"centre", point_at(shape.centre)}, {"radius", radius}, {"hulls", hulls}});
}

}  // namespace extension
