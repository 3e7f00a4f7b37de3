#include "value.hpp"

#include <cstring>

namespace extension {
namespace {

void destroy(GDExtensionVariantType type, void* value) {
    GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor)(type)(value);
}

}  // namespace

Name::Name(const char* text) {
    GODOT(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)(this, text);
}

Name::~Name() {
    destroy(GDEXTENSION_VARIANT_TYPE_STRING_NAME, this);
}

Value::Value(GDExtensionVariantType type, void* from) {
    GODOT(GetVariantFromTypeConstructor, get_variant_from_type_constructor)(type)(address(), from);
}

Value::Value(const Value& other) {
    GODOT(VariantNewCopy, variant_new_copy)(address(), other.address());
}

Value& Value::operator=(Value other) noexcept {
    std::swap(data_, other.data_);
    return *this;
}

Value::~Value() {
    if (data_ != decltype(data_){}) GODOT(VariantDestroy, variant_destroy)(address());
}

Value::Value(const char* text) {
    std::uintptr_t string = 0;
    GODOT(StringNewWithUtf8Chars, string_new_with_utf8_chars)(&string, text);
    *this = Value(GDEXTENSION_VARIANT_TYPE_STRING, &string);
    destroy(GDEXTENSION_VARIANT_TYPE_STRING, &string);
}

Value::Value(const Box& box) {
    std::array<Point, 2> place_and_size{Point{}, Point{-1, -1, -1}};  // As Godot marks one that is unused.
    for (std::size_t axis = 0; axis < 3 && !box.is_empty(); ++axis) {
        place_and_size[0][axis] = box.low[axis];
        place_and_size[1][axis] = box.high[axis] - box.low[axis];
    }
    *this = Value(GDEXTENSION_VARIANT_TYPE_AABB, place_and_size.data());
}

Value::Value(std::span<const std::byte> bytes) : Value(empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY)) {
    if (bytes.empty() || call("resize", {static_cast<std::int64_t>(bytes.size())}).flag()) return;
    std::memcpy(GODOT(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)(inside(), 0),
                bytes.data(), bytes.size());
}

Value::Value(std::span<const Point> points) : Value(empty(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY)) {
    if (points.empty() || call("resize", {static_cast<std::int64_t>(points.size())}).flag()) return;
    std::memcpy(GODOT(PackedVector3ArrayOperatorIndex, packed_vector3_array_operator_index)(inside(), 0),
                points.data(), points.size_bytes());
}

Value::Value(const std::vector<Value>& items) : Value(empty(GDEXTENSION_VARIANT_TYPE_ARRAY)) {
    call("resize", {static_cast<std::int64_t>(items.size())});
    for (std::uint32_t i = 0; i < items.size(); ++i) set(i, items[i]);
}

Value Value::empty(GDExtensionVariantType type) {
    Value made;
    GDExtensionCallError error{};
    GODOT(VariantConstruct, variant_construct)(type, made.address(), nullptr, 0, &error);
    return made;
}

Value Value::dictionary(std::initializer_list<Entry> entries) {
    Value made = empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    for (const auto& [key, value] : entries) made.set(key, value);
    return made;
}

Value Value::singleton(const char* name) {
    const Name own(name);
    GDExtensionObjectPtr object = GODOT(GlobalGetSingleton, global_get_singleton)(&own);
    return {GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&object)};
}

GDExtensionVariantType Value::type() const {
    return GODOT(VariantGetType, variant_get_type)(address());
}

void* Value::inside() const {
    return GODOT(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)(type())(address());
}

double Value::number() const {
    if (type() == GDEXTENSION_VARIANT_TYPE_FLOAT) return read<double>(GDEXTENSION_VARIANT_TYPE_FLOAT);
    if (read<bool>(GDEXTENSION_VARIANT_TYPE_BOOL)) return 1;
    return static_cast<double>(read<std::int64_t>(GDEXTENSION_VARIANT_TYPE_INT));
}

std::uint32_t Value::count() const {
    const double value = number();
    return value >= 0 && value <= UINT32_MAX ? static_cast<std::uint32_t>(value) : 0;
}

Box Value::box() const {
    const auto [place, size] = read<std::array<Point, 2>>(GDEXTENSION_VARIANT_TYPE_AABB);
    return {place, {place[0] + size[0], place[1] + size[1], place[2] + size[2]}};
}

Transform Value::transform() const {
    const auto rows = read<Transform>(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D);
    Transform columns = rows;
    for (std::size_t i = 0; i < 9; ++i) columns[i] = rows[i % 3 * 3 + i / 3];
    return columns;
}

GDExtensionObjectPtr Value::object() const {
    const GDObjectInstanceID id =
        GODOT(VariantGetObjectInstanceId, variant_get_object_instance_id)(address());
    return id == 0 ? nullptr : GODOT(ObjectGetInstanceFromId, object_get_instance_from_id)(id);
}

template <class T, class Index>
std::span<const T> Value::packed(GDExtensionVariantType wanted, Index index, std::size_t each) const {
    const std::size_t length = type() == wanted ? size() : 0;
    if (length == 0) return {};
    return {reinterpret_cast<const T*>(index(inside(), 0)), length * each};
}

std::span<const std::byte> Value::bytes() const {
    return packed<std::byte>(
        GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
        GODOT(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const));
}

std::span<const std::int32_t> Value::integers() const {
    return packed<std::int32_t>(
        GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY,
        GODOT(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const));
}

std::span<const double> Value::doubles() const {
    return packed<double>(
        GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT64_ARRAY,
        GODOT(PackedFloat64ArrayOperatorIndexConst, packed_float64_array_operator_index_const));
}

std::span<const float> Value::floats() const {
    switch (const GDExtensionVariantType own = type()) {
        case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY:
            return packed<float>(
                own, GODOT(PackedVector2ArrayOperatorIndexConst, packed_vector2_array_operator_index_const),
                2);
        case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY:
            return packed<float>(
                own, GODOT(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const),
                3);
        case GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY:
            return packed<float>(
                own, GODOT(PackedColorArrayOperatorIndexConst, packed_color_array_operator_index_const), 4);
        default:
            return packed<float>(
                GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY,
                GODOT(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const));
    }
}

std::vector<Value> Value::items() const {
    std::vector<Value> all(type() == GDEXTENSION_VARIANT_TYPE_ARRAY ? size() : 0);
    for (std::uint32_t i = 0; i < all.size(); ++i)
        all[i] = *static_cast<const Value*>(
            GODOT(ArrayOperatorIndexConst, array_operator_index_const)(inside(), i));
    return all;
}

Value Value::operator[](const char* key) const {
    return type() == GDEXTENSION_VARIANT_TYPE_DICTIONARY ? call("get", {key}) : Value{};
}

// NOLINTNEXTLINE(readability-make-member-function-const): Godot changes it.
void Value::set(const Value& key, const Value& value) {
    GDExtensionBool is_valid = 0;
    GODOT(VariantSet, variant_set)(address(), key.address(), value.address(), &is_valid);
}

Value Value::call(const char* method, std::initializer_list<Value> arguments) const {
    std::vector<GDExtensionConstVariantPtr> addresses;
    for (const Value& argument : arguments) addresses.push_back(argument.address());
    const Name name(method);
    Value result;
    GDExtensionCallError error{};
    GODOT(VariantCall, variant_call)(address(), &name, addresses.data(), std::ssize(addresses),
                                     result.address(), &error);
    return result;
}

}  // namespace extension
