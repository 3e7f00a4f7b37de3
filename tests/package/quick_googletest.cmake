# GoogleTest's own code need not be fast. Pass this file as CMAKE_PROJECT_googletest-distribution_INCLUDE.
add_compile_options(-O0)
