find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_package(assimp REQUIRED)
find_package(GIF REQUIRED)

mordant_test(example_tests
    SOURCES examples_test.cpp tool_test.cpp
    LIBRARIES assimp::assimp GIF::GIF PkgConfig::stb)
target_compile_definitions(example_tests PRIVATE MORDANT_PROGRAM_DIR="$<TARGET_FILE_DIR:mordant_tool>")
add_test(NAME examples COMMAND example_tests --gtest_brief=1)
