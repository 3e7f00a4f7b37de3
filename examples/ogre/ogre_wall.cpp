// A door that crumbles and knits back, a crate that erodes through a finer stand-in, and a ward that opens as
// the camera nears.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <filesystem>
#include <numbers>

#include "must.hpp"
#include "ogre_engine.hpp"
#include "stage.hpp"

namespace {

using namespace ogre_adapter;

/// Chips that fly off, fall and lie for a moment.
class Debris {
public:
    explicit Debris(const Stage& stage) : set_(stage.scene->createBillboardSet(600)) {
        const Ogre::MaterialPtr unlit =
            Ogre::MaterialManager::getSingleton().create("chip", Ogre::RGN_DEFAULT);
        unlit->setLightingEnabled(false);
        set_->setMaterial(unlit);
        set_->setDefaultDimensions(0.09F, 0.09F);
        set_->setBounds(Ogre::AxisAlignedBox::BOX_INFINITE, 100);
        stage.scene->getRootSceneNode()->attachObject(set_);
    }

    void shed(const mordant::GoneFace& face) {
        chips_.push_back(
            {set_->createBillboard(Ogre::Vector3(face.world_centroid.data()),
                                   Ogre::ColourValue(0.95F, 0.6F, 0.25F)),
             Ogre::Vector3(face.world_normal.data()) * (1 + static_cast<float>(face.number % 7) / 3)});
    }

    void update(float dt) {
        std::erase_if(chips_, [&](Chip& chip) {
            chip.velocity.y -= 9.8F * dt;
            if (chip.billboard->mPosition.y > 0.1F) chip.billboard->mPosition += chip.velocity * dt;
            const bool is_over = chip.velocity.y < -14;
            if (is_over) set_->removeBillboard(chip.billboard);
            return is_over;
        });
    }

private:
    struct Chip {
        Ogre::Billboard* billboard;
        Ogre::Vector3 velocity;
    };

    Ogre::BillboardSet* set_;
    std::vector<Chip> chips_;
};

class Wall {
public:
    explicit Wall(const Stage& stage)
        : eye_(stage.eye),
          debris_(stage),
          engine_(*stage.scene),
          kit_({.engine = &engine_, .frame_loop = &frame_loop_}) {
        const Ogre::ColourValue stone{0.55F, 0.53F, 0.5F};
        stage.add_box("ground", {40, 0.2F, 30}, 1, {0, -0.1F, 0}, Ogre::ColourValue(0.3F, 0.38F, 0.25F));
        stage.add_box("lintel", {13, 1, 1}, 1, {0, 5.5F, 0}, stone);
        for (const int x : {-5, 0, 5}) {
            stage.add_box(fmt::format("pier{}", x), {x == 0 ? 1.0F : 3.0F, 5, 1}, 1,
                          {static_cast<float>(x), 2.5F, 0}, stone);
        }

        Ogre::Entity* door = stage.add_box("door", {3, 5, 0.3F}, {24, 40, 2}, {-2, 2.5F, 0},
                                           Ogre::ColourValue(0.6F, 0.35F, 0.15F));
        loop(must(kit_.bind(part_of(door), {.seed = 7, .noise_scale = 1.3, .bias = {0, 0.5F, 0}},
                            {.on_face_gone = [this](const mordant::GoneFace& face) { debris_.shed(face); },
                             .max_faces_per_step = 6})),
             false);

        Ogre::Entity* crate = stage.add_box("crate", {1.8F, 1.8F, 1.8F}, 1, {-5, 0.9F, 2.5F},
                                            Ogre::ColourValue(0.8F, 0.7F, 0.3F));
        crate->getParentSceneNode()->yaw(Ogre::Degree(25));
        loop(must(kit_.bind_box(part_of(crate), {.seed = 2, .noise_scale = 1.5}, 12)), false);

        Ogre::Entity* ward =
            stage.add_box("ward", {3, 5, 0.05F}, {30, 50, 1}, {2, 2.5F, 0}, Ogre::ColourValue(0.6F, 0.3F, 1));
        ward_ = must(kit_.bind(part_of(ward), {.seed = 3, .noise_scale = 1.1}));
    }

    void update(float dt) {
        time_ += dt;
        const float distance = 14.5F + 3 * std::cos(time_ * std::numbers::pi_v<float> / 3);
        eye_->setPosition(1, 3.5F, distance);
        eye_->lookAt({-0.5F, 2.4F, 0}, Ogre::Node::TS_WORLD);
        if ((distance < 13.5F) != is_near_) {
            is_near_ = !is_near_;
            must(kit_.play(ward_, 1.2,
                           {.reverse = !is_near_, .from_current = true, .easing = mordant::Easing::in_out}));
        }
        debris_.update(dt);
    }

private:
    /// Erodes, knits and starts again.
    void loop(mordant::SurfaceId surface, bool reverse) {
        must(kit_.play(surface, 3, {.reverse = reverse, .on_done = [=, this] { loop(surface, !reverse); }}));
    }

    Ogre::SceneNode* eye_;
    Debris debris_;
    OgreEngine engine_;
    OgreFrameLoop frame_loop_;
    mordant::Kit kit_;
    mordant::SurfaceId ward_;
    float time_ = 0;
    bool is_near_ = false;
};

void save_frames(Stage& stage, Wall& wall, const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    for (int frame = 0; frame <= 192; ++frame) {
        const float dt = frame == 0 ? 0 : 1.0F / 32;
        wall.update(dt);
        Ogre::Image image = stage.render(dt);
        if (frame % 16 == 0) image.save((folder / fmt::format("frame_{:02}.png", frame / 16)).string());
    }
}

}  // namespace

int main(int argc, char** argv) try {
    CLI::App app{"Mordant's kit in an OGRE scene."};
    std::optional<std::string> frames;
    app.add_option("--frames", frames,
                   "Play six seconds, save a PNG every half second in this folder, and exit");
    CLI11_PARSE(app, argc, argv);

    Stage stage(800, 450, Ogre::ColourValue(0.55F, 0.7F, 0.85F));
    try {
        Wall wall(stage);
        frames ? save_frames(stage, wall, *frames) : stage.run([&](float dt) { wall.update(dt); });
    } catch (const Ogre::Exception& error) {
        throw std::runtime_error(error.getDescription());
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "ogre_wall: " << error.what() << '\n';
    return 1;
}
