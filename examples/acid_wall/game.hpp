// A wall that acid eats, and what falls from it.
#pragma once

#include <list>
#include <optional>

#include "physics.hpp"
#include "picture.hpp"

namespace acid {

/// What the player does in one frame.
struct Input {
    std::optional<mordant::Ray> spray{};
    std::optional<mordant::Brush> heal{};
    Eigen::Vector3f walk = Eigen::Vector3f::Zero();  ///< A velocity.
    bool saves = false;
    bool loads = false;
};

/// What came of it.
struct Outcome {
    std::optional<mordant::SolidHit> splash;
    std::size_t changed_tiles = 0;
    std::size_t uploaded_tiles = 0;
    std::size_t chunks = 0;
};

class Game {
public:
    struct Chunk {
        std::unique_ptr<Body> body;
        std::unique_ptr<Drawn> drawn;
        double volume;
        float age = 0;
    };

    explicit Game(const ogre_adapter::Stage& stage);

    Outcome play(const Input& input, float dt);

    const mordant::Carving& wall() const { return wall_; }
    const std::list<Chunk>& chunks() const { return chunks_; }
    Eigen::Vector3f walker() const { return physics_.walker(); }
    std::size_t saved_bytes() const { return saved_.size(); }

private:
    std::optional<mordant::SolidHit> spray(const mordant::Ray& ray);
    void refresh(Outcome& outcome);
    void drop(const mordant::Debris& piece);
    void collide_with_all_tiles();

    Ogre::SceneManager& scene_;
    Modules modules_;
    mordant::Carving wall_;
    mordant::Buffer<std::byte> saved_;
    Physics physics_;
    Scenery scenery_;
    Drawn drawn_;
    std::list<Chunk> chunks_;
    Eigen::Vector3f push_ = Eigen::Vector3f::Zero();  // Of the last spray.
};

}  // namespace acid
