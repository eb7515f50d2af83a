include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/snugpack)
install(TARGETS snugpack EXPORT snugpack)
install(DIRECTORY include/snugpack TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT snugpack NAMESPACE snugpack:: FILE snugpack-config.cmake DESTINATION ${package_dir})
# A program written for one release works with every later one.
write_basic_package_version_file(snugpack-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/snugpack-config-version.cmake DESTINATION ${package_dir})
if(SNUGPACK_TOOL)
    install(TARGETS snugpack_tool)
endif()

# Paths are relative to the .pc file, since `cmake --install --prefix` can move them.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN SNUGPACK_RUNTIME_FLAGS " " runtime_flags)
if(BUILD_SHARED_LIBS)
    set(pc_private_libs ${runtime_flags})
else()
    set(pc_libs ${runtime_flags})
endif()
configure_file(cmake/snugpack.pc.in snugpack.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/snugpack.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
