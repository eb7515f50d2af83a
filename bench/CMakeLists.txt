find_package(fmt REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_rect_pack.h REQUIRED)

add_executable(bench_pack pack_bench.cpp)
# The generated sets are those of the tests.
target_include_directories(bench_pack PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(bench_pack SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(bench_pack PRIVATE snugpack::snugpack fmt::fmt)
