# Emscripten would take -fno-exceptions as a wish for a longjmp that does not go with the rest.
foreach(target snugpack vendored_harfbuzz)
    target_compile_options(${target} PRIVATE -sSUPPORT_LONGJMP=wasm)
endforeach()

# The limits on nesting are made for the stack that Linux gives a program.
list(APPEND every_module -sSTACK_SIZE=8MB -sMAXIMUM_MEMORY=4GB)

add_part(pipelines OPTIMISE s USES tool_collage tool_font tool_sheet tool_unpack)
add_executable(pipelines_module $<TARGET_OBJECTS:tool_pipelines>)
target_link_libraries(pipelines_module PRIVATE tool_pipelines)
# It has no threads, since a page gets shared memory only from a server that sends special headers.
target_link_options(pipelines_module PRIVATE ${every_module} ${standalone} -sEXPORTED_FUNCTIONS=_serve)
set_target_properties(pipelines_module PROPERTIES OUTPUT_NAME pipelines SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${package})

# The same main.cpp as on every system, over builder/disk/platform_node.cpp.
set(library ${CMAKE_CURRENT_SOURCE_DIR}/tools/emscripten-library.js)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/first-line.js "#!/usr/bin/env node\n")
target_link_options(snugpack_tool PRIVATE ${every_module} -pthread -Wno-pthreads-mem-growth -sPROXY_TO_PTHREAD -sEXIT_RUNTIME
    -sENVIRONMENT=node -sFILESYSTEM=0 -sDEFAULT_PTHREAD_STACK_SIZE=1MB -sPTHREAD_POOL_SIZE=2 -sPTHREAD_POOL_DELAY_LOAD
    -sEXPORTED_FUNCTIONS=_main,_offer_signal --js-library=${library} --extern-pre-js=${CMAKE_CURRENT_BINARY_DIR}/first-line.js)
set_target_properties(snugpack_tool PROPERTIES SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${package}/command LINK_DEPENDS ${library})
file(MAKE_DIRECTORY ${package}/command)
file(GLOB scripts CONFIGURE_DEPENDS command/*.cjs)
foreach(file IN LISTS scripts)
    configure_file(${file} ${package}/command COPYONLY)
endforeach()

file(COPY ${PROJECT_BINARY_DIR}/notices DESTINATION ${package})
