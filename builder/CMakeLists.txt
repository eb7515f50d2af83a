add_part(builder FOLDERS . OPTIMISE 2 USES tool_collage tool_font tool_sheet tool_unpack)

file(GLOB posix_sources disk/platform_posix.cpp)
file(GLOB windows_sources disk/platform_windows*.cpp)
# The system's headers define macros with common names.
set_source_files_properties(${posix_sources} ${windows_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(WIN32)
    set_source_files_properties(${posix_sources} PROPERTIES HEADER_FILE_ONLY ON)
else()
    set_source_files_properties(${windows_sources} PROPERTIES HEADER_FILE_ONLY ON)
endif()
