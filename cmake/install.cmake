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
