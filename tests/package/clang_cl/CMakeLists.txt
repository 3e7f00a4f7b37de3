# A multiply and an add under the project's flags, and under /fp:precise alone. It needs no Windows headers.
cmake_minimum_required(VERSION 3.24)
project(clang_cl LANGUAGES CXX)
include(../../../cmake/targets.cmake)

file(WRITE ${PROJECT_BINARY_DIR}/blend.cpp "float blend(float a, float b, float c) { return a * b + c; }\n")
add_compile_options(/O2 /arch:AVX2 /fp:precise)
add_library(plain OBJECT ${PROJECT_BINARY_DIR}/blend.cpp)
add_library(strict OBJECT ${PROJECT_BINARY_DIR}/blend.cpp)
mordant_strict(strict)
