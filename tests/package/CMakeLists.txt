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

add_executable(game game.cpp)
target_link_libraries(game PRIVATE mordant::mordant mordant::procedural)
