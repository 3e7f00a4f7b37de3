find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
find_package(assimp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(GIF REQUIRED)

# Model files and OpenGL, which examples and benchmarks borrow from the tool.
add_library(tool_parts STATIC
    export.cpp
    files.cpp
    gl.cpp
    images.cpp
    import.cpp
    mesh_edit.cpp
    model.cpp
    nodes.cpp
    renderer.cpp
    terminal.cpp)
mordant_strict(tool_parts)
target_link_libraries(tool_parts PUBLIC mordant::mordant assimp::assimp fmt::fmt GIF::GIF PkgConfig::epoxy PkgConfig::stb)

mordant_program(mordant_tool SOURCES commands.cpp main.cpp LIBRARIES tool_parts CLI11::CLI11)
set_target_properties(mordant_tool PROPERTIES
    OUTPUT_NAME mordant
    INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
target_compile_definitions(mordant_tool PRIVATE TOOL_VERSION="${PROJECT_VERSION}")
install(TARGETS mordant_tool)
