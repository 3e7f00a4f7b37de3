// An axe cuts a notch in a trunk, deeper with each stroke, until the tree falls that way.
#include "jobs.hpp"

namespace matter {
namespace {

/// By depth, from 0 to 1 metre: bark, and then wood with rings.
tool::Bitmap make_wood() {
    tool::Bitmap wood{512, 1, 3, {}};
    for (int x = 0; x < wood.width; ++x) {
        const std::array<std::uint8_t, 3> bark{88, 58, 38};
        const std::array<std::uint8_t, 3> light{240, 208, 150};
        const std::array<std::uint8_t, 3> dark{205, 160, 100};
        const auto& ring = x % 48 < 12 ? dark : light;
        std::ranges::copy(x < 36 ? bark : ring, std::back_inserter(wood.pixels));
    }
    return wood;
}

/// The source's face whose corner is lowest.
std::uint32_t lowest_face(const Asset& tree) {
    return tree.model.faces_reaching_down_to(tree.bounds.min().y() + tree.bounds.sizes().y() / 100).at(0);
}

/// It points along -x, and reaches `back` behind its edge.
std::array<mordant::Plane, 3> wedge_at(const Eigen::Vector3f& edge, float back) {
    return {
        {{edge, {-0.55F, 1, 0}}, {edge, {-0.15F, -1, 0}}, {edge + Eigen::Vector3f(back, 0, 0), {1, 0, 0}}}};
}

}  // namespace

void fell_tree(const Asset& tree, double strength, Album& album) {
    const std::array leaves{mordant::Matter{.density = 0.3, .strength = strength}};
    const mordant::Matter wood{.strength = strength, .inside = 1};
    const std::array trunk{mordant::PartChoice{.face = lowest_face(tree), .matter = wood}};
    const mordant::Solid solid =
        tree.standing({.cell = tree.bounds.diagonal().norm() / 100, .choices = trunk, .matter = leaves});
    // Leaves keep their colour, and wood is drawn by its depth.
    album.set_insides(std::array{Inside{mordant::Channel::paint(0, 2, tree.uvs)},
                                 Inside{mordant::Channel::depth(0), make_wood()}});

    mordant::Carving carving = must(mordant::Carving::create(solid));
    Eigen::Vector3f knee = tree.bounds.center();
    knee.y() = tree.bounds.min().y() + 0.1F * tree.bounds.sizes().y();
    const auto bark_from = [&](float side) {
        const Eigen::Vector3f way(-side, 0, 0);
        const std::optional hit = must(carving.raycast({knee - tree.bounds.sizes().x() * way, way}));
        if (!hit) throw std::runtime_error("the model has no trunk in its middle");
        return hit->position;
    };
    const Eigen::Vector3f front = bark_from(1);
    const float width = front.x() - bark_from(-1).x();

    Rubble rubble(tree);
    const double large = solid.volume() / 3;
    float depth = 0;
    for (int stroke = 1; stroke <= 25 && rubble.largest(large) == nullptr; ++stroke) {
        depth = 0.04F * static_cast<float>(stroke) * width;
        const std::array axe = wedge_at(front - Eigen::Vector3f(depth, 0, 0), depth + width / 8);
        must(carving.carve(mordant::Brush::convex(axe)));
        rubble.settle(carving);
        if (stroke != 10) continue;
        album.add(carving);
        album.snap();
    }
    const Rubble::Piece* crown = rubble.largest(large);
    check(crown != nullptr && depth < 0.95F * width,
          fmt::format("it breaks, with the notch {:.0f}% of the way through", 100 * depth / width));

    const Eigen::Vector3f start = crown->body->position();
    set_colliders(carving, rubble.world);
    for (const double lean : {0.5, 9.0}) {
        const auto tilt = [&] { return Eigen::AngleAxisf(crown->body->motion().linear()).angle(); };
        for (int frame = 0; frame < 300 && tilt() < lean; ++frame) rubble.world.step(1.0F / 60);
        album.add(carving);
        rubble.add_to(album);
        album.snap();
    }
    const Eigen::Vector3f stump = front - Eigen::Vector3f(width / 2, 0, 0);
    album.add(carving);
    album.snap(Eigen::AlignedBox3f(stump.array() - 0.6F * width, stump.array() + 0.6F * width));
    const Eigen::Vector3f way = crown->body->position() - start;
    check(way.x() > std::max(std::abs(way.z()), width / 2), "it falls toward the notch");
}

}  // namespace matter
