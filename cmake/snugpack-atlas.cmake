cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# snugpack_add_atlas(<target> [ALL] OUTPUT <dir/name> INPUTS <path>... [OPTIONS <flag>...])
#
# Adds a target that runs `snugpack sheet` when an image is added, changed or deleted, or an output is missing.
# INPUTS are relative to the current source folder and OUTPUT to the current binary folder. Set SNUGPACK_COMMAND to
# use another build of the command, as when cross-compiling.
function(snugpack_add_atlas target)
    cmake_parse_arguments(PARSE_ARGV 1 arg ALL OUTPUT "INPUTS;OPTIONS")
    if(NOT arg_OUTPUT OR NOT arg_INPUTS OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: snugpack_add_atlas(<target> [ALL] OUTPUT <dir/name> INPUTS <path>... [OPTIONS <flag>...])")
    endif()
    if(SNUGPACK_COMMAND)
        set(command ${SNUGPACK_COMMAND})
    elseif(TARGET snugpack::command)
        set(command snugpack::command)
    else()
        message(FATAL_ERROR "snugpack was built without its command; set SNUGPACK_COMMAND to the path of one")
    endif()

    set(inputs)
    foreach(input IN LISTS arg_INPUTS)
        cmake_path(ABSOLUTE_PATH input NORMALIZE)
        list(APPEND inputs ${input})
    endforeach()
    cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
    # The number of pages, and so their names, are known only after packing.
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.stamp)
    # The Makefile generators add each depfile to what they remember, so a file that is gone would keep the rule stale.
    set(remembered ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/compiler_depend.internal)
    add_custom_command(
        OUTPUT ${stamp}
        COMMAND ${command} sheet ${inputs} -o ${arg_OUTPUT} ${arg_OPTIONS} --depfile ${stamp}.d --depfile-target ${stamp}
        COMMAND ${CMAKE_COMMAND} -E rm -f ${remembered}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        DEPENDS ${command}
        DEPFILE ${stamp}.d
        COMMENT "Packing the atlas ${target}"
        VERBATIM)
    set(all)
    if(arg_ALL)
        set(all ALL)
    endif()
    add_custom_target(${target} ${all} DEPENDS ${stamp})
endfunction()

cmake_policy(POP)
