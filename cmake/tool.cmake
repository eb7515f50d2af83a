# What the layers above the core share: their dependencies, and add_part.
if(SNUGPACK_SOURCES)
    add_subdirectory(cmake/vendored)
else()
    foreach(package CLI11 FastFloat fmt Freetype GIF JPEG nlohmann_json PNG pugixml tomlplusplus ZLIB PkgConfig)
        find_package(${package} REQUIRED)
    endforeach()
    foreach(package harfbuzz lcms2 libdeflate libwebp libwebpdemux libwebpmux libxxhash)
        pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
    endforeach()
    # The packages that these two install are broken, or differ from release to release.
    foreach(library astcenc squish)
        find_path(${library}_INCLUDE_DIR ${library}.h REQUIRED)
        find_library(${library}_LIBRARY ${library} REQUIRED)
        add_library(codecs::${library} INTERFACE IMPORTED)
        target_include_directories(codecs::${library} INTERFACE ${${library}_INCLUDE_DIR})
        target_link_libraries(codecs::${library} INTERFACE ${${library}_LIBRARY})
    endforeach()
    if(NOT astcenc_LIBRARY MATCHES "[.]a$")
        target_compile_definitions(codecs::astcenc INTERFACE ASTCENC_DYNAMIC_LIBRARY) # its functions then have C names
    endif()
    # Its CMake package has another name and target in each release.
    find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
    add_library(utfcpp INTERFACE IMPORTED)
    target_include_directories(utfcpp INTERFACE ${UTFCPP_INCLUDE_DIR})
    # It has no CMake package.
    find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
    add_library(kainjow_mustache INTERFACE IMPORTED)
    target_include_directories(kainjow_mustache INTERFACE ${MUSTACHE_INCLUDE_DIR})
endif()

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
