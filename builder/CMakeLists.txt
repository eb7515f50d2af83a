add_part(builder FOLDERS . OPTIMISE 2 USES tool_collage tool_font tool_sheet tool_unpack)
# The system's headers define macros with common names.
set_source_files_properties(disk/platform_posix.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
