# The C API as a module with no JavaScript of Emscripten's. It exports the functions that the TypeScript calls.
file(GLOB callers CONFIGURE_DEPENDS ../src/*.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${callers})
set(exports "")
foreach(caller IN LISTS callers)
    file(READ ${caller} text)
    string(REGEX MATCHALL "[.]mordant_[a-z_]+" calls "${text}")
    list(APPEND exports ${calls})
endforeach()
list(REMOVE_DUPLICATES exports)
list(TRANSFORM exports REPLACE "^[.]" "_")
list(JOIN exports "," exports)

# The package must stay within 400 KB. So all of it is compiled for size, and what a splash spends no time in is
# compiled apart, as small as can be. The thresholds are the highest that fit.
set(seldom "^(c|catalog|mesh|kit|solid/(builder|shell|saved|flipbook|load|rigid|query))/"
    posed regrowth shards leaving embers march collider carved_mesh edits checks holding)
list(JOIN seldom "|" seldom)
get_target_property(sources mordant SOURCES)
set(small ${sources})
list(FILTER small INCLUDE REGEX ${seldom})
list(FILTER sources EXCLUDE REGEX ${seldom})
list(TRANSFORM small PREPEND ${PROJECT_SOURCE_DIR}/src/)
add_library(mordant_small OBJECT ${small})
foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES
        CXX_VISIBILITY_PRESET)
    get_target_property(value mordant ${property})
    set_property(TARGET mordant_small PROPERTY ${property} ${value})
endforeach()
target_include_directories(mordant_small SYSTEM PRIVATE ${MORDANT_XXHASH_INCLUDE_DIR})
set_property(TARGET mordant PROPERTY SOURCES ${sources} $<TARGET_OBJECTS:mordant_small>)
target_compile_options(mordant_small PRIVATE -Oz -flto)
target_compile_options(mordant PRIVATE
    -Os -flto "SHELL:-mllvm -inline-threshold=45" "SHELL:-mllvm -inlinehint-threshold=150")

add_executable(mordant_wasm heap.c)
mordant_strict(mordant_wasm)
target_link_libraries(mordant_wasm PRIVATE mordant::c)
set_target_properties(mordant_wasm PROPERTIES OUTPUT_NAME mordant SUFFIX .wasm)
target_link_options(mordant_wasm PRIVATE
    -Oz -flto LINKER:--mllvm=-inline-threshold=20 LINKER:--mllvm=-inlinehint-threshold=20
    "-sBINARYEN_EXTRA_PASSES=--traps-never-happen,--gufa,-Oz"
    --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_HEAP=4MB -sSTACK_SIZE=1MB
    -sEXPORTED_FUNCTIONS=_malloc,_free,_heap_in_use,${exports})
