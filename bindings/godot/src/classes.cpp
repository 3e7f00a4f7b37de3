#include "classes.hpp"

#include <deque>
#include <string>

namespace extension {
namespace {

/// Godot hands back as `void*` what it never changes.
void* token_of(const void* own) {
    return const_cast<void*>(own);  // NOLINT(*-const-cast)
}

GDExtensionObjectPtr create(void* token, GDExtensionBool notifies) {
    const Class& own = *static_cast<const Class*>(token);
    const Name parent("RefCounted");
    const Name name(own.name);
    GDExtensionObjectPtr object = GODOT(ClassdbConstructObject2, classdb_construct_object2)(&parent);
    void* self = own.create();
    const GDExtensionInstanceBindingCallbacks none{};
    GODOT(ObjectSetInstance, object_set_instance)(object, &name, self);
    GODOT(ObjectSetInstanceBinding, object_set_instance_binding)(object, token, self, &none);
    if (notifies == 0) return object;

    // Not through a Variant, which would take the first reference and then free the object.
    const Name base("Object");
    const Name notification("notification");
    constexpr GDExtensionInt signature = 4023243586;
    const std::int64_t postinitialize = 0;
    const GDExtensionBool is_reversed = 0;
    const std::array<GDExtensionConstTypePtr, 2> arguments{&postinitialize, &is_reversed};
    const GDExtensionMethodBindPtr bind =
        GODOT(ClassdbGetMethodBind, classdb_get_method_bind)(&base, &notification, signature);
    GODOT(ObjectMethodBindPtrcall, object_method_bind_ptrcall)(bind, object, arguments.data(), nullptr);
    return object;
}

/// A Variant is passed by its address whether the script knows the types or not.
void call_typed(void* token, void* self, const GDExtensionConstTypePtr* arguments, GDExtensionTypePtr out) {
    Value result;
    try {
        result =
            static_cast<const Method*>(token)->run(self, reinterpret_cast<const Value* const*>(arguments));
    } catch (const std::exception& failure) {
        result = failure.what();
    }
    if (out != nullptr) *static_cast<Value*>(out) = std::move(result);
}

void call_untyped(void* token, void* self, const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                  GDExtensionVariantPtr out, GDExtensionCallError* error) {
    const auto wanted = static_cast<std::int32_t>(static_cast<const Method*>(token)->arguments.size());
    if (count == wanted)
        call_typed(token, self, arguments, out);
    else
        *error = {count < wanted ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                 : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, wanted};
}

void register_method(GDExtensionClassLibraryPtr library, const Name& owner, const Method& own) {
    constexpr std::uint32_t any_variant = 6U | 1U << 17U;  // PROPERTY_USAGE_DEFAULT and _NIL_IS_VARIANT.
    Name nothing("");
    Name name(own.name);
    std::uintptr_t no_hint = 0;  // An empty String.
    GDExtensionPropertyInfo result{
        GDEXTENSION_VARIANT_TYPE_NIL, &nothing, &nothing, 0, &no_hint, any_variant};
    std::deque<Name> names;
    std::vector<GDExtensionPropertyInfo> arguments;
    for (const char* argument : own.arguments)
        arguments.emplace_back(result).name = &names.emplace_back(argument);
    std::vector metadata(arguments.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
    const GDExtensionClassMethodInfo info{&name,
                                          token_of(&own),
                                          call_untyped,
                                          call_typed,
                                          GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                          1,
                                          &result,
                                          GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE,
                                          static_cast<std::uint32_t>(arguments.size()),
                                          arguments.data(),
                                          metadata.data(),
                                          0,
                                          nullptr};
    GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)(library, &owner,
                                                                                        &info);
}

}  // namespace

void register_class(GDExtensionClassLibraryPtr library, const Class& own) {
    const Name name(own.name);
    const Name parent("RefCounted");
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = 1;
    info.create_instance_func = create;
    info.free_instance_func = [](void* token, void* self) {
        static_cast<const Class*>(token)->destroy(self);
    };
    info.class_userdata = token_of(&own);
    GODOT(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)(library, &name, &parent, &info);
    for (const Method& each : own.methods) register_method(library, name, each);
}

void load_help(const Class& own) {
    using namespace std::string_literals;
    std::string page =
        R"(<?xml version="1.0"?><class inherits="RefCounted" name=")"s + own.name +
        R"("><brief_description>)" + own.help +
        "</brief_description><description>Internal to [Mordant3D], and may change with any release. "
        "A method that fails returns its reason as a [String].</description><methods>";
    for (const Method& each : own.methods) {
        page += R"(<method name=")"s + each.name + R"("><return type="Variant"/>)";
        for (const char* argument : each.arguments)
            page += R"(<param type="Variant" name=")"s + argument + R"("/>)";
        page += "<description>"s + each.help + "</description></method>";
    }
    page += "</methods></class>";
    // A Godot without the editor's help lacks this.
    const auto load =
        reinterpret_cast<void (*)(const char*)>(find_function("editor_help_load_xml_from_utf8_chars"));
    if (load != nullptr) load(page.c_str());
}

void* instance_of(const Class& own, const Value& value) {
    GDExtensionObjectPtr object = value.object();
    void* self = object == nullptr ? nullptr
                                   : GODOT(ObjectGetInstanceBinding, object_get_instance_binding)(
                                         object, token_of(&own), nullptr);
    if (self == nullptr) throw std::runtime_error(std::string("an argument is not a ") + own.name);
    return self;
}

}  // namespace extension
