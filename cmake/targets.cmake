# Compiler options. All are private: none reaches a consumer.

set(MORDANT_GNU_LIKE "$<AND:$<CXX_COMPILER_ID:GNU,Clang,AppleClang,IntelLLVM>,$<NOT:$<BOOL:${MSVC}>>>")
set(MORDANT_CLANG_CL "$<AND:$<CXX_COMPILER_ID:Clang,IntelLLVM>,$<BOOL:${MSVC}>>")

include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__i386__ "" MORDANT_FOR_X86_32)

# GCC cannot align the stack for AVX on Windows, yet it may use instructions that need that.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    include(CheckCXXCompilerFlag)
    check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move MORDANT_UNALIGNED_MOVES)
endif()

# What a C program lacks of the C++ runtime, to link a static library.
set(MORDANT_CXX_RUNTIME "")
if(NOT BUILD_SHARED_LIBS)
    set(MORDANT_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(REMOVE_ITEM MORDANT_CXX_RUNTIME "" ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
endif()

# For every target of the project.
function(mordant_strict target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # Fusing a multiply and an add changes the last bit, and so the order. So do the x87's wider registers.
    # clang-cl fuses even under /fp:precise. For MSVC, see src/base/float_mode.hpp.
    target_compile_options(${target} PRIVATE
        "$<${MORDANT_GNU_LIKE}:-fno-fast-math;-ffp-contract=off>"
        "$<$<AND:${MORDANT_GNU_LIKE},$<BOOL:${MORDANT_FOR_X86_32}>>:-msse2;-mfpmath=sse>"
        "$<$<BOOL:${MORDANT_UNALIGNED_MOVES}>:-Wa,-muse-unaligned-vector-move>"
        "$<$<BOOL:${EMSCRIPTEN}>:-msimd128>"
        "$<$<BOOL:${MSVC}>:/fp:precise;/utf-8;/bigobj>"
        "$<${MORDANT_CLANG_CL}:/clang:-ffp-contract=off>")
    target_compile_definitions(${target} PRIVATE $<$<PLATFORM_ID:Windows>:NOMINMAX>)
    if(PROJECT_IS_TOP_LEVEL)
        target_compile_options(${target} PRIVATE
            "$<${MORDANT_GNU_LIKE}:-Wall;-Wextra;-Wpedantic;-Wconversion;-Wshadow>")
    endif()
endfunction()

# For the libraries that consumers link, as mordant::<alias>.
function(mordant_library target alias)
    mordant_strict(${target})
    add_library(mordant::${alias} ALIAS ${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${alias}
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}
        POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE ${PROJECT_SOURCE_DIR})
    # An installed package attaches its dependencies in mordant-config.cmake.
    target_link_libraries(${target} PUBLIC $<BUILD_INTERFACE:${MORDANT_EIGEN}> $<BUILD_INTERFACE:${MORDANT_EXPECTED}>)
    target_compile_options(${target} PRIVATE "$<${MORDANT_GNU_LIKE}:-fno-math-errno>")
    if(BUILD_SHARED_LIBS)
        target_compile_definitions(${target} PUBLIC MORDANT_SHARED)
    endif()
endfunction()

# Most of this project's build time is spent reading these again.
function(mordant_precompile target)
    if(PROJECT_IS_TOP_LEVEL)
        target_precompile_headers(${target} PRIVATE <Eigen/Geometry> <tl/expected.hpp> <memory> <span> ${ARGN})
    endif()
endfunction()

function(mordant_program target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    add_executable(${target} ${ARG_SOURCES})
    mordant_strict(${target})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${target} PRIVATE mordant::mordant ${ARG_LIBRARIES})
endfunction()
