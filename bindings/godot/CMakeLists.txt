# The extension, on an installed Mordant's C API. scripts/godot builds it.
cmake_minimum_required(VERSION 3.24)
project(mordant_godot LANGUAGES C CXX)

find_package(mordant REQUIRED)
find_path(GODOT_INCLUDE_DIR gdextension_interface.h REQUIRED DOC "Where godot --dump-gdextension-interface was run")

add_library(mordant_godot MODULE
    src/carving.cpp
    src/classes.cpp
    src/drawing.cpp
    src/entry.cpp
    src/packing.cpp
    src/shapes.cpp
    src/solid.cpp
    src/threads.cpp
    src/value.cpp)
set_target_properties(mordant_godot PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(mordant_godot PRIVATE cxx_std_20)
target_include_directories(mordant_godot SYSTEM PRIVATE ${GODOT_INCLUDE_DIR})
target_link_libraries(mordant_godot PRIVATE mordant::mordant)
if(NOT MSVC)
    target_compile_options(mordant_godot PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
endif()

# It holds its own C++ runtime, and hides that from Godot's.
if(MINGW)
    target_link_options(mordant_godot PRIVATE -static)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(mordant_godot PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL LINKER:-z,defs
        LINKER:--version-script=${PROJECT_SOURCE_DIR}/../../cmake/exports.map)
endif()
