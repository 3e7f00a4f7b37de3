#include "src/tool/formats.hpp"

#include <cfloat>
#include <map>

#include "src/tool/fbx/fbx.hpp"
#include "src/tool/files/text.hpp"
#include "src/tool/gltf/gltf.hpp"
#include "src/tool/read/readers.hpp"
#include "src/tool/scene/colours.hpp"
#include "src/tool/terminal.hpp"
#include "src/tool/write/writers.hpp"

namespace tool {
namespace {

struct Writer {
    std::string (*write)(Scene, Output&, Contents&);
    Encodings encodings;
};

Writer writer_for(const std::filesystem::path& path) {
    static const std::map<std::string, Writer> writers{
        {".obj", {write_obj, srgb_encodings}},   {".ply", {write_ply, srgb_encodings}},
        {".stl", {write_stl, srgb_encodings}},   {".gltf", {gltf::write, gltf_encodings}},
        {".glb", {gltf::write, gltf_encodings}}, {".fbx", {fbx::write, fbx_encodings}}};
    const auto found = writers.find(extension_of(path));
    if (found != writers.end()) return found->second;
    throw std::runtime_error("cannot write " + path.string() +
                             ": name it .obj, .ply, .stl, .gltf, .glb or .fbx");
}

/// Whether rounding to float32 moves its vertices by a visible share of its size, as on a map's grid.
bool is_too_far_out(const Scene& scene) {
    Eigen::AlignedBox3d bounds;
    for (const Part& part : scene.parts) {
        for (std::size_t i = 0; i < part.vertices->size(); ++i)
            bounds.extend(part.vertices->positions().vector(i));
    }
    return !bounds.isEmpty() && bounds.center().norm() * FLT_EPSILON > 1e-3 * bounds.diagonal().norm();
}

Scene read_file(const std::filesystem::path& path, Sources& sources) {
    std::string bytes = sources.read(path);
    if (bytes.empty()) throw std::runtime_error("it is empty");
    if (std::optional<Scene> scene = gltf::read(bytes, path, sources)) return std::move(*scene);
    const std::string extension = extension_of(path);
    if (extension == ".obj") return read_obj(unmarked(std::move(bytes)), path, sources);
    if (extension == ".ply" || bytes.starts_with("ply"))
        return read_ply(unmarked(std::move(bytes)), path, sources);
    if (extension == ".stl" || bytes.starts_with("solid")) return read_stl(bytes, path, sources);
    return read_by_assimp(bytes, path, sources);
}

std::string encode(Scene scene, Output& output, Contents& lost) try {
    const Writer writer = writer_for(output.path());
    recode_colours(scene, writer.encodings);
    return writer.write(std::move(scene), output, lost);
} catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot write " + output.path().string() + ": " + error.what());
}

}  // namespace

Scene read_scene(const std::string& input, Sources& sources) try {
    if (input == "box") return make_wall();
    const ProgressLine line("reading");
    Scene scene = read_file(std::filesystem::absolute(input), sources);
    std::uint64_t faces = 0;
    for (const Part& part : scene.parts) {
        faces += part.face_count();
        // The library checks the triangles, and can say which face.
        const auto is_finite = [](double value) { return std::isfinite(value); };
        if (part.shape != Shape::triangles &&
            !std::ranges::all_of(part.vertices->positions().values, is_finite))
            throw std::runtime_error("a line or a point has a position that is not finite");
    }
    if (faces == 0) throw std::runtime_error("it has no triangles");
    check_face_count(faces);
    if (!scene.original && is_too_far_out(scene))
        scene.left_out.insert("fine detail, so far from the origin");
    return scene;
} catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot read " + input + ": " + error.what());
}

void check_model_destination(const std::filesystem::path& path) {
    writer_for(path);
    check_destination(path);
}

void write_scene(Scene scene, Output& output) {
    Contents lost;
    {
        const ProgressLine line("writing");
        output.commit(encode(std::move(scene), output, lost));
    }
    if (!lost.empty()) say("warning: " + output.path().string() + " is without the model's " + listed(lost));
}

}  // namespace tool
