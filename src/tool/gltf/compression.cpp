#include "src/tool/gltf/compression.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "src/tool/gltf/accessors.hpp"

namespace tool::gltf {
namespace {

/// The library asserts what this checks first. Returns whether the data was sound.
bool decode_meshopt(const Json& settings, std::string_view packed, std::string& plain) {
    const std::size_t count = number(settings.at("count"));
    const std::size_t stride = number(settings.at("byteStride"));
    const std::string mode = settings.at("mode");
    const std::string filter = settings.value("filter", "NONE");
    // None of its codecs shrinks anything a thousandfold.
    if (stride == 0 || stride > 256 || count * stride > 1024 * packed.size()) return false;
    plain.resize(count * stride);
    const auto* bytes = reinterpret_cast<const unsigned char*>(packed.data());
    if (mode != "ATTRIBUTES") {
        if (stride != 2 && stride != 4) return false;
        if (mode == "INDICES")
            return meshopt_decodeIndexSequence(plain.data(), count, stride, bytes, packed.size()) == 0;
        return mode == "TRIANGLES" && count % 3 == 0 &&
               meshopt_decodeIndexBuffer(plain.data(), count, stride, bytes, packed.size()) == 0;
    }
    if (stride % 4 != 0 || meshopt_decodeVertexBuffer(plain.data(), count, stride, bytes, packed.size()) != 0)
        return false;
    if (filter == "OCTAHEDRAL" && stride <= 8) {
        meshopt_decodeFilterOct(plain.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(plain.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(plain.data(), count, stride);
    } else {
        return filter == "NONE";
    }
    return true;
}

void expand_view(Document& document, Json& view, const std::string& name) {
    const Json& settings = extension(view, name);
    std::string plain;
    if (!decode_meshopt(settings, document.bytes_of(settings), plain))
        throw std::runtime_error("its " + name +
                                 " data is damaged, or newer than the installed meshoptimizer");
    erase_extension(view, name);
    view.update(document.view_of(std::move(plain)));
}

Column draco_column(const draco::Mesh& mesh, const draco::PointAttribute* attribute, const Json& accessor) {
    Column column = column_like(accessor);
    if (attribute == nullptr || attribute->num_components() != column.width)
        throw std::runtime_error("its Draco data lacks an attribute");
    const bool is_raw = draco::IsDataTypeIntegral(attribute->data_type()) && !attribute->normalized();
    column.values.resize(column.width * mesh.num_points());
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point)
        attribute->ConvertValue(attribute->mapped_index(draco::PointIndex(point)), column.row(point).data());
    for (double& value : column.values) value = column.rounded(is_raw ? value / column.unit() : value);
    return column;
}

void expand_primitive(Document& document, Json& primitive, const std::string& name) {
    const Json settings = extension(primitive, name);
    const std::string_view packed =
        document.bytes_of(document.element("bufferViews", settings.at("bufferView")));
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok() || decoded.value()->num_faces() == 0)
        throw std::runtime_error("its Draco data is damaged: " + decoded.status().error_msg_string());
    const draco::Mesh& mesh = *decoded.value();

    for (const auto& [attribute, id] : settings.at("attributes").items()) {
        Json& index = primitive.at("attributes").at(attribute);
        const Json accessor = document.element("accessors", index);
        const auto* values = mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(number(id)));
        index = add_accessor(document, draco_column(mesh, values, accessor), Use::vertices, accessor);
    }
    Indices indices;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh.face(face)) indices.push_back(point.value());
    }
    const Json like =
        primitive.contains("indices") ? document.element("accessors", primitive["indices"]) : Json::object();
    primitive["indices"] = add_indices(document, indices, like);
    if (primitive.contains("mode")) primitive["mode"] = 4;
    erase_extension(primitive, name);
}

}  // namespace

std::set<std::string> decompress(Document& document) {
    std::set<std::string> undone;
    for (const std::string name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        for (Json& view : document.root["bufferViews"]) {
            if (extension(view, name).empty()) continue;
            expand_view(document, view, name);
            undone.insert("meshopt compression");
        }
        document.undeclare(name);
    }
    for (const Json& view : document.root["bufferViews"]) {
        for (const auto& [name, settings] : member(view, "extensions").items()) {
            if (settings.contains("buffer"))
                throw std::runtime_error("its data is stored by " + name + ", which the tool cannot read");
        }
    }
    const std::string name = "KHR_draco_mesh_compression";
    for (Json& mesh : document.root["meshes"]) {
        for (Json& primitive : mesh.at("primitives")) {
            if (extension(primitive, name).empty()) continue;
            expand_primitive(document, primitive, name);
            undone.insert("Draco compression");
        }
    }
    document.undeclare(name);
    return undone;
}

}  // namespace tool::gltf
