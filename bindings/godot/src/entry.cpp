#include "carving.hpp"
#include "threads.hpp"

namespace extension {
namespace {

std::array<const Class*, 3> classes() {
    return {&Solid::description(), &Carving::description(), &Job::description()};
}

void initialize(void* library, GDExtensionInitializationLevel level) {
    for (const Class* each : classes()) {
        if (level == GDEXTENSION_INITIALIZATION_SCENE) register_class(library, *each);
        if (level == GDEXTENSION_INITIALIZATION_EDITOR) load_help(*each);
    }
}

void deinitialize(void* library, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    wait_for_threads();
    for (const Class* each : classes()) {
        const Name name(each->name);
        GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)(library, &name);
    }
}

}  // namespace
}  // namespace extension

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

extern "C" EXPORTED GDExtensionBool mordant_godot_entry(GDExtensionInterfaceGetProcAddress find,
                                                        GDExtensionClassLibraryPtr library,
                                                        GDExtensionInitialization* out) {
    extension::find_function = find;
    *out = {GDEXTENSION_INITIALIZATION_SCENE, library, extension::initialize, extension::deinitialize};
    return 1;
}
