find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Iconv REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libdeflate libxxhash)
find_library(CSV_LIBRARY csv REQUIRED)

# All but the command line.
add_library(snugpack_jobs STATIC
    image/deflate.cpp
    image/pixels.cpp
    image/png_read.cpp
    image/png_write.cpp
    rects/report_json.cpp
    rects/report_svg.cpp
    rects/report_text.cpp
    rects/size_table.cpp
    rects/table_shape.cpp
    replay/picture.cpp
    replay/replay.cpp
    replay/trace.cpp
    sheet/arrange.cpp
    sheet/compose.cpp
    sheet/find.cpp
    sheet/formats/json_hash.cpp
    sheet/load.cpp
    sheet/output_names.cpp
    sheet/sheet.cpp
    sheet/write.cpp
    support/files.cpp
    support/packing.cpp
    support/progress.cpp
    support/text.cpp
    support/workers.cpp
    table/cells.cpp
    table/csv.cpp
    table/header.cpp
)
target_include_directories(snugpack_jobs PUBLIC .)
target_link_libraries(snugpack_jobs
    PUBLIC snugpack::snugpack fmt::fmt
    PRIVATE nlohmann_json::nlohmann_json PNG::PNG pugixml::pugixml ZLIB::ZLIB Iconv::Iconv PkgConfig::codecs
            ${CSV_LIBRARY})

add_executable(snugpack_tool
    cli/console.cpp
    cli/main.cpp
    cli/pack_flags.cpp
    cli/rects_command.cpp
    cli/replay_command.cpp
    cli/sheet_command.cpp
)
target_link_libraries(snugpack_tool PRIVATE snugpack_jobs CLI11::CLI11)
set_target_properties(snugpack_tool PROPERTIES OUTPUT_NAME snugpack)
if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(snugpack_tool PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
endif()
