find_package(GTest REQUIRED)
find_package(Threads REQUIRED)

# Object code, so that the replacement of operator new is always linked.
add_library(test_heap OBJECT support/global_heap.cpp)
mordant_strict(test_heap)
target_include_directories(test_heap PRIVATE ${PROJECT_SOURCE_DIR})

mordant_program(mordant_tests
    SOURCES
        support/hosts.cpp
        support/meshes.cpp
        support/plain_model.cpp
        core/box_test.cpp
        core/catalog_test.cpp
        core/mesh_check_test.cpp
        core/noise_test.cpp
        core/order_test.cpp
        core/surface_test.cpp
    LIBRARIES test_heap GTest::gmock_main hwy::hwy Threads::Threads)
target_compile_definitions(mordant_tests PRIVATE
    MORDANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ${MORDANT_HIGHWAY_OPTIONS})
# The tests' own code need not be fast, and compiles in half the time this way.
target_compile_options(mordant_tests PRIVATE "$<$<AND:${MORDANT_GNU_LIKE},$<CONFIG:Release>>:-O1>")
if(MORDANT_WITH_TBB)
    target_sources(mordant_tests PRIVATE core/tbb_test.cpp)
    target_link_libraries(mordant_tests PRIVATE TBB::tbb)
endif()
add_test(NAME library COMMAND mordant_tests --gtest_brief=1)
