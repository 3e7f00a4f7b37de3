set(MORDANT_GTEST_SOURCE_DIR "" CACHE PATH "GoogleTest's source, for a build that the installed one does not suit")
if(MORDANT_GTEST_SOURCE_DIR)
    option(INSTALL_GTEST "" OFF)
    add_subdirectory(${MORDANT_GTEST_SOURCE_DIR} googletest EXCLUDE_FROM_ALL)
else()
    find_package(GTest REQUIRED)
endif()
find_package(Threads REQUIRED)
find_program(PYTHON python3 REQUIRED)

add_test(NAME layers COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)

add_library(plain_model STATIC support/plain_model.cpp support/plain_solid.cpp)
mordant_strict(plain_model)
target_include_directories(plain_model PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(plain_model SYSTEM PUBLIC ${MORDANT_XXHASH_INCLUDE_DIR})
target_link_libraries(plain_model PUBLIC mordant::mordant)
target_compile_definitions(plain_model PUBLIC MORDANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(test_support STATIC solid/invariants.cpp support/hosts.cpp support/meshes.cpp support/shapes.cpp)
mordant_strict(test_support)
target_link_libraries(test_support PUBLIC plain_model GTest::gmock_main ${MORDANT_HIGHWAY} Threads::Threads)
target_compile_definitions(test_support PUBLIC ${MORDANT_HIGHWAY_OPTIONS})
# The tests' own code need not be fast, and compiles in half the time this way.
target_compile_options(test_support PUBLIC "$<$<AND:${MORDANT_GNU_LIKE},$<CONFIG:Release>>:-O1>")

if(EMSCRIPTEN)
    # GoogleTest turns exceptions on for itself.
    set_property(TARGET gtest gmock gmock_main APPEND PROPERTY COMPILE_OPTIONS -fno-exceptions)
    target_link_options(test_support PUBLIC -O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME)
endif()

function(mordant_test target)
    mordant_program(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE test_support)
endfunction()

mordant_test(mordant_tests
    SOURCES
        base/allocation_test.cpp
        base/pages_test.cpp
        c/api_test.cpp
        c/crowd_api_test.cpp
        c/matter_api_test.cpp
        c/solid_api_test.cpp
        catalog/catalog_test.cpp
        catalog/contact_test.cpp
        catalog/edge_test.cpp
        catalog/hit_test.cpp
        catalog/identity_test.cpp
        catalog/layout_test.cpp
        catalog/lean_test.cpp
        catalog/pace_test.cpp
        catalog/pieces_test.cpp
        catalog/saved_test.cpp
        catalog/start_test.cpp
        catalog/surface_test.cpp
        kit/binding_test.cpp
        kit/callback_test.cpp
        kit/chain_test.cpp
        kit/playback_test.cpp
        kit/random_kit_test.cpp
        kit/solids_test.cpp
        mesh/box_test.cpp
        mesh/mesh_check_test.cpp
        mesh/refine_test.cpp
        mesh/skin_test.cpp
        mesh/unindexed_test.cpp
        procedural/generator_test.cpp
        procedural/random_service_test.cpp
        procedural/service_test.cpp
        procedural/validation_test.cpp
        released/c_layout_test.cpp
        support/global_heap.cpp
    LIBRARIES mordant::procedural)
mordant_precompile(mordant_tests <gmock/gmock.h> <random>)
# The companion has a Mesh and a Random of its own.
file(GLOB companion_tests procedural/*.cpp)
file(GLOB core_tests base/*.cpp mesh/*.cpp pattern/*.cpp catalog/*.cpp kit/*.cpp c/*.cpp released/c_*.cpp)
set_source_files_properties(${companion_tests} PROPERTIES UNITY_GROUP companion)
set_source_files_properties(${core_tests} PROPERTIES UNITY_GROUP core)
set_target_properties(mordant_tests PROPERTIES UNITY_BUILD_MODE GROUP)
# A shared library does not export what this needs.
if(NOT BUILD_SHARED_LIBS)
    target_sources(mordant_tests PRIVATE base/gather_test.cpp base/key_map_test.cpp)
endif()
if(MORDANT_TBB)
    target_sources(mordant_tests PRIVATE base/tbb_test.cpp)
    target_link_libraries(mordant_tests PRIVATE TBB::tbb)
endif()
add_test(NAME library COMMAND mordant_tests --gtest_brief=1)

mordant_test(solid_tests
    SOURCES
        solid/adapt_test.cpp
        solid/body_test.cpp
        solid/brush_test.cpp
        solid/character_test.cpp
        solid/closed_test.cpp
        solid/collider_test.cpp
        solid/cost_test.cpp
        solid/cut_test.cpp
        solid/debris_test.cpp
        solid/drawing_test.cpp
        solid/ember_test.cpp
        solid/failure_test.cpp
        solid/flipbook_test.cpp
        solid/flood_test.cpp
        solid/healing_test.cpp
        solid/inside_test.cpp
        solid/level_test.cpp
        solid/load_test.cpp
        solid/many_test.cpp
        solid/matter_test.cpp
        solid/mending_test.cpp
        solid/parts_test.cpp
        solid/piece_test.cpp
        solid/posed_test.cpp
        solid/progress_test.cpp
        solid/query_test.cpp
        solid/sharing_test.cpp
        solid/snapshot_test.cpp
        solid/update_test.cpp
        support/global_heap.cpp
)
set_source_files_properties(support/global_heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_test(NAME solid COMMAND solid_tests --gtest_brief=1)

# Apart from the rest, so that other compilers and processors can check it without building them.
mordant_test(golden_tests
    SOURCES
        pattern/noise_test.cpp
        pattern/order_test.cpp
        released/golden_bindings_test.cpp
        released/golden_solid_test.cpp
        released/golden_test.cpp
        released/ranks_test.cpp
        released/saved_carvings_test.cpp
        released/saved_catalogs_test.cpp
        released/saved_flipbooks_test.cpp
)
add_test(NAME golden COMMAND golden_tests --gtest_brief=1)

# The bindings' tests compare their structs with what this prints.
add_custom_command(OUTPUT c_layout.c COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/c/layout.py c_layout.c
    DEPENDS c/layout.py ../include/mordant/mordant.h)
add_executable(c_layout ${CMAKE_CURRENT_BINARY_DIR}/c_layout.c)
target_include_directories(c_layout PRIVATE ${PROJECT_SOURCE_DIR}/include)
set_target_properties(c_layout PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
# 32-bit x86 aligns a double to 4 bytes, where the frozen file has WebAssembly's 8.
if(NOT MORDANT_FOR_X86_32)
    add_test(NAME c_layout COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/released/c_layout_test.py
        ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:c_layout>)
endif()

mordant_program(package_game SOURCES package/game.cpp package/under_macros.cpp LIBRARIES mordant::procedural)
set_source_files_properties(package/under_macros.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_test(NAME game COMMAND package_game)

if(MORDANT_BUILD_FUZZERS)
    foreach(name c_api flipbook load mesh refine snapshot solid)
        mordant_program(fuzz_${name} SOURCES fuzz/${name}.cpp LIBRARIES plain_model)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    endforeach()
endif()

if(MORDANT_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
add_subdirectory(docs)
