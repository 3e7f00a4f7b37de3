# The benchmarks borrow the level.
add_library(level_parts STATIC level.cpp modules.cpp)
mordant_strict(level_parts)
target_include_directories(level_parts PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(level_parts PUBLIC tool_parts)

if(bullet_FOUND)
    mordant_program(level SOURCES battle.cpp main.cpp view.cpp LIBRARIES level_parts bullet_adapter CLI11::CLI11)
endif()
