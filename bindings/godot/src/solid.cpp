#include "solid.hpp"

#include <numeric>

#include "threads.hpp"

namespace extension {
namespace {

std::vector<float> read_offsets(const Surface& surface, const std::vector<Value>& arrays,
                                bool is_normalized) {
    std::vector<float> offsets(9 * surface.vertex_count);
    for (std::size_t slot = vertex; slot <= tangent && slot < arrays.size(); ++slot) {
        const std::span values = arrays[slot].floats();
        const std::vector<float>& base = surface.floats[slot];
        const std::size_t width = surface.width(slot);
        for (std::size_t i = 0; values.size() == base.size() && i < base.size(); ++i) {
            if (i % width < 3)
                offsets[i / width * 9 + 3 * slot + i % width] = values[i] - (is_normalized ? base[i] : 0);
        }
    }
    return offsets;
}

Surface read_surface(const Value& given, bool is_normalized) {
    const std::vector<Value> arrays = given["arrays"].items();
    require(arrays.size() == slot_count && arrays[vertex].floats().size() >= 3, "a surface has no vertices");
    Surface surface;
    const std::size_t count = surface.vertex_count = arrays[vertex].floats().size() / 3;
    constexpr std::array<std::size_t, slot_count> widths{3, 3, 4, 4, 2, 2, 0, 0, 0, 0, 0, 0, 0};
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        const std::span values = arrays[slot].floats();
        const std::size_t width = widths[slot] != 0
                                      ? widths[slot]
                                      : std::min<std::size_t>(values.size() / count, slot == weights ? 8 : 4);
        require(values.empty() || values.size() == width * count, "a surface's arrays differ in length");
        surface.floats[slot].assign(values.begin(), values.end());
    }
    for (const std::int32_t joint : arrays[bones].integers())
        surface.joints.push_back(static_cast<std::uint16_t>(joint));
    require(surface.joints.size() == surface.floats[weights].size(),
            "a surface's bones and weights differ in length");

    const std::span corners = arrays[indices].integers();
    surface.corners.assign(corners.begin(), corners.end());
    if (corners.empty()) {
        surface.corners.resize(count);
        std::iota(surface.corners.begin(), surface.corners.end(), 0U);
    }
    surface.corners.resize(surface.corners.size() / 3 * 3);
    for (const Value& shape : given["blend_shapes"].items())
        surface.offsets.push_back(read_offsets(surface, shape.items(), is_normalized));
    return surface;
}

Mesh read_mesh(const Value& given) {
    Mesh mesh;
    mesh.is_normalized = given["is_normalized"].flag();
    for (const Value& each : given["surfaces"].items()) {
        const Surface& surface = mesh.surfaces.emplace_back(read_surface(each, mesh.is_normalized));
        require(surface.offsets.size() == mesh.surfaces[0].offsets.size(),
                "a mesh's surfaces differ in their blend shapes");
        for (std::size_t i = 0; i < surface.joints.size(); ++i) {
            if (surface.floats[weights][i] == 0) continue;
            mesh.bone_boxes.resize(std::max<std::size_t>(mesh.bone_boxes.size(), surface.joints[i] + 1U));
            mesh.bone_boxes[surface.joints[i]].add(
                point_at(&surface.floats[vertex][i / surface.width(weights) * 3]));
        }
    }
    require(!mesh.surfaces.empty(), "a mesh has no surfaces");
    return mesh;
}

void add_skin(Model& model, const Object& object, const Surface& surface) {
    auto skin = sized<mordant_skin>();
    skin.rigid_joint = object.first_joint;
    if (object.bind_count != 0 && !surface.joints.empty()) {
        std::vector<std::uint16_t>& joints = model.joints.emplace_back(surface.joints);
        for (std::uint16_t& joint : joints)
            joint = static_cast<std::uint16_t>(object.first_joint + (joint < object.bind_count ? joint : 0));
        skin.joints = joints.data();
        skin.weights = surface.floats[weights].data();
        skin.vertex_count = surface.vertex_count;
        skin.influences = surface.width(weights);
        model.row.influences = std::max(model.row.influences, skin.influences > 4 ? 8U : 4U);
    }
    model.skins.push_back(skin);
}

/// Returns the submeshes that are kept.
std::vector<std::uint32_t> add_objects(Model& model, const std::vector<Value>& objects) {
    std::vector<std::uint32_t> kept;
    for (const Value& given : objects) {
        Object& object = model.objects.emplace_back();
        object.mesh = &model.meshes.at(given["mesh"].count());
        object.rest = given["rest"].transform();
        object.first_joint = given["first_joint"].count();
        object.bind_count = given["bind_count"].count();
        const std::vector<Value> matters = given["matter"].items();
        for (const Surface& surface : object.mesh->surfaces) {
            const Value& matter = matters.at(object.submeshes.size());
            const std::uint32_t inside = matter["inside"].count();
            object.submeshes.push_back(static_cast<std::uint32_t>(model.surfaces.size()));
            if (matter["is_kept"].flag()) kept.push_back(object.submeshes.back());
            model.surfaces.push_back(&surface);
            model.owners.push_back(static_cast<std::uint32_t>(model.objects.size() - 1));
            model.matter.push_back({sizeof(mordant_matter), inside, 0, matter["hardness"].number(),
                                    matter["density"].number(), matter["strength"].number()});
            model.has_inside_material.at(inside) = matter["has_inside_material"].flag();
            add_skin(model, object, surface);
        }
    }
    return kept;
}

/// The lowest hundredth of its height.
Box floor_of(const Model& model) {
    Box all;
    for (std::size_t submesh = 0; submesh < model.surfaces.size(); ++submesh) {
        const Surface& surface = *model.surfaces[submesh];
        const Transform& rest = model.objects[model.owners[submesh]].rest;
        for (const std::size_t corner : surface.corners) {
            if (corner >= surface.vertex_count) continue;  // The build refuses it.
            const auto [x, y, z] = point_at(&surface.floats[vertex][3 * corner]);
            all.add(Point{0, rest[1] * x + rest[4] * y + rest[7] * z + rest[10], 0});
        }
    }
    const float top = all.low[1] + std::max((all.high[1] - all.low[1]) / 100, 1e-4F);
    return {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, top, INFINITY}};
}

mordant_channel& add_channel(Model& model, std::uint32_t kind, std::uint32_t place, std::uint32_t width) {
    mordant_channel& channel = model.channels.emplace_back(sized<mordant_channel>());
    channel.kind = kind;
    channel.offset = place * sizeof(float);
    channel.components = width;
    model.row.size = std::max(model.row.size, place + width);
    return channel;
}

mordant_channel& add_direction(Model& model, std::size_t slot) {
    return slot == normal ? add_channel(model, MORDANT_CHANNEL_NORMAL, Row::normal, 3)
                          : add_channel(model, MORDANT_CHANNEL_TANGENT, Row::tangent, 4);
}

/// A custom array may be narrower in one surface than in another. Returns the widest, or 0 if none has it.
std::uint32_t widen_alike(Model& model, std::size_t slot) {
    std::uint32_t widest = 0;
    for (const Surface* surface : model.surfaces) widest = std::max(widest, surface->width(slot));
    for (Mesh& mesh : model.meshes) {
        for (Surface& surface : mesh.surfaces) {
            const std::uint32_t width = surface.width(slot);
            if (width == 0 || width >= widest) continue;
            std::vector<float> wide(widest * surface.vertex_count);
            for (std::size_t i = 0; i < surface.floats[slot].size(); ++i)
                wide[i / width * widest + i % width] = surface.floats[slot][i];
            surface.floats[slot] = std::move(wide);
        }
    }
    return widest;
}

void add_channels(Model& model) {
    Row& row = model.row;
    add_channel(model, MORDANT_CHANNEL_POSITION, Row::position, 3);
    add_channel(model, MORDANT_CHANNEL_RIM_DISTANCE, Row::rim_distance, 1);
    add_channel(model, MORDANT_CHANNEL_DEPTH, Row::depth, 1);
    for (std::size_t slot = normal; slot <= custom3; ++slot) {
        const std::uint32_t width = widen_alike(model, slot);
        if (slot > tangent && width == 0) continue;
        if (slot > tangent) row.places[slot] = row.size;
        for (const Surface* surface : model.surfaces) {
            const std::vector<float>& values = surface->floats[slot];
            model.sources[slot].push_back(
                {values.empty() ? nullptr : values.data(), surface->vertex_count, width * sizeof(float)});
        }
        mordant_channel& channel = slot > tangent ? add_channel(model, MORDANT_CHANNEL_PAINT, row.size, width)
                                                  : add_direction(model, slot);
        channel.by_submesh = model.sources[slot].data();
        channel.submesh_count = model.sources[slot].size();
    }
    if (std::ranges::count(model.has_inside_material, true) != 0) {
        // Wider than any lattice, and as wide in UVs as in metres.
        mordant_channel& channel = add_channel(model, MORDANT_CHANNEL_UV, row.inside_uv = row.size, 2);
        channel.span = 8192 * mordant_solid_cell(model.solid.get());
        channel.rectangle[2] = channel.rectangle[3] = static_cast<float>(channel.span);
    }
    if (row.influences == 0) return;
    row.places[bones] = row.size;
    row.places[weights] = row.size + row.influences / 2;
    mordant_channel& channel = add_channel(model, MORDANT_CHANNEL_SKIN, row.places[weights], row.influences);
    channel.joints_offset = row.places[bones] * sizeof(float);
    channel.skins = model.skins.data();
    channel.skin_count = model.skins.size();
}

}  // namespace

const Class& Solid::description() {
    static const Class own =
        describe<Solid>("MordantSolid", "Meshes that are prepared for carving.",
                        {method("build", &Solid::build, {"meshes", "objects", "cell", "anchors"},
                                "Copies the meshes' arrays, which the objects place. The anchors are an "
                                "[AABB], true for the floor, or null. Returns the cell in use.")});
    return own;
}

std::shared_ptr<const Model> Solid::model_of(const Value& value) {
    std::shared_ptr<const Model> model = static_cast<Solid*>(instance_of(description(), value))->model_;
    require(model != nullptr, "the solid has not been built");
    return model;
}

Value Solid::build(const Value& meshes, const Value& objects, const Value& cell, const Value& anchors) {
    auto model = std::make_shared<Model>();
    for (const Value& mesh : meshes.items()) model->meshes.push_back(read_mesh(mesh));
    const std::vector<std::uint32_t> kept = add_objects(*model, objects.items());
    require(!model->objects.empty(), "there are no objects");

    std::vector<std::uint32_t> corners;
    std::vector<mordant_submesh> submeshes;
    for (const Surface* surface : model->surfaces) {
        require(corners.size() + surface->corners.size() <= 3ULL * MORDANT_MAX_FACES,
                "the meshes have too many faces");
        submeshes.push_back({sizeof(mordant_submesh),
                             static_cast<std::uint32_t>(corners.size()),
                             static_cast<std::uint32_t>(surface->corners.size()),
                             0,
                             {surface->floats[vertex].data(), surface->vertex_count, sizeof(Point)},
                             model->objects[model->owners[submeshes.size()]].rest.data()});
        corners.insert(corners.end(), surface->corners.begin(), surface->corners.end());
    }
    const mordant_mesh mesh{sizeof mesh,       {},
                            corners.data(),    corners.size(),
                            sizeof corners[0], MORDANT_CLOCKWISE,
                            submeshes.data(),  submeshes.size()};
    const Box box = anchors.flag() ? floor_of(*model) : anchors.box();
    const std::array<Point, 2> ends{box.low, box.high};
    auto options = sized<mordant_solid_options>();
    options.cell = cell.number();
    options.kept_submeshes = kept.data();
    options.kept_count = kept.size();
    options.anchor_box = anchors.is_nil() ? nullptr : ends[0].data();
    options.matter = model->matter.data();
    options.matter_count = model->matter.size();
    mordant_solid* solid = nullptr;
    check(mordant_solid_build, &mesh, &options, &resources(), &solid);
    model->solid.reset(solid);
    add_channels(*model);
    model_ = std::move(model);
    return mordant_solid_cell(solid);
}

Pose::Pose(const Model& model, const Value& matrices) {
    for (const Value& matrix : matrices.items()) matrices_.push_back(matrix.transform());
    pose_ = {sizeof pose_, model.skins.data(), model.skins.size(),
             reinterpret_cast<const float*>(matrices_.data()), matrices_.size()};
}

}  // namespace extension
