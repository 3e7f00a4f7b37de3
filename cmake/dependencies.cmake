# Each dependency comes from the game's own target, or an installed package, or a pinned archive, in that order.
# This sets MORDANT_EIGEN, MORDANT_EXPECTED, MORDANT_HIGHWAY and MORDANT_TBB to targets. The last may be empty.

include(FetchContent)
include(CheckIncludeFileCXX)

set(MORDANT_ARCHIVE_DIR ${PROJECT_BINARY_DIR}/archives CACHE PATH
    "Where fetched archives are kept. One that is already there is not downloaded")

# Sets <name>_SOURCE_DIR. The archive's own CMake is not run, since it would add options, tests and install rules.
function(mordant_fetch name archive url sha256)
    message(STATUS "Mordant: ${name} is not installed, so it comes from ${archive}")
    FetchContent_Declare(mordant_${name}
        URL ${url}
        URL_HASH SHA256=${sha256}
        DOWNLOAD_DIR ${MORDANT_ARCHIVE_DIR}
        DOWNLOAD_NAME ${archive}
        SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(mordant_${name})
    set(${name}_SOURCE_DIR ${mordant_${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# The C++ API includes these headers, so they are installed with it, and so are their terms.
set(MORDANT_BUNDLED_DIR ${CMAKE_INSTALL_INCLUDEDIR}/mordant-bundled)
function(mordant_bundle target include_dir folder terms)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${include_dir})
    install(DIRECTORY ${include_dir}/${folder} DESTINATION ${MORDANT_BUNDLED_DIR})
    install(FILES ${terms} DESTINATION ${MORDANT_BUNDLED_DIR}/${folder})
endfunction()

# Eigen's version file treats 5 as unfit for a request of 3.4, so no version is asked for.
set(MORDANT_EIGEN Eigen3::Eigen)
if(NOT TARGET ${MORDANT_EIGEN})
    find_package(Eigen3 QUIET NO_MODULE)
endif()
if(NOT TARGET ${MORDANT_EIGEN})
    mordant_fetch(eigen eigen-3.4.0.tar.bz2 https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.bz2
        b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626)
    set(MORDANT_EIGEN mordant_eigen)
    mordant_bundle(mordant_eigen ${eigen_SOURCE_DIR} Eigen ${eigen_SOURCE_DIR}/COPYING.MPL2)
endif()

set(MORDANT_EXPECTED tl::expected)
if(NOT TARGET ${MORDANT_EXPECTED})
    find_package(tl-expected QUIET)
endif()
if(NOT TARGET ${MORDANT_EXPECTED})
    mordant_fetch(expected tl-expected-1.1.0.tar.gz https://github.com/TartanLlama/expected/archive/refs/tags/v1.1.0.tar.gz
        1db357f46dd2b24447156aaf970c4c40a793ef12a8a9c2ad9e096d9801368df6)
    set(MORDANT_EXPECTED mordant_expected)
    mordant_bundle(mordant_expected ${expected_SOURCE_DIR}/include tl ${expected_SOURCE_DIR}/COPYING)
endif()

# Highway's own build names its target without a namespace.
if(NOT TARGET hwy::hwy AND NOT TARGET hwy)
    find_package(hwy QUIET)
endif()
if(TARGET hwy::hwy)
    set(MORDANT_HIGHWAY hwy::hwy)
elseif(TARGET hwy)
    set(MORDANT_HIGHWAY hwy)
else()
    mordant_fetch(highway highway-1.2.0.tar.gz https://github.com/google/highway/archive/refs/tags/1.2.0.tar.gz
        7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343)
    # Only the part that picks an instruction set. Its objects go into the library, which then stands alone.
    set(MORDANT_HIGHWAY mordant_highway)
    add_library(mordant_highway STATIC
        ${highway_SOURCE_DIR}/hwy/abort.cc ${highway_SOURCE_DIR}/hwy/per_target.cc ${highway_SOURCE_DIR}/hwy/targets.cc)
    target_compile_features(mordant_highway PRIVATE cxx_std_20)
    target_compile_options(mordant_highway PRIVATE $<$<BOOL:${EMSCRIPTEN}>:-msimd128>)
    target_include_directories(mordant_highway SYSTEM PUBLIC ${highway_SOURCE_DIR})
    set_target_properties(mordant_highway PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden UNITY_BUILD OFF COMPILE_WARNING_AS_ERROR OFF)
    check_include_file_cxx(sys/auxv.h MORDANT_HAS_AUXV)
    if(NOT MORDANT_HAS_AUXV)
        target_compile_definitions(mordant_highway PUBLIC TOOLCHAIN_MISS_SYS_AUXV_H TOOLCHAIN_MISS_ASM_HWCAP_H)
    endif()
endif()

find_path(MORDANT_XXHASH_INCLUDE_DIR xxhash.h DOC "The folder of xxhash.h, version 0.8 or later")
if(NOT MORDANT_XXHASH_INCLUDE_DIR)
    mordant_fetch(xxhash xxhash-0.8.3.tar.gz https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz
        aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)
    set(MORDANT_XXHASH_INCLUDE_DIR ${xxhash_SOURCE_DIR})
endif()

set(MORDANT_TBB "")
if(MORDANT_WITH_TBB AND NOT TARGET TBB::tbb)
    find_package(TBB QUIET)
endif()
if(MORDANT_WITH_TBB AND TARGET TBB::tbb)
    set(MORDANT_TBB TBB::tbb)
elseif(MORDANT_WITH_TBB)
    message(STATUS "Mordant: oneTBB is not installed, so threads come only from the game's job system")
endif()
