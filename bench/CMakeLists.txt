find_package(benchmark REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

mordant_program(mordant_bench
    SOURCES
        bind_bench.cpp
        box_bench.cpp
        kit_bench.cpp
        noise_bench.cpp
        plain_port.cpp
        procedural_bench.cpp
        progress_bench.cpp
        workload.cpp
    LIBRARIES mordant::procedural benchmark::benchmark_main PkgConfig::stb)
mordant_precompile(mordant_bench <benchmark/benchmark.h>)
