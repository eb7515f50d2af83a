add_part(pipelines OPTIMISE s USES tool_collage tool_font tool_sheet tool_unpack)
add_executable(pipelines_module $<TARGET_OBJECTS:tool_pipelines>)
target_link_libraries(pipelines_module PRIVATE tool_pipelines)
# It has no threads, since a page gets shared memory only from a server that sends special headers.
target_link_options(pipelines_module PRIVATE ${every_module} ${standalone} -sMAXIMUM_MEMORY=4GB -sEXPORTED_FUNCTIONS=_serve)
set_target_properties(pipelines_module PROPERTIES OUTPUT_NAME pipelines SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${package})

file(COPY ${PROJECT_BINARY_DIR}/notices DESTINATION ${package})
