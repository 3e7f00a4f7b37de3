pkg_get_variable(ogre_prefix OGRE prefix)
mordant_program(acid_wall
    SOURCES autopilot.cpp game.cpp main.cpp picture.cpp player.cpp
    LIBRARIES ogre_adapter bullet_adapter PkgConfig::x11 CLI11::CLI11 fmt::fmt)
target_compile_definitions(acid_wall PRIVATE
    EXAMPLES_DIR="${PROJECT_SOURCE_DIR}/examples" OGRE_MEDIA_DIR="${ogre_prefix}/share/OGRE/Media")
set_target_properties(acid_wall PROPERTIES UNITY_BUILD ON)
# Xlib's macros would spoil the files after it.
set_source_files_properties(player.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
