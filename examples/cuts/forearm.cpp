// A blade goes through a runner's forearm. That falls from where it was, and the rest runs on.
#include "jobs.hpp"
#include "src/tool/scene/clips.hpp"

namespace cuts {
namespace {

/// The bone's node, and the first that hangs on it.
std::array<std::size_t, 2> ends_of(const tool::Scene& scene, const std::string& bone) {
    const auto elbow = static_cast<std::size_t>(std::ranges::find(scene.nodes, bone, &tool::Node::name) -
                                                scene.nodes.begin());
    const auto wrist = static_cast<std::size_t>(
        std::ranges::find(scene.nodes, std::optional(elbow), &tool::Node::parent) - scene.nodes.begin());
    if (wrist == scene.nodes.size())
        throw std::runtime_error("the model has no bone with a child that is named " + bone);
    return {elbow, wrist};
}

/// Whether a ray from a little before a place meets a cap there.
bool has_stump(const mordant::Carving& carving, const Eigen::Vector3f& place, const Eigen::Vector3f& way,
               const mordant::SolidPose& pose) {
    const auto cell = static_cast<float>(carving.solid().cell());
    const std::optional hit = must(carving.raycast({place - cell * way, way}, pose));
    return hit && hit->submesh == carving.solid().inside_submesh() &&
           std::abs(hit->distance - cell) < cell / 2;
}

}  // namespace

void sever_forearm(Asset& runner, const std::string& clip_name, const std::string& bone, Album& album) {
    const tool::Clip& clip = tool::find_clip(runner.scene, clip_name);
    const auto [elbow, wrist] = ends_of(runner.scene, bone);
    const mordant::Solid solid = must(mordant::Solid::build(runner.model.view()));
    mordant::Carving body = must(mordant::Carving::create(solid));
    mordant::Carving peer = must(mordant::Carving::create(solid));
    World world(runner.bounds.min().y());
    const Eigen::Vector3f velocity(0, 0, 0.5F * runner.bounds.sizes().y());
    const auto stride = [&](float seconds) {
        return Eigen::Isometry3f(Eigen::Translation3f(seconds * velocity));
    };

    constexpr float moment = 0.1F;
    const mordant::SolidPose pose = runner.play(clip, moment);
    album.add(body, stride(0), pose);
    album.snap();
    const Eigen::Vector3f along = runner.place_of(wrist) - runner.place_of(elbow);
    const mordant::Blade blade{
        .point = runner.place_of(elbow) + 0.4F * along, .normal = along, .radius = 0.6F * along.norm()};

    const mordant::Buffer<std::byte> edit = must(body.slice(blade, pose));
    const mordant::Update update = must(body.update({.pose = pose}));
    must(peer.apply(edit));  // It needs no pose.

    must(peer.update());
    check(!update.debris().empty() && peer.hash() == body.hash(),
          fmt::format("a limb is severed, and {} bytes tell a peer", edit.size()));
    const mordant::Debris& limb = *std::ranges::max_element(update.debris(), {}, &mordant::Debris::mass);
    check((limb.centre() - blade.point).dot(along) > 0 && limb.volume() < solid.volume() / 4,
          "it is what lay beyond the blade");
    check(has_stump(body, blade.point, -along.normalized(), pose) &&
              has_stump(must(limb.carving()), blade.point, along.normalized(), pose),
          "both sides have a closed stump");

    const Eigen::Vector3f aside(std::copysign(velocity.z(), limb.centre().x()), velocity.z(), 0);
    const std::unique_ptr falling = world.drop(limb, aside + velocity);
    float now = 0;
    for (const float seconds : {0.2F, 0.45F, 1.4F}) {
        wait(world, seconds - std::exchange(now, seconds));
        album.add(limb.whole(), falling->motion());
        album.add(body, stride(seconds), runner.play(clip, moment + seconds));
        album.snap();
    }
    check(
        falling->position().y() - runner.bounds.min().y() < (limb.centre().y() - runner.bounds.min().y()) / 2,
        "it falls to the ground");
    const mordant::SolidPose later = runner.play(clip, moment + 0.3);
    const Eigen::Vector3f moved = runner.place_of(wrist) - runner.place_of(elbow);
    check(!moved.isApprox(along, 0.01F) &&
              has_stump(body, runner.place_of(elbow) + 0.4F * moved, -moved.normalized(), later),
          "the stump runs on");
}

}  // namespace cuts
