# One program, on stb_rect_pack.h and on the drop-in. tests/tool/test_stb.py compares the two.
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

function(add_baker packer header)
    add_executable(bake_font_${packer} bake_font.cpp rect_pack.c)
    target_compile_definitions(bake_font_${packer} PRIVATE RECT_PACK_HEADER="${header}")
    target_link_libraries(bake_font_${packer} PRIVATE PkgConfig::imgui ${ARGN})
    set_target_properties(bake_font_${packer} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
endfunction()

add_baker(stb stb/stb_rect_pack.h)
add_baker(snugpack snugpack/compat/stb_rect_pack.h snugpack::light)
limit_test_times()
