#include "album.hpp"

#include "src/tool/effects/strain.hpp"
#include "src/tool/preview/animation.hpp"
#include "src/tool/preview/renderer.hpp"
#include "src/tool/terminal.hpp"

namespace studio {
namespace {

using tool::must;

template <class Row>
tool::SharedColumn column_of(const std::vector<Row>& rows) {
    tool::Column column{Row::SizeAtCompileTime};
    for (const Row& row : rows) column.values.insert(column.values.end(), row.begin(), row.end());
    return share(std::move(column));
}

/// With no normals, it is shaded flat.
tool::Part plain_part(const mordant::BoxMesh& box, std::size_t material, const auto& place) {
    std::vector<Eigen::Vector3f> positions;
    for (const Eigen::Vector3f& position : box.positions) positions.emplace_back(place(position));
    tool::Part part{.name = {}, .material = material};
    part.set_geometry({{{tool::Role::position, column_of(positions)}}},
                      {box.indices.begin(), box.indices.end()});
    return part;
}

}  // namespace

Album::Album(const Asset& asset) : asset_(asset) {
    stage_.nodes.emplace_back();
    stage_.images = asset.scene.images;
    stage_.materials = asset.scene.materials;
    for (const Eigen::Vector3f& colour :
         {Eigen::Vector3f(0.85F, 0.36F, 0.2F), {0.2F, 0.55F, 0.95F}, {0.22F, 0.27F, 0.25F}, {1, 1, 1}})
        stage_.materials.push_back({.colour = colour});
}

void Album::set_insides(std::span<const Inside> insides) {
    for (const auto& [uvs, texture] : insides) {
        insides_.emplace_back(uvs, texture ? std::optional{stage_.materials.size()} : std::nullopt);
        if (!texture) continue;
        stage_.materials.push_back({.textures = {{tool::Slot::colour,
                                                  {.image = stage_.images.size(),
                                                   .wrap = {tool::Wrap::clamp, tool::Wrap::clamp}}}}});
        stage_.images.emplace_back().bytes = tool::encode_png(*texture);
    }
}

/// Caps in their parts' own materials get that of the first, as befits a model with one atlas.
std::size_t Album::material_of(const mordant::Tile& tile, const mordant::DrawRange& draw) const {
    const std::span sources = asset_.model.parts();
    const std::size_t own =
        asset_.scene.parts[sources[tile.vertices.origins[tile.indices[draw.first_index]].submesh]].material;
    if (draw.submesh < sources.size()) return own;
    return insides_.empty() ? material_of(inside)
                            : insides_.at(draw.submesh - sources.size()).second.value_or(own);
}

void Album::add(const mordant::Tile& tile, const Eigen::Isometry3f& motion, const mordant::SolidPose& pose) {
    std::vector<Eigen::Vector3f> positions(tile.vertices.size());
    std::vector normals = positions;
    std::vector<Eigen::Vector2f> uvs(positions.size());
    must(tile.vertices.write_posed(pose, positions));
    must(tile.vertices.write(std::array{mordant::Channel::normal(0, asset_.normals)},
                             std::as_writable_bytes(std::span{normals}), sizeof normals[0]));
    for (Eigen::Vector3f& position : positions) position = motion * position;
    for (Eigen::Vector3f& normal : normals) normal = motion.linear() * normal;
    const tool::Vertices all{{{tool::Role::position, column_of(positions)}}};
    for (const mordant::DrawRange& draw : tile.draws) {
        const std::span own = tile.indices.subspan(draw.first_index, draw.index_count);
        tool::Indices indices(own.begin(), own.end());
        tool::Vertices vertices = all;
        const std::size_t first_inside = asset_.model.parts().size();
        const mordant::Channel channel = draw.submesh < first_inside || insides_.empty()
                                             ? mordant::Channel::paint(0, 2, asset_.uvs)
                                             : insides_.at(draw.submesh - first_inside).first;
        must(tile.vertices.write(std::array{channel}, std::as_writable_bytes(std::span{uvs}), sizeof uvs[0]));
        vertices.put(tool::Role::uv, *column_of(uvs));
        // A game's shader would skin the normals.
        vertices.put(tool::Role::normal,
                     pose.skins.empty() ? *column_of(normals) : tool::sound_normals(all, indices));
        tool::Part part{.name = {}, .material = material_of(tile, draw)};
        vertices = compacted(vertices, indices);
        part.set_geometry(std::move(vertices), std::move(indices));
        parts_.push_back(std::move(part));
    }
}

void Album::add(const mordant::Carving& carving, const Eigen::Isometry3f& motion,
                const mordant::SolidPose& pose) {
    add(must(carving.to_mesh()).whole(), motion, pose);
}

void Album::add_strain(const mordant::Carving& carving) {
    const std::vector others = std::exchange(parts_, {});
    add(carving);
    tool::Scene scene = stage_;
    scene.parts = std::exchange(parts_, others);
    tool::show_strain(scene, carving);
    for (const tool::Part& part : scene.parts) parts_.emplace_back(part).material = material_of(strain);
}

void Album::add_ball(const Eigen::Vector3f& centre, float radius) {
    parts_.push_back(plain_part(
        must(mordant::make_box({1, 1, 1}, 8)), material_of(ball),
        [&](const Eigen::Vector3f& at) -> Eigen::Vector3f { return centre + radius * at.normalized(); }));
}

std::string Album::to_png() const {
    constexpr int size = 400;
    tool::Scene scene = stage_;
    for (const auto& [parts, close] : pictures_)
        scene.parts.insert(scene.parts.end(), parts.begin(), parts.end());

    const Eigen::Affine3d camera = tool::camera_for(Eigen::Affine3d::Identity());
    const Eigen::AlignedBox3f all = tool::bounds_of(scene, Eigen::Affine3d::Identity()).cast<float>();
    const Eigen::Vector3f under(all.center().x(), asset_.bounds.min().y() - 0.005F, all.center().z());
    const tool::Part ground = plain_part(
        must(mordant::make_box({1.1F * all.sizes().x(), 0.01F, 1.1F * all.sizes().z()}, 1)),
        material_of(floor), [&](const Eigen::Vector3f& at) -> Eigen::Vector3f { return under + at; });
    scene.parts.push_back(ground);
    const tool::Framing whole(camera, tool::bounds_of(scene, camera));
    const Eigen::Affine3d higher = Eigen::AngleAxisd(0.45, Eigen::Vector3d::UnitX()) * camera;
    tool::Frames frames;
    for (const auto& [parts, close] : pictures_) {
        scene.parts = parts;
        scene.parts.push_back(ground);
        frames.push_back(
            tool::Renderer(
                scene, close ? tool::Framing(higher, close->cast<double>().transformed(higher)) : whole, size)
                .draw(scene, 0));
    }
    return tool::encode_png_strip(frames, size);
}

}  // namespace studio
