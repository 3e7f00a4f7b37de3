mordant_program(cuts
    SOURCES album.cpp asset.cpp doorway.cpp forearm.cpp main.cpp props.cpp tower.cpp
    LIBRARIES tool_parts bullet_adapter CLI11::CLI11)
# The work is the library's, so more optimization here would only lengthen the build.
target_compile_options(cuts PRIVATE "$<$<AND:${MORDANT_GNU_LIKE},$<CONFIG:Release>>:-O1>")
set_target_properties(cuts PROPERTIES UNITY_BUILD ON)
