# What snugpack.exe needs beyond the command of other systems, and the target snugpack_zip.
enable_language(RC)
configure_file(${CMAKE_CURRENT_LIST_DIR}/snugpack.rc.in snugpack.rc @ONLY)
target_sources(snugpack_tool PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/snugpack.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/snugpack.rc PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/snugpack.manifest)

# The limits on nesting are made for the stack that Linux gives each thread.
set(stack_bytes 8388608)
if(MSVC)
    target_link_options(snugpack_tool PRIVATE /STACK:${stack_bytes} /MANIFEST:NO)
else()
    target_link_options(snugpack_tool PRIVATE
        LINKER:--stack,${stack_bytes},--gc-sections,--no-insert-timestamp $<$<CONFIG:Release>:-s>)
endif()

if(NOT MINGW OR NOT SNUGPACK_SOURCES)
    return()
endif()

# The first holds the licences of the MinGW-w64 runtime and of winpthreads, the second GCC's Runtime Library Exception.
set(notices ${PROJECT_BINARY_DIR}/notices)
configure_file(/usr/share/doc/mingw-w64-common/copyright ${notices}/mingw-w64.txt COPYONLY)
configure_file(/usr/share/doc/gcc-mingw-w64-base/copyright ${notices}/gcc-runtime.txt COPYONLY)
configure_file(/usr/share/common-licenses/GPL-3 ${notices}/gcc-runtime-GPL-3.txt COPYONLY)

set(contents ${PROJECT_BINARY_DIR}/zip)
set(zip ${PROJECT_BINARY_DIR}/snugpack-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR}.zip)
add_custom_target(snugpack_zip
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${contents}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${notices} ${contents}/notices
    COMMAND ${CMAKE_COMMAND} -E copy_directory docs ${contents}/docs
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:snugpack_tool> CHANGELOG.md LICENSE README.md ${contents}
    COMMAND ${CMAKE_COMMAND} -E chdir ${contents}
            ${CMAKE_COMMAND} -E tar cf ${zip} --format=zip snugpack.exe CHANGELOG.md LICENSE README.md docs notices
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
add_dependencies(snugpack_zip snugpack_tool)
