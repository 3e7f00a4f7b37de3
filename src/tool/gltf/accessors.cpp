#include "src/tool/gltf/accessors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <mordant/mesh.hpp>

namespace tool::gltf {
namespace {

// In the order of Scalar and of Role.
constexpr std::array<std::size_t, 6> component_types{5120, 5121, 5122, 5123, 5125, 5126};
constexpr std::array<std::string_view, 7> role_names{"POSITION", "NORMAL",  "TANGENT", "TEXCOORD_",
                                                     "COLOR_",   "JOINTS_", "WEIGHTS_"};
constexpr std::array<std::string_view, 4> vector_types{"SCALAR", "VEC2", "VEC3", "VEC4"};

template <class Visit>
auto with_type(Scalar scalar, const Visit& visit) {
    switch (scalar) {
        case Scalar::int8:
            return visit(std::int8_t{});
        case Scalar::uint8:
            return visit(std::uint8_t{});
        case Scalar::int16:
            return visit(std::int16_t{});
        case Scalar::uint16:
            return visit(std::uint16_t{});
        case Scalar::uint32:
            return visit(std::uint32_t{});
        default:
            return visit(float{});
    }
}

std::size_t size_of(Scalar scalar) {
    return with_type(scalar, [](auto value) { return sizeof value; });
}

std::size_t padded(std::size_t size) {
    return (size + 3) / 4 * 4;
}

Scalar scalar_of(const Json& object) {
    const std::size_t code = number(object.at("componentType"));
    const auto* found = std::ranges::find(component_types, code);
    if (found == component_types.end()) throw std::runtime_error(fmt::format("{} is no componentType", code));
    return static_cast<Scalar>(found - component_types.begin());
}

/// Fills a column with `count` rows from where an object's `bufferView` and `byteOffset` point.
Column unpack(const Document& document, const Json& place, Column column, std::size_t count) {
    const Json& view = document.element("bufferViews", place.at("bufferView"));
    const std::string_view bytes = document.bytes_of(view);
    const std::size_t offset = number_or(place, "byteOffset", 0);
    const std::size_t size = column.width * size_of(column.scalar);
    const std::size_t given = number_or(view, "byteStride", 0);
    const std::size_t stride = given == 0 ? size : given;
    if (stride < size || stride > 0xFFFF)
        throw std::runtime_error(fmt::format("{} is no byteStride for it", stride));
    if (count > 0 && offset + (count - 1) * stride + size > bytes.size())
        throw std::runtime_error("it reaches past the end of its view");
    column.values.resize(count * column.width);
    const double unit = column.unit();
    with_type(column.scalar, [&](auto stored) {
        for (std::size_t i = 0; i < column.values.size(); ++i) {
            std::memcpy(&stored,
                        &bytes[offset + i / column.width * stride + i % column.width * sizeof stored],
                        sizeof stored);
            column.values[i] = unit == 1 ? stored : std::max(stored / unit, -1.0);
        }
    });
    return column;
}

Column decode(const Document& document, const Json& accessor) {
    const std::size_t count = number(accessor.at("count"));
    if (count > std::size_t{3} * mordant::max_faces)
        throw std::runtime_error(fmt::format("it is past the limit of {} faces", mordant::max_faces));
    Column column = column_like(accessor);
    if (accessor.contains("bufferView")) column = unpack(document, accessor, column, count);
    column.values.resize(count * column.width);
    if (!accessor.contains("sparse")) return column;

    const Json& sparse = accessor["sparse"];
    const std::size_t changed = std::min(number(sparse.at("count")), count);
    const Column places =
        unpack(document, sparse.at("indices"), {.scalar = scalar_of(sparse.at("indices"))}, changed);
    const Column values = unpack(document, sparse.at("values"), column_like(accessor), changed);
    for (std::size_t i = 0; const double place : places.values) {
        if (!is_index(place, count)) throw std::runtime_error("a sparse index is past its end");
        std::ranges::copy(values.row(i++), column.row(static_cast<std::size_t>(place)).begin());
    }
    return column;
}

double stored_value(const Column& column, double value) {
    return column.scalar == Scalar::float32 ? column.rounded(value) : std::round(value * column.unit());
}

std::size_t add_view(Document& document, const Column& column, Use use) {
    const std::size_t size = column.width * size_of(column.scalar);
    const std::size_t stride = use == Use::vertices ? padded(size) : size;
    std::string bytes(stride * column.size(), '\0');
    with_type(column.scalar, [&]<class T>(T stored) {
        for (std::size_t i = 0; i < column.values.size(); ++i) {
            stored = static_cast<T>(stored_value(column, column.values[i]));
            std::memcpy(&bytes[i / column.width * stride + i % column.width * sizeof stored], &stored,
                        sizeof stored);
        }
    });
    Json view = document.view_of(std::move(bytes));
    if (stride != size) view["byteStride"] = stride;
    if (use != Use::other) view["target"] = use == Use::vertices ? 34962 : 34963;
    return document.append("bufferViews", std::move(view));
}

/// Stores only the rows that are not zero, unless most are not.
bool store_sparsely(Document& document, const Column& column, Json& accessor) {
    Column places{.scalar = Scalar::uint32};
    Column values{column.width, {}, column.scalar, column.is_normalized};
    for (std::size_t i = 0; i < column.size(); ++i) {
        if (std::ranges::all_of(column.row(i), [](double value) { return value == 0; })) continue;
        places.values.push_back(static_cast<double>(i));
        values.values.insert(values.values.end(), column.row(i).begin(), column.row(i).end());
    }
    if (2 * places.size() > column.size()) return false;
    if (places.values.empty()) return true;
    accessor["sparse"] = {
        {"count", places.size()},
        {"indices", {{"bufferView", add_view(document, places, Use::other)}, {"componentType", 5125}}},
        {"values", {{"bufferView", add_view(document, values, Use::other)}}}};
    return true;
}

void set_bounds(const Column& column, Json& accessor) {
    accessor["min"] = Json::array();
    accessor["max"] = Json::array();
    for (std::size_t component = 0; component < column.width; ++component) {
        double lowest = column.values[component];
        double highest = lowest;
        for (std::size_t i = component; i < column.values.size(); i += column.width) {
            lowest = std::min(lowest, column.values[i]);
            highest = std::max(highest, column.values[i]);
        }
        for (const auto& [key, bound] : {std::pair{"min", lowest}, {"max", highest}}) {
            const double value = stored_value(column, bound);
            accessor[key].push_back(column.scalar == Scalar::float32 ? Json(value)
                                                                     : Json(std::llround(value)));
        }
    }
}

}  // namespace

Column column_like(const Json& accessor) {
    Column column{.scalar = scalar_of(accessor), .is_normalized = accessor.value("normalized", false)};
    const std::string type = accessor.at("type");
    if (const auto* found = std::ranges::find(vector_types, type); found != vector_types.end()) {
        column.width = static_cast<std::size_t>(found - vector_types.begin()) + 1;
    } else if (type == "MAT2" || type == "MAT3" || type == "MAT4") {
        const auto side = static_cast<std::size_t>(type.back() - '0');
        column.width = side * padded(side * size_of(column.scalar)) / size_of(column.scalar);
    } else {
        throw std::runtime_error(type + " is no type");
    }
    return column;
}

SharedColumn AccessorReader::read(const Json& index, std::size_t width) {
    const Json& accessor = document_.element("accessors", index);
    try {
        // Some writers repeat one accessor for every primitive.
        std::string key;
        for (const char* field :
             {"bufferView", "byteOffset", "componentType", "normalized", "count", "type", "sparse"})
            key += member(accessor, field).dump() + ' ';
        SharedColumn& column = known_[key];
        if (!column) column = share(decode(document_, accessor));
        if (width == 0 || column->width == width) return column;
        throw std::runtime_error(
            fmt::format("it is {} numbers wide, where {} are needed", column->width, width));
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("accessors[{}]: {}", number(index), error.what()));
    }
}

std::size_t add_accessor(Document& document, const Column& column, Use use, Json like) {
    const bool was_sparse = like.contains("count") && !like.contains("bufferView") && like.contains("sparse");
    for (const char* key : {"bufferView", "byteOffset", "sparse"}) like.erase(key);
    if (!was_sparse || !store_sparsely(document, column, like))
        like["bufferView"] = add_view(document, column, use);
    like["componentType"] = component_types.at(static_cast<std::size_t>(column.scalar));
    if (column.is_normalized || like.contains("normalized")) like["normalized"] = column.is_normalized;
    like["count"] = column.size();
    if (!like.contains("type"))
        like["type"] = column.width == 16 ? "MAT4" : vector_types.at(column.width - 1);
    if (like.contains("min") || like.contains("max")) set_bounds(column, like);
    return document.append("accessors", std::move(like));
}

std::size_t add_indices(Document& document, const Indices& indices, Json like) {
    Column column{1, {indices.begin(), indices.end()}, like.empty() ? Scalar::uint16 : scalar_of(like)};
    // A type's highest value restarts a strip, so glTF forbids it.
    const std::uint32_t highest = std::ranges::max(indices);
    if (column.scalar != Scalar::uint32 && highest >= UINT8_MAX)
        column.scalar = highest >= UINT16_MAX ? Scalar::uint32 : Scalar::uint16;
    return add_accessor(document, column, Use::indices, std::move(like));
}

std::string name_of(const Attribute& attribute) {
    if (attribute.role == Role::other) return attribute.name;
    const std::string name(role_names.at(static_cast<std::size_t>(attribute.role)));
    return name.ends_with('_') ? name + std::to_string(attribute.set) : name;
}

Attribute attribute_named(const std::string& name) {
    for (std::size_t role = 0; role < role_names.size(); ++role) {
        if (!name.starts_with(role_names[role])) continue;
        Attribute attribute{static_cast<Role>(role)};
        std::from_chars(name.data() + role_names[role].size(), name.data() + name.size(), attribute.set);
        if (name_of(attribute) == name) return attribute;
    }
    return {.name = name, .is_id = name == "_BATCHID" || name.starts_with("_FEATURE_ID_")};
}

}  // namespace tool::gltf
