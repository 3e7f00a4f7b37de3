add_library(studio STATIC album.cpp asset.cpp runner.cpp)
mordant_strict(studio)
target_link_libraries(studio PUBLIC tool_parts bullet_adapter)
# The work is the library's, so more optimization here would only lengthen the build.
target_compile_options(studio PUBLIC "$<$<AND:${MORDANT_GNU_LIKE},$<CONFIG:Release>>:-O1>")
set_target_properties(studio PROPERTIES UNITY_BUILD ON)
