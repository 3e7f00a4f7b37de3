# A game's build, with none of the tool's dependencies in reach.
cmake_minimum_required(VERSION 3.24)
project(game LANGUAGES C CXX)

if(MORDANT_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(mordant GIT_REPOSITORY ${MORDANT_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(mordant)
else()
    find_package(mordant 1.0 REQUIRED)
endif()

function(add_game name)
    add_executable(${name} game.cpp)
    target_compile_options(${name} PRIVATE ${ARGN})
    target_link_libraries(${name} PRIVATE mordant::mordant mordant::procedural)
endfunction()

if(NOT DEFINED MORDANT_BUILD_COMPANION OR MORDANT_BUILD_COMPANION)
    add_game(game)
    add_game(game_bare -fno-exceptions -fno-rtti)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
        # Without inlining, this leaves the linker its own copies of the inline functions that the library uses.
        add_game(game_avx2 -mavx2 -mfma -ffp-contract=fast -O2 -fno-inline)
    endif()
endif()

add_executable(plain_c ../../examples/plain_c.c)
target_link_libraries(plain_c PRIVATE mordant::mordant)
add_executable(plain_c_alone ../../examples/plain_c.c)
target_link_libraries(plain_c_alone PRIVATE mordant::c)
