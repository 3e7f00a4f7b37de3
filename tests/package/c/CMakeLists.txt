# A game in C, which has no C++ compiler enabled unless it asks for the C++ example too.
cmake_minimum_required(VERSION 3.24)
project(game LANGUAGES C)

find_package(mordant 1.1 REQUIRED COMPONENTS c)
add_executable(plain_c ../../../examples/plain_c.c)
target_link_libraries(plain_c PRIVATE mordant::c)

if(ALSO_IN_CXX)
    enable_language(CXX)
    add_executable(first_wall ../../../examples/first_wall.cpp)
    target_link_libraries(first_wall PRIVATE mordant::mordant)
endif()
