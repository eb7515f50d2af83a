add_library(snugpack
    atlas/atlas.cpp
    atlas/bins.cpp
    atlas/corners.cpp
    atlas/holes.cpp
    atlas/plans.cpp
    atlas/relayout.cpp
    atlas/space.cpp
    atlas/space_cells.cpp
    base/arena.cpp
    base/library.cpp
    base/parallel.cpp
    base/sort.cpp
    cache/cache.cpp
    cache/cache_api.cpp
    cache/clearing.cpp
    cache/entries.cpp
    cache/history.cpp
    cache/victims.cpp
    pack/bounds.cpp
    pack/breeder.cpp
    pack/chain.cpp
    pack/fill_beam.cpp
    pack/fill_greedy.cpp
    pack/fill_state.cpp
    pack/free_rects.cpp
    pack/genome.cpp
    pack/groups.cpp
    pack/inventory.cpp
    pack/kernels.cpp
    pack/model.cpp
    pack/moves.cpp
    pack/output.cpp
    pack/pack.cpp
    pack/page_rules.cpp
    pack/pages.cpp
    pack/plain.cpp
    pack/request.cpp
    pack/request_pins.cpp
    pack/request_rules.cpp
    pack/row_sum.cpp
    pack/search.cpp
    pack/shape_index.cpp
    pack/stockpile.cpp
    pack/terrain.cpp
    pack/track.cpp
    pack/trial.cpp
    pack/widths.cpp
)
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
endif()
if(BUILD_SHARED_LIBS)
    target_compile_definitions(snugpack PRIVATE SNUG_BUILDING_SHARED)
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
