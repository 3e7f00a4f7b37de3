add_library(bullet_adapter STATIC world.cpp)
mordant_strict(bullet_adapter)
target_include_directories(bullet_adapter PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(bullet_adapter PUBLIC mordant::mordant PkgConfig::bullet)
