include(${CMAKE_CURRENT_LIST_DIR}/snugpack-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/snugpack-atlas.cmake)
