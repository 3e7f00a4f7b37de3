// Acid strips a wall down to its bars.
#include "jobs.hpp"

namespace matter {
namespace {

/// An atlas, with gravel in its left half and bright steel in its right.
tool::Bitmap make_inside_atlas() {
    tool::Bitmap atlas{256, 128, 3, {}};
    for (int i = 0; i < 256 * 128; ++i) {
        const auto [y, x] = std::div(i, 256);
        const double grain = x >= 128 ? 1.3 : 1 + 0.55 * mordant::noise(0.3 * x, 0.3 * y, 0.5);
        for (const double tone : x >= 128 ? std::array{160, 170, 185} : std::array{158, 146, 132})
            atlas.pixels.push_back(static_cast<std::uint8_t>(std::min(tone * grain, 255.0)));
    }
    return atlas;
}

/// Whether each edge is met as often in one direction as in the other.
bool is_closed(const mordant::Tile& tile) {
    using Point = std::array<float, 3>;
    const auto point = [&](std::size_t corner) {
        const Eigen::Vector3f& at = tile.vertices.positions[tile.indices[corner]];
        return Point{at.x(), at.y(), at.z()};
    };
    std::map<std::pair<Point, Point>, int> edges;
    for (std::size_t i = 0; i < tile.indices.size(); ++i) {
        const std::size_t next = i - i % 3 + (i + 1) % 3;
        ++edges[{point(i), point(next)}];
        --edges[{point(next), point(i)}];
    }
    return std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; });
}

}  // namespace

void strip_to_bars(const Asset& wall, Album& album) {
    const auto bars = static_cast<std::uint32_t>(wall.model.parts().size() - 1);
    std::vector<mordant::Matter> matter(wall.model.parts().size());  // One for each submesh.
    matter[bars] = {.hardness = 200, .density = 4, .inside = 1};
    const mordant::Solid solid = wall.standing({.matter = matter});

    const Eigen::AlignedBox2f gravel(Eigen::Vector2f(0.01F, 0), Eigen::Vector2f(0.49F, 1));
    const double span = 32 * solid.cell();
    const auto in_gravel = mordant::Channel::uv(0, wall.uvs, gravel, span);
    const Eigen::AlignedBox2f steel(Eigen::Vector2f(0.51F, 0), Eigen::Vector2f(0.99F, 1));
    album.set_insides(std::array{Inside{in_gravel, make_inside_atlas()},
                                 Inside{mordant::Channel::uv(0, wall.uvs, steel), make_inside_atlas()}});

    mordant::Carving carving = must(mordant::Carving::create(solid));
    const Eigen::Vector3f size = wall.bounds.sizes();
    const Eigen::Vector3f through(0, 0, size.z());
    for (const float reach : {0.0F, 0.17F, 0.27F, 0.6F}) {
        for (int use = 0; use < 4; ++use) {
            const Eigen::Vector3f aim =
                wall.bounds.center() + Eigen::Vector3f(0.1F * size.x(), 0.1F * size.y(), 0);
            must(carving.carve(mordant::Brush::capsule(aim - through, aim + through,
                                                       reach * size.norm() * 1.5F, 0.3F, 0.3F)));
        }
        must(carving.update({.crumb_volume = HUGE_VAL}));
        album.add(carving);
        album.snap();
    }

    must(carving.carve(mordant::Brush::ball(wall.bounds.center(), 2 * size.norm())));
    must(carving.update({.crumb_volume = HUGE_VAL}));
    const mordant::CarvedMesh left = must(carving.to_mesh());
    check(left.whole().draws.size() == 1 && left.whole().draws[0].submesh == bars,
          "all that is left is the bars, in their own material");
    check(is_closed(left.whole()), "they are closed");
    const mordant::RigidShape shape = must(carving.rigid_shape());
    check(std::abs(shape.mass() / carving.volume() - 4) < 1e-6, "they weigh four times their volume");
}

}  // namespace matter
