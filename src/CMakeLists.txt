file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(snugpack ${sources})
add_library(snugpack::snugpack ALIAS snugpack)

target_include_directories(snugpack
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE .)
# C++20 is not passed on to users: the C header does not need it, and a C project could not meet it.
set_target_properties(snugpack PROPERTIES
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
if(NOT MSVC)
    target_compile_options(snugpack PRIVATE -fno-exceptions -fno-rtti -ffp-contract=off)
    # The atlas's calls are so short that where they begin in a cache line moves their time by 5%.
    target_compile_options(snugpack PRIVATE $<$<CONFIG:Release>:-falign-functions=64>)
endif()
if(BUILD_SHARED_LIBS)
    target_compile_definitions(snugpack PRIVATE SNUG_BUILDING_SHARED)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        target_link_options(snugpack PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
    endif()
endif()

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
target_link_libraries(snugpack PRIVATE ${CMAKE_THREAD_LIBS_INIT})

# What a C compiler must be told to link, and a C++ compiler adds by itself.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_runtime "" ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
if(NOT BUILD_SHARED_LIBS)
    foreach(library IN LISTS cxx_runtime)
        target_link_libraries(snugpack INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
    endforeach()
endif()
list(TRANSFORM cxx_runtime PREPEND -l)
set(SNUGPACK_RUNTIME_FLAGS ${cxx_runtime} ${CMAKE_THREAD_LIBS_INIT} PARENT_SCOPE)

# The searches would crawl without it, and the rest builds faster unoptimised.
if(SNUGPACK_SANITIZE)
    target_compile_options(snugpack PRIVATE -O1)
endif()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h *.inl ../include/*)
set(generator ${PROJECT_SOURCE_DIR}/cmake/single-header.cmake)
set(single_header ${PROJECT_BINARY_DIR}/single/snugpack_single.h)
add_custom_command(OUTPUT ${single_header}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${single_header} -P ${generator}
    DEPENDS ${sources} ${headers} ${generator} ${PROJECT_SOURCE_DIR}/cmake/single-header.h.in
    VERBATIM)
add_custom_target(snugpack_single_header DEPENDS ${single_header})
