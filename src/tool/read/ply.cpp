// Assimp reads a PLY's values, but believes its header: it hangs, aborts or makes faces up if the file is cut
// short. So this measures the file first, and passes on only whole rows under a plain header. They are always
// binary, since Assimp does not round decimals to the nearest float.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <map>

#include "src/tool/files/text.hpp"
#include "src/tool/read/images.hpp"
#include "src/tool/read/readers.hpp"

namespace tool {
namespace {

struct Property {
    std::string name;
    std::string type;
    std::size_t size = 0;
    std::size_t count_size = 0;  // Of a list's length, or 0.
    std::string count_type;

    bool is_real() const { return type.starts_with('f') || type.starts_with('d'); }
};

struct Element {
    std::string name;
    std::size_t count = 0;
    std::vector<Property> properties{};
};

struct Header {
    std::string format;
    std::vector<std::string> textures;
    std::vector<Element> elements;
};

[[noreturn]] void cut_short(const std::string& where) {
    throw std::runtime_error("it is cut short in its " + where);
}

std::size_t size_of_type(std::string_view type) {
    static const std::map<std::string_view, std::size_t> sizes{
        {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},   {"short", 2},   {"ushort", 2},
        {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},    {"int32", 4},   {"uint32", 4},
        {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}, {"double64", 8}};
    if (!sizes.contains(type))
        throw std::runtime_error("its header has the unknown type \"" + as_utf8(type) + '"');
    return sizes.at(type);
}

std::size_t count_in(std::string_view word) {
    std::uint32_t count = 0;
    if (std::from_chars(word.begin(), word.end(), count).ec == std::errc{}) return count;
    throw std::runtime_error("it has \"" + as_utf8(word.substr(0, 40)) + "\" for a count");
}

Property property_in(std::string_view line, bool is_text) {
    Property property;
    property.type = take_word(line);
    if (property.type == "list") {
        property.count_type = take_word(line);
        property.count_size = size_of_type(property.count_type);
        property.type = take_word(line);
    }
    property.size = size_of_type(property.type);
    property.name = take_word(line);
    if (!is_text || property.count_size == 0) return property;
    // In text, a list's numbers need not fit the types that it declares.
    if (property.is_real()) return {property.name, property.type, property.size, 4, "uint"};
    return {property.name, "int", 4, 4, "uint"};
}

std::string declaration_of(const Element& element, const std::string& name) {
    std::string text = "element " + name + " " + std::to_string(element.count) + "\n";
    for (const Property& property : element.properties) {
        text += property.count_size == 0 ? "property " : "property list " + property.count_type + " ";
        text += property.type + " " + property.name + "\n";
    }
    return text;
}

void append_bytes(std::string& out, std::uint64_t bits, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) out += static_cast<char>(bits >> (8 * i));
}

/// Appends a value of a text file as a little-endian one would have it, and returns it.
std::optional<double> append_as_binary(std::string_view word, const Property& property, std::string& out) {
    const bool is_float = property.is_real() && property.size == 4;
    const std::optional<double> value =
        is_float ? std::optional<double>(decimal_in<float>(word)) : decimal_in<double>(word);
    if (!value || (!property.is_real() && std::isnan(*value))) return {};
    auto bits = std::bit_cast<std::uint64_t>(*value);
    if (is_float) bits = std::bit_cast<std::uint32_t>(static_cast<float>(*value));
    if (!property.is_real()) {
        const double range = std::ldexp(1.0, static_cast<int>(8 * property.size));
        const double lowest = property.type.starts_with('u') ? 0 : -range / 2;
        bits = static_cast<std::uint64_t>(
            static_cast<std::int64_t>(std::clamp(*value, lowest, lowest + range - 1)));
    }
    append_bytes(out, bits, property.size);
    return value;
}

Header take_header(std::string_view& bytes) {
    // A binary body may start with a line feed, so the first line says how the last one ends.
    const bool has_returns = bytes.substr(0, 8).find('\r') != std::string_view::npos;
    if (in_lower_case(std::string(trimmed(take_line(bytes)))) != "ply")
        throw std::runtime_error("it does not start as PLY does");
    const std::size_t end = bytes.find("end_header");
    if (end == std::string_view::npos) cut_short("header");
    std::string_view lines = bytes.substr(0, end);
    bytes.remove_prefix(std::min(bytes.find_first_of("\r\n", end), bytes.size() - 1) + 1);
    if (has_returns && bytes.starts_with('\n')) bytes.remove_prefix(1);

    Header header;
    while (!lines.empty()) {
        std::string_view line = take_line(lines);
        const std::string_view keyword = take_word(line);
        if (keyword == "format") header.format = take_word(line);
        if (keyword == "comment" && take_word(line) == "TextureFile")
            header.textures.emplace_back(trimmed(line));
        if (keyword == "element")
            header.elements.push_back({std::string(take_word(line)), count_in(take_word(line))});
        if (keyword == "property" && !header.elements.empty())
            header.elements.back().properties.push_back(property_in(line, header.format == "ascii"));
    }
    if (header.format != "ascii" && header.format != "binary_little_endian" &&
        header.format != "binary_big_endian")
        throw std::runtime_error("its header names no known format");
    return header;
}

/// Steps over an element's rows. It keeps the corners' own UVs, which Assimp would smear over shared
/// vertices.
class Rows {
public:
    Rows(std::string_view body, const std::string& format)
        : rest_(body), is_text_(format == "ascii"), is_big_endian_(format == "binary_big_endian") {}

    void copy(const Element& element, std::string& out) {
        for (std::size_t row = 0; row < element.count && !element.properties.empty(); ++row) {
            if (is_text_) {
                copy_text(element, row, out);
            } else {
                copy_binary(element, out);
            }
        }
    }

    std::vector<double> corner_uvs;

private:
    static bool has_uvs(const Element& element, const Property& property) {
        return element.name == "face" && property.name == "texcoord";
    }

    void copy_text(const Element& element, std::size_t row, std::string& out) {
        std::string_view line;
        while (line.empty() && !rest_.empty()) line = trimmed(take_line(rest_));
        const auto fail = [&](const std::string& reason) {
            throw std::runtime_error(element.name + " " + std::to_string(row) + " " + reason);
        };
        const auto word = [&] {
            const std::string_view next = take_word(line);
            if (next.empty() && trimmed(rest_).empty()) cut_short(element.name + " list");
            if (next.empty()) fail("has too few values");
            return next;
        };
        for (const Property& property : element.properties) {
            std::size_t count = 1;
            if (property.count_size != 0) {
                // Some writers declare a list for the vertices that they never write.
                count = element.name == "vertex" && line.empty() ? 0 : count_in(word());
                append_bytes(out, count, property.count_size);
            }
            for (; count > 0; --count) {
                const std::string_view digits = word();
                const std::optional<double> value = append_as_binary(digits, property, out);
                if (!value && line.empty() && rest_.empty()) cut_short(element.name + " list");
                if (!value) fail(has_no_number(digits));
                if (has_uvs(element, property)) corner_uvs.push_back(*value);
            }
        }
    }

    void copy_binary(const Element& element, std::string& out) {
        const auto take = [&](std::size_t size) {
            if (rest_.size() < size) cut_short(element.name + " list");
            std::array<char, 8> bytes{};
            out.append(rest_.substr(0, size));
            rest_.copy(bytes.data(), size);
            rest_.remove_prefix(size);
            if (is_big_endian_) std::reverse(bytes.begin(), bytes.begin() + size);
            return std::bit_cast<std::uint64_t>(bytes);
        };
        for (const Property& property : element.properties) {
            for (std::uint64_t left = property.count_size == 0 ? 1 : take(property.count_size); left > 0;
                 --left) {
                const std::uint64_t bits = take(property.size);
                if (!has_uvs(element, property)) continue;
                corner_uvs.push_back(property.size == 8
                                         ? std::bit_cast<double>(bits)
                                         : std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
            }
        }
    }

    std::string_view rest_;
    bool is_text_, is_big_endian_;
};

void note_unread(const Element& element, bool is_read, std::set<std::string>& left_out) {
    static const std::set<std::string> read{"x",     "y",    "z",     "nx", "ny", "nz",        "red",
                                            "green", "blue", "alpha", "r",  "g",  "b",         "u",
                                            "v",     "s",    "t",     "tx", "ty", "texture_u", "texture_v"};
    if (!is_read) left_out.insert('"' + as_utf8(element.name) + "\" elements");
    for (const Property& property : element.properties) {
        if (!is_read || element.name == "material" || property.name.starts_with("vertex_ind") ||
            property.name == "texcoord")
            continue;
        if (element.name != "vertex" || !read.contains(property.name))
            left_out.insert(element.name + " property \"" + as_utf8(property.name) + '"');
    }
}

void use_corner_uvs(std::vector<double> uvs, Scene& scene) {
    const auto part = std::ranges::find(scene.parts, Shape::triangles, &Part::shape);
    if (part == scene.parts.end() || uvs.size() != 2 * part->indices->size()) {
        scene.left_out.insert("UVs at seams");
        return;
    }
    for (std::size_t i = 1; i < uvs.size(); i += 2) uvs[i] = 1 - uvs[i];
    Vertices corners = gathered(*part->vertices, *part->indices);
    corners.put(Role::uv, {2, std::move(uvs)});
    Indices indices = ascending(corners.size());
    corners = welded(corners, indices);
    part->set_geometry(std::move(corners), std::move(indices));
}

}  // namespace

Scene read_ply(std::string_view bytes, const std::filesystem::path& path, Sources& sources) {
    const Header header = take_header(bytes);
    Rows rows(bytes, header.format);
    std::string declarations =
        "ply\nformat " + (header.format == "ascii" ? "binary_little_endian" : header.format) + " 1.0\n";
    std::string body;
    std::set<std::string> seen;
    std::set<std::string> left_out;
    bool has_strips = false;
    for (const Element& element : header.elements) {
        if (element.count == 0) continue;
        // Assimp keeps one triangle of a strip, but all the indices of a face.
        const std::string name = element.name == "tristrips" ? "face" : element.name;
        const bool is_read =
            (name == "vertex" || name == "face" || name == "material") && seen.insert(name).second;
        const std::size_t before = body.size();
        rows.copy(element, body);
        note_unread(element, is_read, left_out);
        if (!is_read || body.size() == before) {
            body.resize(before);
            continue;
        }
        has_strips |= name != element.name;
        declarations += declaration_of(element, name);
    }
    if (!seen.contains("vertex") || !seen.contains("face")) throw std::runtime_error("it has no triangles");

    // Assimp drops a line feed that follows the header, so it gets one that is not the body's.
    declarations += "end_header\r\n";
    Scene scene = read_by_assimp(declarations + body, std::filesystem::path(path).replace_extension(".ply"),
                                 sources, has_strips);
    scene.left_out.merge(left_out);
    if (!rows.corner_uvs.empty()) use_corner_uvs(std::move(rows.corner_uvs), scene);
    if (header.textures.size() > 1) scene.left_out.insert("textures after the first");
    if (!header.textures.empty() && !scene.materials.empty()) {
        scene.materials[0].textures[Slot::colour].image =
            ImageFiles(scene, sources).add(path.parent_path(), header.textures[0]);
        scene.materials[0].is_implied = false;
    }
    return scene;
}

}  // namespace tool
