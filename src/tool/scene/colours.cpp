#include "src/tool/scene/colours.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tool {
namespace {

double to_linear(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

double to_srgb(double value) {
    return value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

Vertices with_recoded_colours(Vertices vertices, Encoding from, Encoding to) {
    for (Attribute& attribute : vertices.attributes) {
        if (attribute.role != Role::colour || attribute.morph) continue;
        // As floats, since linear bytes would merge the dark shades.
        Column colours{attribute.column->width, attribute.column->values};
        for (std::size_t i = 0; i < colours.size(); ++i)
            std::ranges::copy(recoded(colours.vector(i).cast<float>(), from, to), colours.row(i).begin());
        attribute.column = share(std::move(colours));
    }
    return vertices;
}

}  // namespace

Eigen::Vector3f recoded(const Eigen::Vector3f& colour, Encoding from, Encoding to) {
    if (from == to) return colour;
    const double strength = std::max({1.0F, colour.x(), colour.y(), colour.z()});
    Eigen::Vector3f result = colour;
    for (float& value : result)
        value =
            static_cast<float>(strength * (to == Encoding::linear ? to_linear : to_srgb)(value / strength));
    return result;
}

void recode_colours(Scene& scene, Encodings to) {
    const Encodings from = std::exchange(scene.encodings, to);
    const auto recode = [&](Eigen::Vector3f& colour) {
        colour = recoded(colour, from.materials, to.materials);
    };
    for (Material& material : scene.materials) {
        recode(material.colour);
        recode(material.emissive);
        if (!material.phong) continue;
        recode(material.phong->ambient);
        recode(material.phong->specular);
    }
    if (from.vertices == to.vertices) return;
    // Instances go on sharing their vertices.
    std::map<std::shared_ptr<const Vertices>, std::shared_ptr<const Vertices>> done;
    for (Part& part : scene.parts) {
        if (part.vertices->find(Role::colour) == nullptr) continue;
        std::shared_ptr<const Vertices>& result = done[part.vertices];
        if (!result)
            result = std::make_shared<const Vertices>(
                with_recoded_colours(*part.vertices, from.vertices, to.vertices));
        part.vertices = result;
    }
}

}  // namespace tool
