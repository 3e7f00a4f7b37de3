#include "src/tool/gltf/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "src/tool/files/text.hpp"

namespace tool::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie");

constexpr std::uint32_t json_chunk = 0x4E4F534A;
constexpr std::uint32_t binary_chunk = 0x004E4942;

std::string_view front_of(std::string_view bytes, std::size_t size) {
    if (bytes.size() < size) throw std::runtime_error("it is cut short");
    return bytes.substr(0, size);
}

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, front_of(bytes, offset + 4).substr(offset).data(), sizeof word);
    return word;
}

struct Chunks {
    std::string_view text, binary;
};

Chunks chunks_of(std::string_view glb) {
    Chunks chunks;
    glb = front_of(glb, std::max(word_at(glb, 8), 12U)).substr(12);
    while (glb.size() >= 8) {
        const std::uint32_t kind = word_at(glb, 4);
        const std::string_view chunk = front_of(glb.substr(8), word_at(glb, 0));
        if (kind == json_chunk && chunks.text.empty()) chunks.text = chunk.substr(0, chunk.find('\0'));
        if (kind == binary_chunk && chunks.binary.empty()) chunks.binary = chunk;
        glb.remove_prefix(8 + chunk.size());
    }
    return chunks;
}

/// The JSON library copies and prints by recursion.
void check_depth(std::string_view text) {
    constexpr int deepest = 256;
    int depth = 0;
    bool is_quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\\') {
            ++i;
        } else if (text[i] == '"') {
            is_quoted = !is_quoted;
        } else if (!is_quoted && (text[i] == '}' || text[i] == ']')) {
            --depth;
        } else if (!is_quoted && (text[i] == '{' || text[i] == '[') && ++depth > deepest) {
            throw std::runtime_error(fmt::format("its JSON is nested past the limit of {} levels", deepest));
        }
    }
    if (depth > 0) throw std::runtime_error("it is cut short");
}

/// So that references to its members last.
void make_room(Json& root) {
    root.get_ref<Json::object_t&>().reserve(root.size() + 32);
}

bool is_fallback(const Json& buffer) {
    return std::ranges::any_of(member(buffer, "extensions"),
                               [](const Json& settings) { return member(settings, "fallback") == true; });
}

std::string load_buffer(const Json& buffer, const Document& document, Sources& sources) {
    const std::string uri = buffer.at("uri");
    std::optional<std::string> bytes = fetch(uri, document.folder, sources);
    if (!bytes) throw std::runtime_error("its buffer " + uri + " is missing");
    if (bytes->size() < number(buffer.at("byteLength")))
        throw std::runtime_error("its buffer " + (names_file(uri) ? uri + " " : "") + "is cut short");
    return std::move(*bytes);
}

}  // namespace

std::runtime_error malformed(const Json::exception& error) {
    const std::string reason = error.what();
    return std::runtime_error("it is not well-formed glTF:" + reason.substr(reason.find(']') + 1, 200));
}

const Json& member(const Json& object, std::string_view key) {
    static const Json none = Json::object();
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

const Json& extension(const Json& object, std::string_view name) {
    return member(member(object, "extensions"), name);
}

void erase_extension(Json& object, std::string_view name) {
    object["extensions"].erase(std::string(name));
    if (object["extensions"].empty()) object.erase("extensions");
}

std::size_t number(const Json& value) {
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number >= 0 && number < 0x1p48 && number == std::floor(number))
        return static_cast<std::size_t>(number);
    throw std::runtime_error(value.dump(-1, ' ', true).substr(0, 40) +
                             " stands where a count or an index must");
}

std::size_t number_or(const Json& object, std::string_view key, std::size_t otherwise) {
    return object.contains(key) ? number(member(object, key)) : otherwise;
}

std::vector<double> numbers(const Json& object, std::string_view key, std::vector<double> otherwise) {
    if (!object.contains(key)) return otherwise;
    const Json& array = member(object, key);
    if (array.is_array() && array.size() == otherwise.size()) return array.get<std::vector<double>>();
    throw std::runtime_error(fmt::format("\"{}\" must be {} numbers", key, otherwise.size()));
}

Document::Document() : root(Json::object()) {
    make_room(root);
}

std::size_t Document::index_in(std::string_view array, const Json& index) const {
    const Json& all = member(root, array);
    if (all.is_array() && number(index) < all.size()) return number(index);
    throw std::runtime_error(fmt::format("it refers to {}[{}], which does not exist", array, number(index)));
}

const Json& Document::element(std::string_view array, const Json& index) const {
    return member(root, array)[index_in(array, index)];
}

std::size_t Document::append(const std::string& array, Json element) {
    root[array].push_back(std::move(element));
    return root[array].size() - 1;
}

std::string_view Document::bytes_of(const Json& view) const {
    const std::size_t buffer = number(view.at("buffer"));
    const std::size_t offset = number_or(view, "byteOffset", 0);
    const std::size_t length = number(view.at("byteLength"));
    if (buffer < buffers.size() && offset + length <= buffers[buffer].size())
        return std::string_view(buffers[buffer]).substr(offset, length);
    throw std::runtime_error(fmt::format("a view reaches past the end of buffers[{}]", buffer));
}

Json Document::view_of(std::string bytes) {
    buffers.push_back(std::move(bytes));
    return {{"buffer", buffers.size() - 1}, {"byteOffset", 0}, {"byteLength", buffers.back().size()}};
}

void Document::declare(const std::string& extension_name) {
    const Json& used = member(root, "extensionsUsed");
    if (std::ranges::count(used, Json(extension_name)) == 0) append("extensionsUsed", extension_name);
}

void Document::undeclare(const std::string& extension_name) {
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        if (root.contains(list)) std::erase(root[list].get_ref<Json::array_t&>(), Json(extension_name));
    }
}

std::optional<Document> load(std::string_view bytes, const std::filesystem::path& path, Sources& sources) {
    const bool is_glb = bytes.starts_with("glTF");
    const std::string suffix = extension_of(path);
    if (!is_glb && suffix == ".glb" && !trimmed(bytes).starts_with('{'))
        throw std::runtime_error(bytes.size() < 4 ? "it is cut short"
                                                  : "it does not start as binary glTF does");
    if (is_glb ? word_at(bytes, 4) == 1 : suffix != ".gltf" && suffix != ".glb") return {};
    const Chunks chunks = is_glb ? chunks_of(bytes) : Chunks{bytes, {}};
    const std::string text = as_utf8(unmarked(std::string(chunks.text)));
    check_depth(text);

    Document document;
    document.root = Json::parse(text);
    const Json& version = member(member(document.root, "asset"), "version");
    if (version == 1 || (version.is_string() && version.get<std::string>().starts_with('1'))) return {};
    if (version != 2 && !(version.is_string() && version.get<std::string>().starts_with('2')))
        throw std::runtime_error("it does not say that it is glTF 2");
    make_room(document.root);
    document.folder = std::filesystem::absolute(path).parent_path();
    for (const Json& buffer : member(document.root, "buffers")) {
        if (!buffer.contains("uri")) {
            document.buffers.emplace_back(document.buffers.empty() ? chunks.binary : "");
        } else if (is_fallback(buffer)) {
            document.buffers.emplace_back();
        } else {
            document.buffers.push_back(load_buffer(buffer, document, sources));
        }
    }
    return document;
}

bool names_file(const std::string& uri) {
    return !uri.starts_with("data:") && (uri.find("://") == std::string::npos || uri.starts_with("file:"));
}

std::optional<std::string> fetch(const std::string& uri, const std::filesystem::path& folder,
                                 Sources& sources) {
    if (uri.starts_with("data:")) return from_base64(uri.substr(uri.find(',') + 1));
    if (!names_file(uri)) return {};
    // Some writers leave a percent sign in a name as it is.
    const std::string name =
        sources.locate(folder, unescaped(uri)) || !sources.locate(folder, uri) ? unescaped(uri) : uri;
    const auto path = sources.find(folder, name.starts_with("file://") ? name.substr(7) : name);
    return path ? std::optional(sources.read(*path)) : std::nullopt;
}

void for_each_file(Document& document, const std::function<void(std::string&)>& visit) {
    for (std::vector pending{&document.root}; !pending.empty();) {
        Json& value = *pending.back();
        pending.pop_back();
        for (const char* key : {"uri", "schemaUri"}) {
            if (member(value, key).is_string() && names_file(value[key]))
                visit(value[key].get_ref<std::string&>());
        }
        const Json* extras = &member(value, "extras");
        for (Json& child : value) {
            if (child.is_structured() && &child != extras) pending.push_back(&child);
        }
    }
}

std::string pack(Document& document) {
    struct Span {
        std::size_t buffer, first, last;
        Json* view;
    };
    std::vector<Span> spans;
    for (Json& view : document.root["bufferViews"]) {
        const std::size_t first = number_or(view, "byteOffset", 0);
        spans.push_back({number(view["buffer"]), first, first + document.bytes_of(view).size(), &view});
    }
    std::ranges::sort(spans, {}, [](const Span& span) { return std::pair{span.buffer, span.first}; });

    // Views that overlap go on sharing their bytes, and each keeps its alignment, which extensions may need
    // to be 8.
    std::string packed;
    Span run{document.buffers.size(), 0, 0, nullptr};
    for (const Span& span : spans) {
        if (span.buffer != run.buffer || span.first > run.last) {
            packed.append((span.first - packed.size()) % 8, '\0');
            run = {span.buffer, span.first, span.first, nullptr};
        }
        const std::size_t offset = packed.size() - (run.last - span.first);
        if (span.last > run.last) packed.append(document.buffers[run.buffer], run.last, span.last - run.last);
        run.last = std::max(run.last, span.last);
        (*span.view)["buffer"] = 0;
        if (offset != 0 || span.view->contains("byteOffset")) (*span.view)["byteOffset"] = offset;
    }

    Json& buffers = document.root["buffers"];
    Json first = buffers.empty() || is_fallback(buffers[0]) ? Json::object() : buffers[0];
    first.erase("uri");
    first["byteLength"] = packed.size();
    buffers = packed.empty() ? Json::array() : Json::array({std::move(first)});
    document.buffers.clear();
    return packed;
}

std::string as_glb(std::string text, std::string buffer) {
    text.append((4 - text.size()) % 8, ' ');  // So that the buffer starts at a multiple of 8.
    buffer.append(-buffer.size() % 4, '\0');
    const std::size_t size = 20 + text.size() + (buffer.empty() ? 0 : 8 + buffer.size());
    if (size > UINT32_MAX) throw std::runtime_error("a .glb is limited to 4 GB; name it .gltf");
    std::string glb = "glTF";
    glb.reserve(size);
    const auto put = [&](std::size_t word) {
        glb.append(std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(word)).data(), 4);
    };
    for (const std::size_t word : {std::size_t{2}, size, text.size(), std::size_t{json_chunk}}) put(word);
    glb += text;
    if (buffer.empty()) return glb;
    put(buffer.size());
    put(binary_chunk);
    glb += buffer;
    return glb;
}

}  // namespace tool::gltf
