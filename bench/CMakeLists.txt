find_package(benchmark REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

mordant_program(mordant_bench
    SOURCES
        bind_bench.cpp
        box_bench.cpp
        effects_bench.cpp
        kit_bench.cpp
        noise_bench.cpp
        plain_port.cpp
        procedural_bench.cpp
        progress_bench.cpp
        solid_bench.cpp
        sort_bench.cpp
        workload.cpp
    LIBRARIES mordant::procedural benchmark::benchmark_main hwy::hwy hwy::hwy_contrib PkgConfig::stb TBB::tbb)
mordant_precompile(mordant_bench <benchmark/benchmark.h>)

find_package(FastNoise2 QUIET)
if(FastNoise2_FOUND)
    target_link_libraries(mordant_bench PRIVATE FastNoise2::FastNoise)
    set_source_files_properties(noise_bench.cpp PROPERTIES COMPILE_DEFINITIONS MORDANT_WITH_FASTNOISE2)
endif()

find_package(manifold QUIET)
if(manifold_FOUND)
    target_sources(mordant_bench PRIVATE manifold_bench.cpp)
    set_source_files_properties(manifold_bench.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(mordant_bench PRIVATE manifold::manifold)
endif()

# These borrow the tool's OpenGL and importer.
if(MORDANT_BUILD_EXAMPLES)
    find_package(meshoptimizer REQUIRED)
    mordant_program(mordant_draw_bench
        SOURCES draw_bench.cpp drawn.cpp workload.cpp
        LIBRARIES tool_parts benchmark::benchmark meshoptimizer::meshoptimizer)
    mordant_program(mordant_crowd_bench SOURCES crowd_bench.cpp LIBRARIES tool_parts benchmark::benchmark)
    mordant_program(mordant_cut_bench SOURCES cut_bench.cpp LIBRARIES tool_parts benchmark::benchmark)
    if(manifold_FOUND)
        target_sources(mordant_cut_bench PRIVATE manifold_cuts.cpp)
        target_compile_definitions(mordant_cut_bench PRIVATE MORDANT_WITH_MANIFOLD)
        target_link_libraries(mordant_cut_bench PRIVATE manifold::manifold)
    endif()
    mordant_program(mordant_level_bench SOURCES level_bench.cpp workload.cpp LIBRARIES level_parts benchmark::benchmark)
    mordant_program(mordant_load_bench SOURCES load_bench.cpp LIBRARIES level_parts benchmark::benchmark)
    mordant_program(mordant_game_bench
        SOURCES game_bench.cpp game_binds.cpp game_carves.cpp workload.cpp
        LIBRARIES level_parts benchmark::benchmark)
endif()

# scripts/baseline sets this.
if(MORDANT_BUILD_EXAMPLES AND MORDANT_BEFORE_DIR)
    add_library(binds_before STATIC game_binds.cpp game_carves.cpp workload.cpp)
    mordant_strict(binds_before)
    target_compile_definitions(binds_before PRIVATE mordant=mordant_before bench=bench_before)
    target_include_directories(binds_before PRIVATE ${PROJECT_SOURCE_DIR} ${MORDANT_BEFORE_DIR}/include)
    target_link_libraries(binds_before PRIVATE ${MORDANT_BEFORE_DIR}/build/src/libmordant.a
        benchmark::benchmark Eigen3::Eigen hwy::hwy TBB::tbb tl::expected)
    target_compile_definitions(mordant_game_bench PRIVATE MORDANT_WITH_BEFORE)
    target_link_libraries(mordant_game_bench PRIVATE binds_before)
endif()
