# What the layers above the core share: their dependencies, and add_part.
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Freetype REQUIRED)
find_package(GIF REQUIRED)
find_package(Iconv REQUIRED)
find_package(JPEG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
foreach(package harfbuzz lcms2 libdeflate libexif libwebp libwebpdemux libwebpmux libxxhash)
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()
find_library(CSV_LIBRARY csv REQUIRED)

# add_part(NAME [FOLDERS folder...] [OPTIMISE level] USES library...)
#
# The library tool_NAME, of all sources in these folders; by default in the folder NAME. Most of the compiler's time
# goes to headers, so a part is one unit. Few parts spend enough time at run time to be worth -O3.
function(add_part name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" OPTIMISE "FOLDERS;USES")
    if(NOT arg_FOLDERS)
        set(arg_FOLDERS ${name})
    endif()
    list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    add_library(tool_${name} STATIC ${sources})
    target_include_directories(tool_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(tool_${name} PUBLIC ${arg_USES})
    set_target_properties(tool_${name} PROPERTIES
        UNITY_BUILD ${SNUGPACK_UNITY}
        UNITY_BUILD_BATCH_SIZE 0
        POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
    if(arg_OPTIMISE AND NOT MSVC)
        target_compile_options(tool_${name} PRIVATE $<$<CONFIG:Release>:-O${arg_OPTIMISE}>)
    endif()
endfunction()
