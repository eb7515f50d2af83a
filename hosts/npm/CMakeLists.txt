# Two builds fill the package's folder: a small one of the core alone, and one with the tool, for speed and with exceptions.
cmake_path(SET package NORMALIZE ${PROJECT_BINARY_DIR}/../npm/package)
set(every_module -O1 -sALLOW_MEMORY_GROWTH -sASSERTIONS=0 LINKER:--strip-all,--fatal-warnings)
# None of Emscripten's JavaScript comes with such a module.
set(standalone --no-entry -sSTANDALONE_WASM)
if(SNUGPACK_TOOL)
    include(tool.cmake)
    return()
endif()

function(add_module name)
    add_executable(${name}_module ${ARGN} numbers.cpp)
    target_include_directories(${name}_module PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name}_module PRIVATE snugpack)
    target_link_options(${name}_module PRIVATE ${every_module} ${standalone} -sSTACK_SIZE=1MB -sMALLOC=emmalloc)
    set_target_properties(${name}_module PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${package})
endfunction()

# Apart, so that a page that only packs downloads less.
add_module(pack pack.cpp)
add_module(textures atlas.cpp cache.cpp)

configure_file(package.json.in ${package}/package.json @ONLY)
file(GLOB scripts CONFIGURE_DEPENDS *.js)
foreach(file IN LISTS scripts ITEMS ${PROJECT_SOURCE_DIR}/LICENSE)
    configure_file(${file} ${package} COPYONLY)
endforeach()
# Parts of their C libraries are linked in, so their notices must come along.
configure_file(${EMSCRIPTEN_ROOT_PATH}/LICENSE ${package}/notices/emscripten.txt COPYONLY)
configure_file(${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT ${package}/notices/musl.txt COPYONLY)
