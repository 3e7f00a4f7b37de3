// Godot's C interface, and its Variant.
#pragma once

#include <gdextension_interface.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include "geometry.hpp"

namespace extension {

inline GDExtensionInterfaceGetProcAddress find_function = nullptr;

/// One of the interface's functions, by the two spellings of its name. Use only those that Godot 4.5 has.
#define GODOT(Type, name)                                                                    \
    [] {                                                                                     \
        static const auto found =                                                            \
            reinterpret_cast<GDExtensionInterface##Type>(::extension::find_function(#name)); \
        return found;                                                                        \
    }()

/// A StringName, which Godot takes by its address.
class Name {
public:
    explicit Name(const char* text);
    Name(const Name&) = delete;
    Name& operator=(const Name&) = delete;
    ~Name();

private:
    void* data_ = nullptr;
};

/// A Variant of a Godot with 32-bit vectors. What is asked of one of another type is zero or empty.
class Value {
public:
    using Entry = std::pair<const char*, Value>;

    Value() = default;
    Value(const Value& other);
    Value(Value&& other) noexcept : data_(std::exchange(other.data_, {})) {}
    Value& operator=(Value other) noexcept;
    ~Value();

    Value(bool flag) : Value(GDEXTENSION_VARIANT_TYPE_BOOL, &flag) {}
    Value(std::int64_t number) : Value(GDEXTENSION_VARIANT_TYPE_INT, &number) {}
    Value(std::uint32_t number) : Value(std::int64_t{number}) {}
    Value(double number) : Value(GDEXTENSION_VARIANT_TYPE_FLOAT, &number) {}
    Value(const char* text);
    Value(Point point) : Value(GDEXTENSION_VARIANT_TYPE_VECTOR3, &point) {}
    Value(const Box& box);
    Value(std::span<const std::byte> bytes);
    Value(std::span<const Point> points);
    Value(const std::vector<Value>& items);

    static Value dictionary(std::initializer_list<Entry> entries);
    static Value singleton(const char* name);

    bool is_nil() const { return type() == GDEXTENSION_VARIANT_TYPE_NIL; }
    double number() const;
    bool flag() const { return number() != 0; }
    /// 0 for a number that is none.
    std::uint32_t count() const;
    Point point() const { return read<Point>(GDEXTENSION_VARIANT_TYPE_VECTOR3); }
    Box box() const;
    Transform transform() const;
    GDExtensionObjectPtr object() const;

    /// Of packed arrays, which must not change meanwhile. The floats may be those of vectors or colours.
    std::span<const std::byte> bytes() const;
    std::span<const std::int32_t> integers() const;
    std::span<const float> floats() const;
    std::span<const double> doubles() const;

    std::vector<Value> items() const;
    Value operator[](const char* key) const;
    void set(const Value& key, const Value& value);

    Value call(const char* method, std::initializer_list<Value> arguments = {}) const;

    /// Its address, for the interface.
    void* address() const { return const_cast<std::uint64_t*>(data_.data()); }  // NOLINT(*-const-cast)

private:
    Value(GDExtensionVariantType type, void* from);
    static Value empty(GDExtensionVariantType type);

    GDExtensionVariantType type() const;
    void* inside() const;
    std::size_t size() const { return call("size").count(); }

    template <class T>
    T read(GDExtensionVariantType wanted) const {
        return type() == wanted ? *static_cast<const T*>(inside()) : T{};
    }
    template <class T, class Index>
    std::span<const T> packed(GDExtensionVariantType wanted, Index index, std::size_t each = 1) const;

    std::array<std::uint64_t, 3> data_{};  // All zero is nil.
};

}  // namespace extension
