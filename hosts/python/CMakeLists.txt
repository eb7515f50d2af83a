find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(snugpack_python STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE
    atlas.cpp cache.cpp conversions.cpp module.cpp mosaic.cpp pack.cpp search_watch.cpp)
if(SNUGPACK_STRICT)
    get_target_property(nanobind_library snugpack_python LINK_LIBRARIES)
    list(FILTER nanobind_library INCLUDE REGEX ^nanobind-)
    target_compile_options(${nanobind_library} PRIVATE -w)
endif()
target_include_directories(snugpack_python PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(snugpack_python PRIVATE snugpack)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # So that the wheel needs only the C library, and does not clash with another module's C++ runtime.
    target_link_options(snugpack_python PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
endif()
set(package ${CMAKE_CURRENT_BINARY_DIR}/snugpack)
set_target_properties(snugpack_python PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${package}> UNITY_BUILD ${SNUGPACK_UNITY} UNITY_BUILD_BATCH_SIZE 0)

# The stubs come from the built module, which must be imported for that.
configure_file(snugpack/_values.py ${package}/_values.py COPYONLY)
nanobind_add_stub(snugpack_python_stubs MODULE snugpack._core OUTPUT ${package}/_core.pyi
    PYTHON_PATH ${CMAKE_CURRENT_BINARY_DIR} DEPENDS snugpack_python snugpack/_values.py)

install(TARGETS snugpack_python LIBRARY DESTINATION snugpack)
# nanobind and its hash map are linked in, so their notices must come along.
file(READ ${NB_DIR}/../nanobind-${nanobind_VERSION}.dist-info/licenses/LICENSE nanobind_notice)
file(STRINGS ${NB_DIR}/ext/robin_map/include/tsl/robin_map.h map_notice LIMIT_COUNT 23)
list(JOIN map_notice "\n" map_notice)
file(WRITE ${package}/NOTICES "nanobind\n\n${nanobind_notice}\n\ntsl::robin_map\n\n${map_notice}\n")
install(FILES ${package}/_core.pyi ${package}/NOTICES DESTINATION snugpack)
