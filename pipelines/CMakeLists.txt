set(json nlohmann_json::nlohmann_json)
add_part(pages FOLDERS pages settings OPTIMISE 2 USES tool_imaging)
add_part(sheet OPTIMISE 2 USES tool_pages ${json} kainjow_mustache)
add_part(font USES tool_pages ${json} Freetype::Freetype PkgConfig::harfbuzz)
add_part(collage OPTIMISE 2 USES tool_pages)
add_part(unpack OPTIMISE 2 USES tool_pages ${json})
# Distance fields round floats, so a fused multiply and add would change pixels on some CPUs.
if(NOT MSVC)
    target_compile_options(tool_font PRIVATE -ffp-contract=off)
endif()
# A test replaces the table.
set_source_files_properties(sheet/exporters/exporters.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The report's page is kept in files of its own languages, and built in as strings.
foreach(language html css js)
    file(READ sheet/report/page.${language} page_${language})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sheet/report/page.${language})
endforeach()
configure_file(sheet/report/page.h.in generated/report_page.h @ONLY)
target_include_directories(tool_sheet SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
