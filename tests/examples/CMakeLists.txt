find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_package(assimp REQUIRED)
find_package(GIF REQUIRED)

mordant_test(example_tests
    SOURCES examples_test.cpp ../tool/tool_test.cpp
    LIBRARIES assimp::assimp GIF::GIF PkgConfig::stb)
target_compile_definitions(example_tests PRIVATE MORDANT_PROGRAM_DIR="$<TARGET_FILE_DIR:mordant_tool>")
add_test(NAME examples COMMAND example_tests --gtest_brief=1)

find_program(XVFB_RUN xvfb-run REQUIRED)
mordant_test(ogre_tests SOURCES ogre_test.cpp LIBRARIES ogre_adapter PkgConfig::stb)
target_compile_definitions(ogre_tests PRIVATE MORDANT_PROGRAM_DIR="$<TARGET_FILE_DIR:ogre_wall>")
add_test(NAME ogre COMMAND ${XVFB_RUN} -a $<TARGET_FILE:ogre_tests> --gtest_brief=1)
