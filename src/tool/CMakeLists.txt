find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET GLOBAL glib-2.0)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
find_package(assimp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(draco REQUIRED)
find_package(fmt REQUIRED)
find_package(GIF REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tinyobjloader REQUIRED)

# All but the command line. Examples and benchmarks borrow its model files and OpenGL.
add_library(tool_parts STATIC
    commands.cpp
    effects/blend.cpp
    effects/caps.cpp
    effects/carry.cpp
    effects/carve.cpp
    effects/insides.cpp
    effects/model.cpp
    effects/pieces.cpp
    effects/refine.cpp
    effects/resistance.cpp
    effects/strain.cpp
    fbx/clips.cpp
    fbx/materials.cpp
    fbx/meshes.cpp
    fbx/objects.cpp
    fbx/record.cpp
    fbx/write.cpp
    files/bitmap.cpp
    files/output.cpp
    files/sources.cpp
    files/text.cpp
    film.cpp
    formats.cpp
    gltf/accessors.cpp
    gltf/compression.cpp
    gltf/conform.cpp
    gltf/describe.cpp
    gltf/describe_materials.cpp
    gltf/document.cpp
    gltf/prune.cpp
    gltf/put_parts.cpp
    gltf/read.cpp
    gltf/read_materials.cpp
    gltf/read_nodes.cpp
    gltf/read_parts.cpp
    gltf/write.cpp
    plan.cpp
    preview/animation.cpp
    preview/flotsam.cpp
    preview/framing.cpp
    preview/gl.cpp
    preview/palette.cpp
    preview/renderer.cpp
    read/assimp.cpp
    read/assimp_clips.cpp
    read/assimp_materials.cpp
    read/assimp_props.cpp
    read/assimp_vertices.cpp
    read/crash_report.cpp
    read/images.cpp
    read/mtl.cpp
    read/obj.cpp
    read/obj_file.cpp
    read/ply.cpp
    read/polygons.cpp
    read/stl.cpp
    scene/clips.cpp
    scene/collapsed.cpp
    scene/colours.cpp
    scene/contents.cpp
    scene/pose.cpp
    scene/scene.cpp
    scene/transforms.cpp
    scene/vertices.cpp
    terminal.cpp
    write/flatten.cpp
    write/obj.cpp
    write/ply.cpp
    write/stl.cpp
    write/text_formats.cpp)
mordant_strict(tool_parts)
target_include_directories(tool_parts PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(tool_parts
    PUBLIC mordant::mordant fmt::fmt PkgConfig::epoxy
    PRIVATE assimp::assimp draco::draco GIF::GIF meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
        PkgConfig::glib PkgConfig::stb tinyobjloader::tinyobjloader)
# One by one, these take several times as long to compile, nearly all of it in Eigen and the JSON library.
set_target_properties(tool_parts PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# The work is the library's, so more optimization here would only lengthen the build.
set(optimized "$<AND:${MORDANT_GNU_LIKE},$<CONFIG:Release>>")
target_compile_options(tool_parts PRIVATE "$<${optimized}:-O1>")

mordant_program(mordant_tool SOURCES cut_flags.cpp main.cpp matter_flags.cpp LIBRARIES tool_parts CLI11::CLI11)
target_compile_options(mordant_tool PRIVATE "$<${optimized}:-O0>")
set_target_properties(mordant_tool PROPERTIES
    OUTPUT_NAME mordant
    INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
target_compile_definitions(mordant_tool PRIVATE TOOL_VERSION="${PROJECT_VERSION}")
install(TARGETS mordant_tool)
