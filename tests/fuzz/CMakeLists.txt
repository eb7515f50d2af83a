file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fuzzer EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzzer PRIVATE
    test_support tool_font tool_project tool_rects tool_replay tool_sheet tool_unpack tool_wallpaper)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

if(SNUGPACK_SANITIZE MATCHES fuzzer)
    # A project's keys are read by the command's own flags, which are in no library. They are linted with the command.
    find_package(CLI11 REQUIRED)
    list(APPEND flag_sources pack_flags.cpp project_jobs.cpp sheet_flags.cpp)
    list(TRANSFORM flag_sources PREPEND ${PROJECT_SOURCE_DIR}/tool/cli/)
    add_library(fuzzed_flags OBJECT EXCLUDE_FROM_ALL ${flag_sources})
    target_link_libraries(fuzzed_flags PUBLIC tool_project tool_sheet CLI11::CLI11)
    target_link_libraries(fuzzer PRIVATE fuzzed_flags)

    # Tracing comparisons helps to find a format's keywords. In a search it only takes time.
    foreach(target snugpack test_support)
        target_compile_options(${target} PRIVATE -fno-sanitize-coverage=trace-cmp)
    endforeach()
endif()
