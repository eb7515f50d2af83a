set(json nlohmann_json::nlohmann_json)
add_part(rects FOLDERS rects replay table OPTIMISE 2 USES tool_pages ${json})
add_part(cli FOLDERS cli project usage OPTIMISE 1 USES tool_builder tool_rects CLI11::CLI11 tomlplusplus::tomlplusplus)
# Apart, so that it compiles beside the rest. Not at -O0: the linker would give its slow std::string to the whole program.
set_source_files_properties(cli/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(snugpack_tool main.cpp)
target_link_libraries(snugpack_tool PRIVATE tool_cli)
set_target_properties(snugpack_tool PROPERTIES OUTPUT_NAME snugpack EXPORT_NAME command)
add_executable(snugpack::command ALIAS snugpack_tool)
if(WIN32)
    include(${PROJECT_SOURCE_DIR}/cmake/windows/command.cmake)
endif()
if(EMSCRIPTEN)
    return() # it has no shared libraries
endif()

# Always shared, so that its users need none of the codecs' headers or flags.
add_library(snugpack_sheet SHARED library/sheet.cpp ${PROJECT_SOURCE_DIR}/builder/disk/platform_libraries.cpp)
add_library(snugpack::sheet ALIAS snugpack_sheet)
target_link_libraries(snugpack_sheet PRIVATE tool_sheet ${CMAKE_DL_LIBS})
target_include_directories(snugpack_sheet PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_definitions(snugpack_sheet PRIVATE SNUG_BUILDING_SHEET)
target_compile_features(snugpack_sheet PUBLIC cxx_std_20)
set_target_properties(snugpack_sheet PROPERTIES
    EXPORT_NAME sheet VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} CXX_VISIBILITY_PRESET hidden)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(snugpack_sheet PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/sheet-exports.map)
endif()

if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(snugpack_tool PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
    set_target_properties(snugpack_sheet PROPERTIES INSTALL_RPATH "$ORIGIN")
endif()
