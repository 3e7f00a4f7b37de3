# The C API as a module with no JavaScript of Emscripten's. It exports the functions that native.ts declares.
set(declarations ${CMAKE_CURRENT_SOURCE_DIR}/../src/native.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declarations})
file(READ ${declarations} text)
string(REGEX MATCHALL "mordant_[a-z_]+:" exports "${text}")
list(TRANSFORM exports REPLACE "(.*):" "_\\1")
list(JOIN exports "," exports)

add_executable(mordant_wasm heap.c)
mordant_strict(mordant_wasm)
target_link_libraries(mordant_wasm PRIVATE mordant::c)
set_target_properties(mordant_wasm PROPERTIES OUTPUT_NAME mordant SUFFIX .wasm)
target_link_options(mordant_wasm PRIVATE
    -Oz --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_HEAP=4MB -sSTACK_SIZE=1MB
    -sEXPORTED_FUNCTIONS=_malloc,_free,_heap_in_use,${exports})
