find_package(fmt REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_rect_pack.h REQUIRED)

foreach(name dynamic pack)
    add_executable(bench_${name} ${name}_bench.cpp)
    # The generated sets are those of the tests.
    target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_include_directories(bench_${name} SYSTEM PRIVATE ${STB_INCLUDE_DIR})
    target_link_libraries(bench_${name} PRIVATE snugpack::snugpack fmt::fmt)
endforeach()

# These compile the packer a second time, so they are built only when asked for.
add_library(bench_workload STATIC EXCLUDE_FROM_ALL workload.cpp)
target_include_directories(bench_workload PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_workload PUBLIC snugpack_tunable fmt::fmt)
foreach(name ablate tune)
    add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
    target_link_libraries(${name} PRIVATE bench_workload)
endforeach()

if(SNUGPACK_TOOL)
    add_executable(bench_deflate deflate_bench.cpp)
    target_link_libraries(bench_deflate PRIVATE tool_builder)
endif()
