function(docs_test name)
    add_test(NAME docs_${name} COMMAND ${PYTHON} -B -m unittest ${name}_test WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(docs_${name} PROPERTIES ENVIRONMENT "${ARGN}")
endfunction()

docs_test(links)
if(NOT MORDANT_BUILD_EXAMPLES)
    return()
endif()

# A page may quote the sources of these. Add only a target that a test runs.
set(quotable "")
foreach(target acid_wall burning_enemy crowd cuts example_tests first_wall late_joiner level level_parts matter
        melting_crates plain_c solid_in_c solid_upload thread_pool)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    list(TRANSFORM sources PREPEND ${folder}/)
    list(APPEND quotable ${sources})
endforeach()
list(JOIN quotable : quotable)
docs_test(snippets QUOTABLE=${quotable})

docs_test(commands MORDANT=$<TARGET_FILE:mordant_tool> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/tool)
docs_test(linking BUILD=${PROJECT_BINARY_DIR} CMAKE=${CMAKE_COMMAND} CXX=${CMAKE_CXX_COMPILER} "CXXFLAGS=${CMAKE_CXX_FLAGS}")
