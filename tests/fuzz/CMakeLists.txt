file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fuzzer EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzzer PRIVATE test_support tool_cli)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzzer PROPERTIES UNITY_BUILD ${SNUGPACK_UNITY} UNITY_BUILD_BATCH_SIZE 0)

if(SNUGPACK_SANITIZE MATCHES fuzzer)
    # Tracing comparisons helps to find a format's keywords. In a search it only takes time.
    foreach(target snugpack test_support)
        target_compile_options(${target} PRIVATE -fno-sanitize-coverage=trace-cmp)
    endforeach()
endif()
