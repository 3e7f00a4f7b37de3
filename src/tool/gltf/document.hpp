// A glTF file as its JSON and its buffers.
#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/tool/files/sources.hpp"

namespace tool::gltf {

/// Its objects are vectors: adding a key copies the other members, and moves them in memory.
using Json = nlohmann::ordered_json;

std::runtime_error malformed(const Json::exception& error);

/// A member, or an empty object, which serves as an empty array too.
const Json& member(const Json& object, std::string_view key);
const Json& extension(const Json& object, std::string_view name);

/// Removes an extension, and the object that held it if that is left empty.
void erase_extension(Json& object, std::string_view name);

/// Fails unless `value` is a whole number, and not negative.
std::size_t number(const Json& value);
std::size_t number_or(const Json& object, std::string_view key, std::size_t otherwise);

/// The numbers of an array that must be as long as `otherwise`, if it is there.
std::vector<double> numbers(const Json& object, std::string_view key, std::vector<double> otherwise);

struct Document {
    /// An empty one.
    Document();

    /// The array's element, or an error that names it.
    const Json& element(std::string_view array, const Json& index) const;
    std::size_t index_in(std::string_view array, const Json& index) const;

    /// Appends to a top-level array, and returns the element's index.
    std::size_t append(const std::string& array, Json element);

    /// The bytes that an object with `buffer`, `byteOffset` and `byteLength` names.
    std::string_view bytes_of(const Json& view) const;

    /// Takes the bytes as a buffer of their own, and returns a view of them that is not yet in the document.
    Json view_of(std::string bytes);

    void declare(const std::string& extension_name);
    void undeclare(const std::string& extension_name);

    Json root;
    std::vector<std::string> buffers;  ///< Those that `root` lists, and then the new ones.
    std::filesystem::path folder;
};

/// Nothing if the file is not glTF 2.
std::optional<Document> load(std::string_view bytes, const std::filesystem::path& path, Sources& sources);

/// Whether a URI names a file, and is not data or a web address.
bool names_file(const std::string& uri);

/// The bytes of a data URI or a file. Nothing if the file is missing, or for a web address, which the tool
/// never fetches.
std::optional<std::string> fetch(const std::string& uri, const std::filesystem::path& folder,
                                 Sources& sources);

/// Visits each URI that names a file, in extensions too, but not in extras.
void for_each_file(Document& document, const std::function<void(std::string&)>& visit);

/// Moves the bytes that views name into one buffer, and returns it. It is listed without a URI.
std::string pack(Document& document);

std::string as_glb(std::string text, std::string buffer);

}  // namespace tool::gltf
