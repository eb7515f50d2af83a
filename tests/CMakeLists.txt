find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC snugpack::snugpack)

add_executable(soak soak.cpp)
target_link_libraries(soak PRIVATE test_support)

if(SNUGPACK_SANITIZE)
    target_compile_options(test_support PRIVATE -O1)
endif()
if(SNUGPACK_TOOL AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_subdirectory(fuzz)
endif()

file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${core_sources})
target_link_libraries(core_tests PRIVATE test_support GTest::gtest_main)
# Suites named Slow... run whole `best` searches, which would take minutes under a sanitizer.
if(SNUGPACK_SANITIZE)
    gtest_discover_tests(core_tests TEST_FILTER -Slow* DISCOVERY_MODE PRE_TEST)
else()
    gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST)
    if(SNUGPACK_INSTALL)
        add_test(NAME consumers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consumers/check.sh ${PROJECT_BINARY_DIR})
    endif()
endif()

if(SNUGPACK_TOOL)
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
