// Makes a C++ class one of Godot's, with a page of help. Its methods take and return Variants.
#pragma once

#include <mordant/mordant.h>

#include <functional>
#include <memory>
#include <stdexcept>

#include "value.hpp"

namespace extension {

struct Method {
    const char* name;
    std::vector<const char*> arguments;
    const char* help;
    /// What it throws, the script gets as a String.
    std::function<Value(void* self, const Value* const* arguments)> run;
};

struct Class {
    const char* name;
    const char* help;
    std::vector<Method> methods;
    void* (*create)();
    void (*destroy)(void* self);
};

/// The class must outlive the library.
void register_class(GDExtensionClassLibraryPtr library, const Class& own);
void load_help(const Class& own);
/// Throws unless the value is an object of that class.
void* instance_of(const Class& own, const Value& value);

template <class T>
Class describe(const char* name, const char* help, std::vector<Method> methods) {
    return {name, help, std::move(methods), [] { return static_cast<void*>(new T); },
            [](void* self) { delete static_cast<T*>(self); }};
}

template <class T, class... Arguments>
Method method(const char* name, Value (T::*member)(Arguments...),
              const std::array<const char*, sizeof...(Arguments)>& arguments, const char* help) {
    const auto run = [member]<std::size_t... i>(void* self, [[maybe_unused]] const Value* const* values,
                                                std::index_sequence<i...>) {
        return (static_cast<T*>(self)->*member)(*values[i]...);
    };
    return {name, {arguments.begin(), arguments.end()}, help, [run](void* self, const Value* const* values) {
                return run(self, values, std::index_sequence_for<Arguments...>{});
            }};
}

inline void require(bool holds, const char* message) {
    if (!holds) throw std::runtime_error(message);
}

/// Calls one of Mordant's functions, whose last parameter is its error, and throws that.
template <class Function, class... Arguments>
void check(Function function, Arguments... arguments) {
    mordant_error error;
    require(function(arguments..., &error) == MORDANT_OK, error.message);
}

/// One of Mordant's structs, zero but for its size.
template <class T>
T sized() {
    T value{};
    value.struct_size = sizeof value;
    return value;
}

/// One of Mordant's handles.
template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

}  // namespace extension
