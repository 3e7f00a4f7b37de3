find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_package(assimp REQUIRED)
find_package(GIF REQUIRED)
find_package(tinyobjloader REQUIRED)

mordant_test(example_tests
    SOURCES crowd_test.cpp cuts_test.cpp examples_test.cpp level_test.cpp manual_test.cpp matter_test.cpp ../solid/inputs_test.cpp ../solid/real_test.cpp ../tool/preview_test.cpp ../tool/tool_test.cpp
    LIBRARIES mordant::procedural tool_parts assimp::assimp GIF::GIF PkgConfig::stb tinyobjloader::tinyobjloader)
target_compile_definitions(example_tests PRIVATE MORDANT_PROGRAM_DIR="$<TARGET_FILE_DIR:mordant_tool>")
set_target_properties(example_tests PROPERTIES UNITY_BUILD ON)
add_test(NAME examples COMMAND example_tests --gtest_brief=1)

# The tests of model files leave every glTF that they write in one folder, for Khronos's validator.
set(tool_tests ${PROJECT_SOURCE_DIR}/tests/tool)
set(written ${CMAKE_CURRENT_BINARY_DIR}/written)
add_test(NAME models_setup COMMAND ${CMAKE_COMMAND} -E rm -rf ${written})
add_test(NAME gltf_validator COMMAND ${tool_tests}/validator/run ${written})
set_tests_properties(models_setup PROPERTIES FIXTURES_SETUP empty)
set_tests_properties(gltf_validator PROPERTIES FIXTURES_REQUIRED written SKIP_RETURN_CODE 77)
foreach(name blender conversion cuts gltf matter parts safety solid)
    add_test(NAME models_${name} COMMAND ${PYTHON} -B -m unittest ${name}_test WORKING_DIRECTORY ${tool_tests})
    set_tests_properties(models_${name} PROPERTIES
        FIXTURES_REQUIRED empty
        FIXTURES_SETUP written
        ENVIRONMENT "MORDANT=$<TARGET_FILE:mordant_tool>;WRITTEN=${written}")
endforeach()
set_tests_properties(models_blender PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped")

find_program(XVFB_RUN xvfb-run REQUIRED)
mordant_test(ogre_tests SOURCES acid_wall_test.cpp ogre_test.cpp LIBRARIES ogre_adapter PkgConfig::stb)
target_compile_definitions(ogre_tests PRIVATE MORDANT_PROGRAM_DIR="$<TARGET_FILE_DIR:ogre_wall>")
add_test(NAME ogre COMMAND ${XVFB_RUN} -a $<TARGET_FILE:ogre_tests> --gtest_brief=1)
