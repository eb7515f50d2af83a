add_part(builder FOLDERS . OPTIMISE 2 USES tool_collage tool_font tool_sheet tool_unpack ${CMAKE_DL_LIBS})

set(platform posix)
if(WIN32)
    set(platform windows)
elseif(EMSCRIPTEN)
    set(platform node)
endif()
file(GLOB platform_sources CONFIGURE_DEPENDS disk/platform_*.cpp)
# The system's headers define macros with common names.
set_source_files_properties(${platform_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
list(FILTER platform_sources EXCLUDE REGEX "/platform_(${platform}|libraries)[^/]*$")
set_source_files_properties(${platform_sources} PROPERTIES HEADER_FILE_ONLY ON)
