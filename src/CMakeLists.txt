include(../cmake/light-sources.cmake)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.cpp)
set(light_sources ${sources})
list(FILTER light_sources INCLUDE REGEX ${light_pattern})
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
list(TRANSFORM light_sources PREPEND ${PROJECT_SOURCE_DIR}/)

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
# What a C compiler must be told to link, and a C++ compiler adds by itself.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_runtime "" ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})

function(add_snugpack_library name)
    add_library(${name} ${ARGN})
    target_include_directories(${name}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE .)
    # C++20 is not passed on to users: the C header does not need it, and a C project could not meet it.
    set_target_properties(${name} PROPERTIES
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}
        POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
    # A project that includes this one compiles only what it links.
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT SNUGPACK_INSTALL)
        set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    if(NOT MSVC)
        target_compile_options(${name} PRIVATE -fno-exceptions -fno-rtti -ffp-contract=off)
    endif()
    # The searches would crawl without it, and the rest builds faster unoptimised.
    if(SNUGPACK_SANITIZE)
        target_compile_options(${name} PRIVATE -O1)
    endif()
    target_link_libraries(${name} PRIVATE ${CMAKE_THREAD_LIBS_INIT})
    get_target_property(type ${name} TYPE)
    if(type STREQUAL SHARED_LIBRARY)
        target_compile_definitions(${name} PRIVATE SNUG_BUILDING_SHARED)
        if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
            target_link_options(${name} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
        endif()
    else()
        foreach(library IN LISTS cxx_runtime)
            target_link_libraries(${name} INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
        endforeach()
    endif()
endfunction()

add_snugpack_library(snugpack ${sources})
if(NOT CMAKE_UNITY_BUILD)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
    set_target_properties(snugpack PROPERTIES UNITY_BUILD ${SNUGPACK_UNITY} UNITY_BUILD_MODE GROUP)
endif()
add_library(snugpack::snugpack ALIAS snugpack)
if(NOT MSVC)
    # The atlas's calls are so short that where they begin in a cache line moves their time by 5%.
    target_compile_options(snugpack PRIVATE $<$<CONFIG:Release>:-falign-functions=64>)
endif()

add_snugpack_library(snugpack_light STATIC ${light_sources})
add_library(snugpack::light ALIAS snugpack_light)
target_compile_definitions(snugpack_light PRIVATE SNUGPACK_LIGHT)
set_target_properties(snugpack_light PROPERTIES EXPORT_NAME light UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT MSVC)
    target_compile_options(snugpack_light PRIVATE $<$<CONFIG:Release>:-O2>)
endif()

if(SNUGPACK_BENCH)
    set(pack_sources ${sources})
    list(FILTER pack_sources INCLUDE REGEX "/src/(base|pack)/")
    add_snugpack_library(snugpack_tunable STATIC EXCLUDE_FROM_ALL ${pack_sources})
    target_compile_definitions(snugpack_tunable PUBLIC SNUGPACK_TUNABLE)
    target_include_directories(snugpack_tunable INTERFACE .)
    set_target_properties(snugpack_tunable PROPERTIES UNITY_BUILD OFF POSITION_INDEPENDENT_CODE OFF)
endif()

list(TRANSFORM cxx_runtime PREPEND -l)
set(SNUGPACK_RUNTIME_FLAGS ${cxx_runtime} ${CMAKE_THREAD_LIBS_INIT} PARENT_SCOPE)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h *.inl ../include/*)
set(generator ${PROJECT_SOURCE_DIR}/cmake/single-header.cmake)
set(single_header ${PROJECT_BINARY_DIR}/single/snugpack_single.h)
add_custom_command(OUTPUT ${single_header}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${single_header} -P ${generator}
    DEPENDS ${sources} ${headers} ${generator} ../cmake/single-header.h.in ../cmake/light-sources.cmake
    VERBATIM)
add_custom_target(snugpack_single_header DEPENDS ${single_header})
