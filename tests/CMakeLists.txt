# The slowest test takes under a quarter of this, also under a sanitizer or an emulator.
set(SNUGPACK_TEST_SECONDS 600 CACHE STRING "The time limit of each test")
include(GoogleTest)

# For all that add_test has added in the calling folder.
function(limit_test_times)
    get_directory_property(tests TESTS)
    if(tests)
        set_tests_properties(${tests} PROPERTIES TIMEOUT ${SNUGPACK_TEST_SECONDS})
    endif()
endfunction()

add_subdirectory(core)
add_subdirectory(released)
if(CMAKE_CROSSCOMPILING)
    return()
endif()

add_executable(soak soak.cpp)
target_link_libraries(soak PRIVATE test_support)

if(SNUGPACK_TOOL AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_subdirectory(fuzz)
endif()

if(SNUGPACK_INSTALL AND NOT SNUGPACK_SANITIZE)
    add_test(NAME consumers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consumers/check.sh ${PROJECT_BINARY_DIR})
endif()

if(SNUGPACK_TOOL)
    add_subdirectory(compat)
    add_subdirectory(pipelines)
    add_subdirectory(tables)
    # The first python3 on the PATH may be one that does not see the system's Pillow.
    find_program(SNUGPACK_PYTHON python3 HINTS /usr/bin REQUIRED)
    file(GLOB suites CONFIGURE_DEPENDS tool/test_*.py)
    list(TRANSFORM suites REPLACE ".*/test_(.*)\\.py$" "\\1")
    foreach(suite IN LISTS suites)
        add_test(NAME tool.${suite} COMMAND ${SNUGPACK_PYTHON} -B -m unittest test_${suite}
                 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tool)
        set_tests_properties(tool.${suite} PROPERTIES
                             ENVIRONMENT "SNUGPACK=$<TARGET_FILE:snugpack_tool>;SNUGPACK_BUILD=${PROJECT_BINARY_DIR}")
    endforeach()
endif()
limit_test_times()
