pkg_get_variable(ogre_plugin_dir OGRE plugindir)
# Its pkg-config file would ask for the headers of SDL, which the examples do not use.
find_library(OGRE_BITES OgreBites HINTS ${ogre_LIBRARY_DIRS} REQUIRED)

add_library(ogre_adapter STATIC ogre_engine.cpp ogre_mesh.cpp stage.cpp)
mordant_strict(ogre_adapter)
target_link_libraries(ogre_adapter PUBLIC mordant::mordant PkgConfig::ogre ${OGRE_BITES})
target_compile_definitions(ogre_adapter PRIVATE OGRE_PLUGIN_DIR="${ogre_plugin_dir}")

mordant_program(ogre_wall SOURCES ogre_wall.cpp LIBRARIES ogre_adapter CLI11::CLI11 fmt::fmt)
