// Plays as a player would: it sees what its sprays hit and where its walker is, and edits nothing by other
// means.
#include <fmt/format.h>

#include "drivers.hpp"

namespace acid {
namespace {

constexpr float frame_seconds = 1.0F / 60;

class Autopilot {
public:
    Autopilot(ogre_adapter::Stage& stage, Game& game, std::filesystem::path folder)
        : stage_(stage), game_(game), folder_(std::move(folder)) {}

    void run() {
        std::filesystem::create_directories(folder_);
        fmt::print("whole: {} parts, {} tiles, volume {:.3f}\n", game_.wall().solid().parts().size(),
                   game_.wall().solid().tile_count(), game_.wall().volume());
        play({});
        shoot("whole");
        walk_to({0, 0, -1.6F}, "before the cut");
        walk_to({-3.5F, 0, 2}, "aside");
        bore_hole();
        // A thread may be left between two aims, so it goes round again with care.
        if (!cut_doorway(0.08F)) cut_doorway(0.01F);
        watch_it_fall();
        walk_to({0, 0, 2}, "at the doorway");
        walk_to({0, 0, 0}, "in the doorway");
        shoot("walking");
        walk_to({0, 0, -1.6F}, "through the doorway");
        heal();
        walk_to({0, 0, 2}, "after the healing");
        play({.loads = true});
        fmt::print("loaded: volume {:.3f}, hash {:016x}\n", game_.wall().volume(), game_.wall().hash());
        shoot("loaded");
    }

private:
    Outcome play(const Input& input) { return game_.play(input, frame_seconds); }

    void shoot(const std::string& name) {
        stage_.render(0).save((folder_ / fmt::format("{:02}_{}.png", pictures_++, name)).string());
    }

    Outcome spray_at(const Eigen::Vector3f& target) {
        const Eigen::Vector3f from{1, 1.9F, 9};
        const bool is_first = game_.wall().draws_source();
        const Outcome outcome = play({.spray = mordant::Ray{from, target - from}});
        if (!outcome.splash || is_first) return outcome;  // The first lists every tile.
        ++splashes_;
        changed_ += outcome.changed_tiles;
        uploaded_ += outcome.uploaded_tiles;
        return outcome;
    }

    void walk_to(Eigen::Vector3f goal, const char* when) {
        for (int frame = 0; frame < 150; ++frame) {
            goal.y() = game_.walker().y();
            const Eigen::Vector3f way = goal - game_.walker();
            if (way.norm() < 0.1F) break;
            play({.walk = 3 * way.normalized()});
        }
        fmt::print("walker {}: z {:.2f}\n", when, game_.walker().z());
    }

    void bore_hole() {
        fmt::print("hole: splashes land at z");
        for (int frame = 0; frame < 60; ++frame) {
            const Outcome outcome = spray_at({3.9F, 3.4F, 0});
            if (frame == 4) shoot("dent");
            if (!outcome.splash) break;
            fmt::print(" {:.2f}", outcome.splash->position.z());
        }
        fmt::print("\n");
        shoot("hole");
    }

    /// It moves on along the outline, by `stride`, whenever its aim goes through. Returns whether the door
    /// fell.
    bool cut_doorway(float stride) {
        const std::array<Eigen::Vector3f, 6> outline{{{-1.4F, 0.12F, 0},
                                                      {-1.4F, 3.1F, 0},
                                                      {0, 3.9F, 0},
                                                      {1.4F, 3.1F, 0},
                                                      {1.4F, 0.12F, 0},
                                                      {-1.4F, 0.12F, 0}}};
        for (std::size_t side = 0; side + 1 < outline.size(); ++side) {
            const Eigen::Vector3f along = outline[side + 1] - outline[side];
            const int steps = static_cast<int>(along.norm() / stride);
            for (int step = 0, frame = 0; step <= steps && frame < 1000; ++frame) {
                const double before = game_.wall().volume();
                const Outcome outcome =
                    spray_at(outline[side] + along * (static_cast<float>(step) / static_cast<float>(steps)));
                if (outcome.chunks != 0) {
                    fmt::print("doorway: chunks {}, of volume {:.3f}; the wall lost {:.3f}\n", outcome.chunks,
                               game_.chunks().back().volume, before - game_.wall().volume());
                    return true;
                }
                if (!outcome.splash) ++step;
            }
            if (side % 2 == 1 && pictures_ < 5) shoot("cutting");
        }
        return false;
    }

    void watch_it_fall() {
        play({.saves = true});
        fmt::print("spray: {} splashes changed {:.1f} tiles each, and uploaded {:.1f}\n", splashes_,
                   static_cast<double>(changed_) / splashes_, static_cast<double>(uploaded_) / splashes_);
        fmt::print("saved: {} bytes, volume {:.3f}, hash {:016x}\n", game_.saved_bytes(),
                   game_.wall().volume(), game_.wall().hash());
        for (int frame = 1; frame <= 150; ++frame) {
            play({});
            if (frame == 30 || frame == 150) shoot(frame == 30 ? "falling" : "fallen");
        }
        for (const Game::Chunk& chunk : game_.chunks()) {
            fmt::print("chunk: at height {:.2f}, with speed {:.2f}\n",
                       chunk.body->rigid.getCenterOfMassPosition().y(),
                       chunk.body->rigid.getLinearVelocity().length());
        }
    }

    /// Down from the top, and then all that is left of the glow.
    void heal() {
        std::size_t chunks = 0;
        for (int frame = 0; frame < 90; ++frame) {
            chunks += play({.heal = mordant::Brush{.from = {1, 7, 0},
                                                   .radius = 2 + static_cast<float>(frame) / 12,
                                                   .strength = 0.3F}})
                          .chunks;
            if (frame == 45) shoot("healing");
        }
        chunks += play({.heal = mordant::Brush{.radius = 20}}).chunks;
        fmt::print("healed: volume {:.3f}, chunks {}\n", game_.wall().volume(), chunks);
        shoot("healed");
    }

    ogre_adapter::Stage& stage_;
    Game& game_;
    std::filesystem::path folder_;
    int pictures_ = 0;
    int splashes_ = 0;
    std::size_t changed_ = 0;
    std::size_t uploaded_ = 0;
};

}  // namespace

void play_by_itself(ogre_adapter::Stage& stage, Game& game, const std::filesystem::path& folder) {
    Autopilot(stage, game, folder).run();
}

}  // namespace acid
