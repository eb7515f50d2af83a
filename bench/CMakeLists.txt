find_package(fmt REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_rect_pack.h REQUIRED)

foreach(name dynamic pack)
    add_executable(bench_${name} ${name}_bench.cpp)
    # The generated sets are those of the tests.
    target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_include_directories(bench_${name} SYSTEM PRIVATE ${STB_INCLUDE_DIR})
    target_link_libraries(bench_${name} PRIVATE snugpack::snugpack fmt::fmt)
endforeach()
