foreach(language c cpp)
    add_executable(first_use_${language} first_use.${language})
    target_link_libraries(first_use_${language} PRIVATE snugpack::snugpack)
    add_test(NAME example.first_use_${language} COMMAND first_use_${language})
    set_tests_properties(example.first_use_${language} PROPERTIES PASS_REGULAR_EXPRESSION "page (60x80|80x60)")
endforeach()

# tests/tool/test_examples.py runs these.
find_package(Freetype REQUIRED)
add_executable(glyph_cache glyph_cache.cpp)
target_link_libraries(glyph_cache PRIVATE snugpack::snugpack Freetype::Freetype)

find_package(OpenGL REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2)
add_executable(sprite_stream sprite_stream.cpp)
target_link_libraries(sprite_stream PRIVATE snugpack::snugpack OpenGL::GL PNG::PNG PkgConfig::sdl)

add_executable(make_sheet make_sheet.cpp)
target_link_libraries(make_sheet PRIVATE snugpack::sheet)
limit_test_times()
