include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mordant)

install(TARGETS mordant mordant_procedural EXPORT mordant-targets)
install(DIRECTORY include/mordant TYPE INCLUDE)
install(EXPORT mordant-targets NAMESPACE mordant:: DESTINATION ${package_dir})

configure_package_config_file(cmake/mordant-config.cmake.in mordant-config.cmake
    INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(mordant-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/mordant-config.cmake ${PROJECT_BINARY_DIR}/mordant-config-version.cmake
    DESTINATION ${package_dir})

# The pkg-config file finds its prefix from its own place, so that the package can move.
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(BUILD_SHARED_LIBS)
    set(pc_cflags -DMORDANT_SHARED)
else()
    set(pc_requires libhwy)
    if(MORDANT_WITH_TBB)
        string(APPEND pc_requires " tbb")
    endif()
    # What a C program lacks of the C++ runtime.
    set(pc_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(REMOVE_ITEM pc_runtime "" ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
    list(TRANSFORM pc_runtime PREPEND -l)
    list(JOIN pc_runtime " " pc_runtime)
endif()
configure_file(cmake/mordant.pc.in mordant.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/mordant.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
    install(FILES README.md TYPE DOC)
    install(DIRECTORY docs TYPE DOC)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    include(CPack)
endif()
