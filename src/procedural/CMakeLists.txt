# Always static, so that a game links only the parts that it uses.
add_library(mordant_procedural STATIC
    cooldown.cpp
    events.cpp
    generators.cpp
    geometry.cpp
    model.cpp
    runs.cpp
    service.cpp
    validation.cpp
)
mordant_library(mordant_procedural procedural)
mordant_precompile(mordant_procedural)
target_link_libraries(mordant_procedural PUBLIC mordant)
