// A bent arm is shot, and burns away from the wound. Any number of enemies could share its solid.
#include <iostream>
#include <mordant/mordant.hpp>
#include <vector>

namespace {

struct Vertex {
    Eigen::Vector3f position;
    std::array<std::uint16_t, 4> joints;
    std::array<float, 4> weights;
};

/// Along x, with an elbow in the middle.
struct Arm {
    mordant::BoxMesh mesh;
    std::vector<std::uint16_t> joints{};
    std::vector<float> weights{};

    explicit Arm(mordant::BoxMesh box) : mesh(std::move(box)) {
        for (const Eigen::Vector3f& position : mesh.positions) {
            const float forearm = std::clamp(position.x() + 0.5F, 0.0F, 1.0F);
            joints.insert(joints.end(), {0, 1, 0, 0});
            weights.insert(weights.end(), {1 - forearm, forearm, 0, 0});
        }
    }
};

/// As a game would, for each frame. Returns how many embers flew.
mordant::Result<std::size_t> burn(mordant::Carving& enemy, double progress, const Arm& arm,
                                  const mordant::SolidPose& pose) {
    if (auto ok = enemy.set_progress(progress); !ok) return tl::unexpected{ok.error()};
    auto update = enemy.update({.max_embers = 32});
    if (!update) return tl::unexpected{update.error()};

    const std::array channels{
        mordant::Channel::position(offsetof(Vertex, position)),
        mordant::Channel::skin(offsetof(Vertex, joints), offsetof(Vertex, weights), pose.skins)};
    for (const std::uint32_t tile : update->tiles()) {
        const mordant::CarvedVertices vertices = enemy.tile(tile).vertices;
        std::vector<Vertex> gpu(vertices.size());
        if (auto ok = vertices.write(channels, std::as_writable_bytes(std::span{gpu}), sizeof(Vertex)); !ok)
            return tl::unexpected{ok.error()};
    }

    const mordant::CarvedVertices embers = update->embers().points;
    std::array<Eigen::Vector3f, 32> places;  // Where each starts, in the pose.
    std::array<Eigen::Vector2f, 32> uvs;     // Where its colour is, in the texture.
    const std::array uv{mordant::Channel::blend(0, 2, arm.mesh.uvs)};
    auto written = embers.write_posed(pose, places).and_then([&] {
        return embers.write(uv, std::as_writable_bytes(std::span{uvs}), sizeof uvs[0]);
    });

    return written.map([&] { return embers.size(); });
}

}  // namespace

int main() {
    auto box = mordant::make_box({6, 1, 1}, {12, 1, 1});
    if (!box) return 1;
    const Arm arm(std::move(*box));
    auto solid = mordant::Solid::build(arm.mesh.view());
    if (!solid) return 1;
    auto enemy = mordant::Carving::create(*solid);
    if (!enemy) return 1;
    const std::array matrices{mordant::Transform::Identity(),
                              mordant::Transform(Eigen::AngleAxisf(1.5708F, Eigen::Vector3f::UnitZ()))};
    const mordant::Ray shot{.from = {0, 2.5F, 9}, .direction = {0, 0, -1}};

    const std::array skins{mordant::SkinWeights{arm.joints, arm.weights}};
    const mordant::SolidPose pose{skins, matrices};
    const auto hit = enemy->raycast(shot, pose).value_or(std::nullopt);  // Its position is at rest.
    if (!hit) return 1;
    const std::array wound{mordant::Source::point(hit->position)};
    enemy =
        mordant::Carving::create(*solid, {.noise_scale = 2, .sources = wound}, {.through_material = true});
    if (!enemy) return 1;

    std::cout << "wounded " << hit->position.x() << " along the arm\n";
    for (int frame = 1; frame <= 4; ++frame) {
        const auto embers = burn(*enemy, frame / 4.0, arm, pose);
        if (!embers) return 1;
        std::cout << *embers << " embers, and the hand is "
                  << (enemy->contains({2.7F, 0, 0}) ? "there" : "gone") << ", the shoulder "
                  << (enemy->contains({-2.7F, 0, 0}) ? "there" : "gone") << '\n';
    }
    return 0;
}
