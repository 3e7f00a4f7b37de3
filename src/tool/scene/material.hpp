#pragma once

#include <Eigen/Geometry>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace tool {

/// A file of pixels.
struct Image {
    std::string name;   ///< As the model spells it.
    std::string bytes;  ///< Empty if it was not found.
};

/// How a colour's numbers stand for light.
enum class Encoding : std::uint8_t { srgb, linear };

/// A file's own, for the colours of its materials and of its vertices. Colour textures are always sRGB.
struct Encodings {
    Encoding materials = Encoding::srgb;
    Encoding vertices = Encoding::srgb;
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// Where a vertex lies on an image: its UV is scaled, turned anticlockwise, and then offset.
struct Mapping {
    std::size_t uv_set = 0;
    Eigen::Vector2d offset = Eigen::Vector2d::Zero();
    Eigen::Vector2d scale = Eigen::Vector2d::Ones();
    double rotation = 0;

    bool operator==(const Mapping& other) const = default;

    Eigen::Affine2d transform() const {
        return Eigen::Translation2d(offset) * Eigen::Rotation2Dd(-rotation) * Eigen::Scaling(scale);
    }

    /// The same mapping for UVs that start at the bottom left, or back again. It must not be turned.
    Mapping flipped() const { return {uv_set, {offset.x(), 1 - scale.y() - offset.y()}, scale}; }
};

struct Texture {
    std::size_t image = 0;
    Mapping mapping{};
    std::array<Wrap, 2> wrap{};
    bool is_pixelated = false;
    double strength = 1;
};

enum class Slot : std::uint8_t {
    colour,
    normal,
    emissive,
    occlusion,
    metal_and_roughness,
    metallic,
    roughness,
    ambient,
    specular,
    shininess,
    opacity,
    bump,
    displacement,
    reflection,
    sheen
};

inline std::string textures_of(Slot slot) {
    constexpr std::array names{"colour",   "normal",    "emissive",     "occlusion",  "metallic-roughness",
                               "metallic", "roughness", "ambient",      "specular",   "shininess",
                               "opacity",  "bump",      "displacement", "reflection", "sheen"};
    return std::string(names.at(static_cast<std::size_t>(slot))) + " textures";
}

/// The older way to describe a surface, which OBJ and FBX use.
struct Phong {
    Eigen::Vector3f ambient = Eigen::Vector3f::Zero();
    Eigen::Vector3f specular = Eigen::Vector3f::Zero();
    float shininess = 0;
    float reflectivity = 0;  ///< Blender keeps its metalness here.
};

/// What is optional is there if the file gave it.
struct Material {
    std::string name{};
    Eigen::Vector3f colour = Eigen::Vector3f::Ones();
    Eigen::Vector3f emissive = Eigen::Vector3f::Zero();  ///< May pass 1.
    float opacity = 1;
    std::optional<float> metallic{};
    std::optional<float> roughness{};
    std::optional<Phong> phong{};
    std::map<Slot, Texture> textures{};
    bool uses_texture_alpha = false;
    bool is_double_sided = false;
    bool is_implied = false;  ///< The file has none here, and this is its format's usual look.

    /// Statements of its file that the tool does not understand, for a file of the same format.
    std::string foreign_text{};

    std::optional<Texture> colour_texture() const {
        const auto found = textures.find(Slot::colour);
        return found == textures.end() ? std::nullopt : std::optional(found->second);
    }

    /// Each is the given one, or the nearest to the other description.
    float as_roughness() const {
        return roughness.value_or(phong ? std::sqrt(std::sqrt(2 / (std::max(phong->shininess, 0.0F) + 2)))
                                        : 1.0F);
    }
    Phong as_phong() const {
        if (phong || !roughness) return phong.value_or(Phong{});
        const float shininess = 2 / std::pow(std::max(*roughness, 0.2F), 4.0F) - 2;
        return {.specular = Eigen::Vector3f::Constant((1 - *roughness) / 2),
                .shininess = std::min(shininess, 1000.0F)};
    }
};

}  // namespace tool
