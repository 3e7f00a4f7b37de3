# Compiler options. All are private: none reaches a consumer.

set(MORDANT_GNU_LIKE "$<AND:$<CXX_COMPILER_ID:GNU,Clang,AppleClang>,$<NOT:$<BOOL:${MSVC}>>>")

# For every target of the project.
function(mordant_strict target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # Fusing a multiply and an add changes the last bit, and so the order.
    target_compile_options(${target} PRIVATE
        "$<${MORDANT_GNU_LIKE}:-fno-fast-math;-ffp-contract=off>"
        "$<$<BOOL:${MSVC}>:/fp:precise>")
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
    target_link_libraries(${target} PUBLIC Eigen3::Eigen tl::expected)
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
