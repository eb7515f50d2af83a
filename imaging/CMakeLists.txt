add_part(imaging FOLDERS . USES
    tool_support snugpack::snugpack GIF::GIF JPEG::JPEG PNG::PNG ZLIB::ZLIB PkgConfig::lcms2 PkgConfig::libdeflate
    PkgConfig::libwebp PkgConfig::libwebpdemux PkgConfig::libwebpmux codecs::squish)
if(TARGET codecs::astcenc)
    target_link_libraries(tool_imaging PUBLIC codecs::astcenc)
    target_compile_definitions(tool_imaging PRIVATE SNUGPACK_HAS_ASTC)
endif()
# Aseprite's blend modes round doubles, so a fused multiply and add would change pixels on some CPUs.
if(NOT MSVC)
    target_compile_options(tool_imaging PRIVATE -ffp-contract=off)
endif()
# A test replaces the tables.
set_source_files_properties(importers.cpp encoders.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
