# A user's project in one language. With GIT_URL it fetches snugpack; without, it finds an installed one.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES ${LANGUAGE})
set(CMAKE_CXX_STANDARD 20)
set(LIBRARY snugpack CACHE STRING "Or light")

if(GIT_URL)
    include(FetchContent)
    FetchContent_Declare(snugpack GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(snugpack)
else()
    find_package(snugpack 0.1 REQUIRED)
endif()

add_executable(consumer ${SOURCE})
target_link_libraries(consumer PRIVATE snugpack::${LIBRARY})
