#include <algorithm>

#include "src/tool/files/text.hpp"
#include "src/tool/read/mtl.hpp"
#include "src/tool/read/obj_file.hpp"
#include "src/tool/read/polygons.hpp"
#include "src/tool/read/readers.hpp"

namespace tool {
namespace {

using Corners = std::span<const ObjFile::Corner>;

/// A statement names one file, or several with spaces between. Failing both, it is the model's namesake.
std::vector<std::filesystem::path> libraries_of(const std::string& statement, std::filesystem::path model,
                                                Sources& sources) {
    if (const auto whole = sources.locate(model.parent_path(), statement)) return {*whole};
    std::vector<std::filesystem::path> paths;
    for (std::string_view rest = statement, word; !(word = take_word(rest)).empty();) {
        if (const auto path = sources.locate(model.parent_path(), std::string(word))) paths.push_back(*path);
    }
    if (paths.empty() && is_file(model.replace_extension(".mtl"))) paths.push_back(model);
    if (paths.empty() && !statement.empty()) sources.find(model.parent_path(), statement);
    return paths;
}

/// The rows that corners name in one of their fields, with `otherwise` for those that name none. Nothing if
/// none names one.
std::optional<Column> rows_of(const Column& all, Corners corners, std::size_t field, double otherwise) {
    const auto has_row = [&](const ObjFile::Corner& corner) {
        return static_cast<std::size_t>(corner[field]) < all.size();
    };
    if (std::ranges::none_of(corners, has_row)) return {};
    Column column{all.width, std::vector(all.width * corners.size(), otherwise)};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (has_row(corners[i]))
            std::ranges::copy(all.row(static_cast<std::size_t>(corners[i][field])), column.row(i).begin());
    }
    return column;
}

Column positions_of(const ObjFile& file, Corners corners) {
    for (const ObjFile::Corner& corner : corners) {
        if (static_cast<std::size_t>(corner[0]) < file.positions.size()) continue;
        throw std::runtime_error("index " + std::to_string(corner[0] + 1) + " is past the " +
                                 std::to_string(file.positions.size()) + " vertices");
    }
    return rows_of(file.positions, corners, 0, 0).value_or(Column{3});
}

void add_part(const ObjFile& file, Part part, Corners corners, Indices indices, Scene& scene) {
    if (indices.empty()) return;
    Vertices vertices{{{Role::position, share(positions_of(file, corners))}}};
    if (auto normals = rows_of(file.normals, corners, 2, 0)) vertices.put(Role::normal, std::move(*normals));
    if (auto uvs = rows_of(file.uvs, corners, 1, 0)) vertices.put(Role::uv, std::move(*uvs));
    if (auto colours = rows_of(file.colours, corners, 0, 1)) vertices.put(Role::colour, std::move(*colours));
    vertices = welded(vertices, indices);
    part.set_geometry(std::move(vertices), std::move(indices));
    scene.parts.push_back(std::move(part));
}

/// All the runs' polygons at once, since starting Assimp takes longer than splitting a small object.
Indices triangles_of(const ObjFile& file, Scene& scene) {
    Column corners{3};
    Indices sizes;
    for (const ObjFile::Run& run : file.runs) {
        const Column own = positions_of(file, run.polygons);
        corners.values.insert(corners.values.end(), own.values.begin(), own.values.end());
        sizes.insert(sizes.end(), run.polygon_sizes.begin(), run.polygon_sizes.end());
    }
    return triangulate(corners, sizes, scene);
}

/// Each object becomes a node, and each material that is used a material.
class Names {
public:
    Names(const ObjFile& file, const std::filesystem::path& path, Sources& sources, Scene& scene)
        : scene_(scene), stem_(as_utf8(path.stem().string())), has_colours_(file.colours.size() > 0) {
        ImageFiles images(scene, sources);
        std::set<std::filesystem::path> seen;
        for (const std::string& statement : file.libraries) {
            for (const std::filesystem::path& library : libraries_of(statement, path, sources)) {
                if (seen.insert(library).second)
                    read_mtl(library, path.parent_path(), sources, images, defined_);
            }
        }
    }

    Part part_for(const ObjFile::Run& run) {
        const std::string& name = run.object.empty() ? run.group : run.object;
        const auto [node, is_new_node] = nodes_.try_emplace(name, scene_.nodes.size());
        if (is_new_node) scene_.nodes.push_back({.name = name.empty() ? stem_ : name});
        const auto [material, is_new_material] =
            materials_.try_emplace(run.material, scene_.materials.size());
        if (is_new_material) scene_.materials.push_back(material_named(run.material));
        Part part{run.group.empty() ? scene_.nodes[node->second].name : run.group, node->second,
                  material->second};
        for (std::string_view rest = run.group, word; !(word = take_word(rest)).empty();)
            part.groups.emplace_back(word);
        return part;
    }

private:
    Material material_named(const std::string& name) const {
        if (defined_.contains(name)) return defined_.at(name);
        Material material = plain_material(name.empty() ? "DefaultMaterial" : name);
        if (has_colours_) material.colour.setOnes();
        material.is_implied = name.empty();
        return material;
    }

    Scene& scene_;
    std::string stem_;
    bool has_colours_;
    std::map<std::string, Material> defined_;
    std::map<std::string, std::size_t> nodes_, materials_;
};

}  // namespace

Scene read_obj(std::string_view text, const std::filesystem::path& path, Sources& sources) {
    ObjFile file = parse_obj(text);
    // Some scanners write colours as bytes.
    const double white =
        std::ranges::any_of(file.colours.values, [](double value) { return value > 2; }) ? 255 : 1;
    for (double& value : file.colours.values) value = std::isnan(value) ? 1 : value / white;
    Scene scene;
    scene.left_out = file.left_out;
    Names names(file, path, sources, scene);
    const Indices triangles = triangles_of(file, scene);
    auto next = triangles.begin();
    std::size_t first = 0;
    for (const ObjFile::Run& run : file.runs) {
        Part part = names.part_for(run);
        Indices own;
        for (; next != triangles.end() && *next < first + run.polygons.size(); ++next)
            own.push_back(static_cast<std::uint32_t>(*next - first));
        first += run.polygons.size();
        add_part(file, part, run.polygons, std::move(own), scene);
        for (const Shape shape : {Shape::lines, Shape::points}) {
            const Corners corners = shape == Shape::lines ? run.lines : run.points;
            part.shape = shape;
            add_part(file, part, corners, ascending(corners.size()), scene);
        }
    }
    return scene;
}

}  // namespace tool
