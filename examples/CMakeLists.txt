find_package(Threads REQUIRED)
mordant_program(quick_start SOURCES quick_start.cpp)
mordant_program(thread_pool SOURCES thread_pool.cpp LIBRARIES Threads::Threads)
mordant_program(plain_c SOURCES plain_c.c)
set_target_properties(plain_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_package(assimp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(GIF REQUIRED)

# Model files and OpenGL, which other examples borrow from the tool.
add_library(tool_parts STATIC
    tool/export.cpp
    tool/files.cpp
    tool/gl.cpp
    tool/images.cpp
    tool/import.cpp
    tool/mesh_edit.cpp
    tool/model.cpp
    tool/nodes.cpp
    tool/renderer.cpp
    tool/terminal.cpp)
mordant_strict(tool_parts)
target_link_libraries(tool_parts PUBLIC mordant::mordant assimp::assimp fmt::fmt GIF::GIF PkgConfig::epoxy PkgConfig::stb)

mordant_program(mordant_tool SOURCES tool/commands.cpp tool/main.cpp LIBRARIES tool_parts CLI11::CLI11)
set_target_properties(mordant_tool PROPERTIES
    OUTPUT_NAME mordant
    INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
target_compile_definitions(mordant_tool PRIVATE TOOL_VERSION="${PROJECT_VERSION}")
install(TARGETS mordant_tool)

mordant_program(crate_server SOURCES crate_server.cpp LIBRARIES mordant::procedural tool_parts CLI11::CLI11)

# The tests need every example. Other builds pass over those whose engine is not installed.
if(MORDANT_BUILD_TESTS)
    set(needed REQUIRED)
endif()
pkg_check_modules(ogre ${needed} IMPORTED_TARGET GLOBAL OGRE)
if(ogre_FOUND)
    add_subdirectory(ogre)
endif()
find_package(embree 3 QUIET ${needed})
if(embree_FOUND)
    mordant_program(raycast SOURCES raycast.cpp LIBRARIES embree)
endif()
