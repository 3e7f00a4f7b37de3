#include "src/tool/preview/flotsam.hpp"

#include <map>
#include <numbers>

#include "src/tool/effects/carry.hpp"

namespace tool {
namespace {

/// In seconds.
constexpr double ember_life = 0.9;
constexpr double debris_life = 2;

std::size_t colour_uv_set(const Material& material) {
    return material.colour_texture().value_or(Texture{}).mapping.uv_set;
}

void copy_rows(const Column* from, const Indices& rows, Column& to) {
    for (std::size_t i = 0; from != nullptr && i < rows.size(); ++i)
        std::ranges::copy(from->row(i).first(to.width), to.row(rows[i]).begin());
}

}  // namespace

Flotsam::Flotsam(const Scene& scene, const Model& model, const Insides& insides)
    : scene_(scene), model_(model), rest_(scene), insides_(insides) {
    const Eigen::Vector3d sides = bounds_of(scene, Eigen::Affine3d::Identity()).sizes();
    size_ = sides.norm();
    outward_ = sides.x() < sides.z() ? Eigen::Vector3d::UnitX() : Eigen::Vector3d::UnitZ();
}

/// From about -1 to 1, and the same in every run.
Eigen::Vector3d Flotsam::scatter() {
    const double at = std::numbers::phi * ++draws_;
    return 2 * Eigen::Vector3d(mordant::noise(at, 0.5, 0.5), mordant::noise(0.5, at, 7.5),
                               mordant::noise(3.5, 0.5, at));
}

Vertices Flotsam::frozen(const mordant::CarvedVertices& carved, const Pose& now) const {
    const std::size_t first_cap = carved.size() - carved.cap_normals.size();
    std::map<std::pair<std::uint32_t, bool>, Indices> groups;
    for (std::uint32_t i = 0; i < carved.size(); ++i)
        groups[{carved.origins[i].submesh, i >= first_cap}].push_back(i);

    Column positions{3, std::vector<double>(3 * carved.size())};
    Column normals = positions;
    Column colours{3, std::vector<double>(3 * carved.size(), 1)};
    Column uvs{2, std::vector<double>(2 * carved.size())};
    for (const auto& [key, rows] : groups) {
        const auto [submesh, are_caps] = key;
        std::vector<CarvedVertex> own;
        for (const std::uint32_t i : rows)
            own.push_back({carved.origins[i], carved.positions[i],
                           are_caps ? carved.cap_normals[i - first_cap] : Eigen::Vector3f::Zero()});
        Part part = scene_.parts[model_.parts()[submesh]];
        part.set_geometry(carried_alone(scene_, rest_, model_, submesh, std::move(own), are_caps), {});
        const Placed placed = now.placed(part, Eigen::Affine3d::Identity());
        copy_rows(&placed.positions, rows, positions);
        copy_rows(placed.normals ? &*placed.normals : nullptr, rows, normals);
        copy_rows(part.vertices->find(Role::uv, colour_uv_set(scene_.materials[part.material])), rows, uvs);
        if (!are_caps) copy_rows(part.vertices->find(Role::colour), rows, colours);
    }
    return {{{Role::position, share(std::move(positions))},
             {Role::normal, share(std::move(normals))},
             {Role::uv, share(std::move(uvs))},
             {Role::colour, share(std::move(colours))}}};
}

Part Flotsam::part_of(std::size_t material, const Vertices& vertices, Indices indices) const {
    Part part{.name = {}, .material = material};
    Vertices own = compacted(vertices, indices);
    if (material < scene_.materials.size())
        std::ranges::find(own.attributes, Role::uv, &Attribute::role)->set =
            colour_uv_set(scene_.materials[material]);
    part.set_geometry(std::move(own), std::move(indices));
    return part;
}

void Flotsam::add_debris(const mordant::Debris& piece, const mordant::Solid& solid, const Pose& now,
                         double time) {
    const mordant::Tile& whole = piece.whole();
    Vertices vertices = frozen(whole.vertices, now);
    Column rims;
    for (const float distance : whole.vertices.rim_distances)
        rims.values.push_back(rims.size() + whole.vertices.cap_normals.size() < whole.vertices.size()
                                  ? distance / solid.cell()
                                  : mordant::rim_band);
    vertices.put(Role::rim, std::move(rims));
    // The normals of a part that was inside out may face either way, so it is shaded flat.
    if (std::ranges::any_of(solid.parts(), &mordant::SolidPart::is_inside_out))
        vertices.put(Role::normal, {3, std::vector<double>(3 * vertices.size())});

    Eigen::AlignedBox3d bounds;
    for (std::size_t i = 0; i < vertices.size(); ++i) bounds.extend(vertices.positions().vector(i));
    const double agility = 1 - bounds.diagonal().norm() / size_ / 2;
    Body body{{},
              bounds.center(),
              size_ * (0.3 * outward_ + 0.06 * scatter()),
              agility * (1.5 * Eigen::Vector3d::UnitY().cross(outward_) + 1.5 * agility * scatter()),
              time,
              false};
    for (const mordant::DrawRange& draw : whole.draws) {
        const std::span indices = whole.indices.subspan(draw.first_index, draw.index_count);
        if (draw.submesh < model_.parts().size())
            body.parts.push_back(
                part_of(material_of(draw.submesh), vertices, {indices.begin(), indices.end()}));
    }
    for (const CapGroup& caps : insides_.sort(whole)) {
        Vertices painted = vertices;
        for (const Attribute& paint : caps.paint) {
            if (paint.set == (paint.role == Role::uv ? colour_uv_set(scene_.materials[caps.material]) : 0))
                painted.put(paint.role, *paint.column);
        }
        body.parts.push_back(part_of(caps.material, painted, caps.corners));
    }
    bodies_.push_back(std::move(body));
}

/// Each is a tetrahedron that shows one point of its texture.
void Flotsam::add_embers(const mordant::Embers& embers, const Pose& now, double time) {
    const Vertices all = frozen(embers.points, now);
    for (std::uint32_t i = 0; i < all.size(); ++i) {
        Vertices vertices = gathered(all, Indices(4, i));
        const Eigen::Vector3d centre = all.positions().vector(i);
        Column corners{3, {1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1}};
        for (std::size_t k = 0; k < corners.values.size(); ++k)
            corners.values[k] = centre[static_cast<Eigen::Index>(k % 3)] + corners.values[k] * size_ / 230;
        vertices.put(Role::position, std::move(corners));
        vertices.put(Role::normal, {3, std::vector<double>(12)});
        const Eigen::Vector3d drift = 0.08 * all.find(Role::normal)->vector(i) + 0.05 * scatter() +
                                      0.12 * scene_.axes.row(1).transpose();
        bodies_.push_back({{part_of(material_of(embers.points.origins[i].submesh), vertices,
                                    {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2})},
                           centre,
                           size_ * drift,
                           6 * scatter(),
                           time,
                           true});
    }
}

void Flotsam::add(const mordant::Update& update, const mordant::Solid& solid, const Pose& now, double time) {
    for (const mordant::Debris& piece : update.debris()) {
        if (!piece.is_crumb()) add_debris(piece, solid, now, time);
    }
    add_embers(update.embers(), now, time);
}

void Flotsam::show(Scene& scene, double time) {
    std::erase_if(bodies_, [&](const Body& body) {
        return time - body.birth >= (body.is_ember ? ember_life : debris_life);
    });
    for (const Body& body : bodies_) {
        const double age = time - body.birth;
        Eigen::Vector3d place = body.centre + age * body.velocity;
        if (!body.is_ember) place.y() -= 0.7 * size_ * age * age;
        const Eigen::Affine3d motion = Eigen::Translation3d(place) *
                                       Eigen::AngleAxisd(age * body.spin.norm(), body.spin.normalized()) *
                                       Eigen::Scaling(body.is_ember ? std::sqrt(1 - age / ember_life) : 1) *
                                       Eigen::Translation3d(-body.centre);
        for (Part part : body.parts) {
            part.node = scene.nodes.size();
            scene.parts.push_back(std::move(part));
        }
        scene.nodes.push_back({.transform = mordant::Transform(motion.cast<float>())});
    }
}

}  // namespace tool
