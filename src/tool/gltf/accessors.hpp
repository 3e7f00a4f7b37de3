// Between glTF's accessors and columns.
#pragma once

#include <map>
#include <string>

#include "src/tool/gltf/document.hpp"
#include "src/tool/scene/vertices.hpp"

namespace tool::gltf {

/// An empty column of an accessor's type. A matrix's padding counts as numbers.
Column column_like(const Json& accessor);

inline bool is_index(double value, std::size_t count) {
    return value >= 0 && value < static_cast<double>(count);
}

/// Decodes each accessor once, however many primitives share it.
class AccessorReader {
public:
    explicit AccessorReader(const Document& document) : document_(document) {}

    /// Fails unless it is `width` wide, if that is given.
    SharedColumn read(const Json& index, std::size_t width = 0);

private:
    const Document& document_;
    std::map<std::string, SharedColumn> known_;
};

enum class Use : std::uint8_t { vertices, indices, other };

/// Appends an accessor and returns its index. It takes what the column does not say from `like`: a name,
/// extras, a matrix type, and whether to give bounds or to be sparse.
std::size_t add_accessor(Document& document, const Column& column, Use use, Json like = Json::object());

/// For `like`, where glTF demands bounds.
inline Json with_bounds(Json like = Json::object()) {
    like["min"] = nullptr;
    return like;
}

/// In the type of `like`, or 16 bits, or a wider one if they need it.
std::size_t add_indices(Document& document, const Indices& indices, Json like);

/// How a primitive names an attribute.
std::string name_of(const Attribute& attribute);

/// The attribute of that name, whose column is yet to be set.
Attribute attribute_named(const std::string& name);

}  // namespace tool::gltf
