add_part(imaging FOLDERS . USES
    tool_support snugpack::snugpack GIF::GIF JPEG::JPEG PNG::PNG ZLIB::ZLIB PkgConfig::lcms2 PkgConfig::libdeflate
    PkgConfig::libwebp PkgConfig::libwebpdemux PkgConfig::libwebpmux)
# A test replaces the tables.
set_source_files_properties(importers.cpp encoders.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
