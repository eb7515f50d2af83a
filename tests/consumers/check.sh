#!/bin/bash
# Builds the examples as outside projects would: find_package, pkg-config and FetchContent, from C and C++.
# usage: check.sh BUILD_DIR
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$1" --prefix "$work/prefix" >/dev/null
cp -r "$root/tests/consumers" "$work/project"
cp "$root"/examples/first_use.* "$work/project"
# A repository of today's files, so that changes count before they are committed.
mkdir "$work/repository"
cp -r "$root"/{CMakeLists.txt,LICENSE,cmake,include,src} "$work/repository"
cd "$work/repository"
git init --quiet --initial-branch main
git add .
git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet --message Sources
cd "$work"

expect_layout() {
    "$1" | grep -E 'page (60x80|80x60)'
}

build_with_cmake() {
    local build=$1 language=$2 source=$3
    shift 3
    cmake -S project -B "$build" -G Ninja -DLANGUAGE="$language" -DSOURCE="$source" "$@" >/dev/null
    cmake --build "$build" >"$build.log" || { cat "$build.log" && false; }
    expect_layout "$build/consumer"
}

build_with_cmake found-c C first_use.c -DCMAKE_PREFIX_PATH="$work/prefix"
build_with_cmake found-cpp CXX first_use.cpp -DCMAKE_PREFIX_PATH="$work/prefix"
build_with_cmake found-light CXX first_use.cpp -DCMAKE_PREFIX_PATH="$work/prefix" -DLIBRARY=light

# As a subproject it must not even look for the command's libraries.
hidden=(-DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,fmt,PNG,PkgConfig,GTest}"=ON" --no-warn-unused-cli)
build_with_cmake fetched-c C first_use.c -DGIT_URL="file://$work/repository" -DLIBRARY=light "${hidden[@]}"
[[ -z $(find fetched-c -name 'libsnugpack.*') ]]
build_with_cmake fetched-cpp CXX first_use.cpp -DGIT_URL="file://$work/repository" -DBUILD_SHARED_LIBS=ON "${hidden[@]}"

[[ -z $(find fetched-cpp -name 'libsnugpack_light.*') ]]

# The single header's light part links without the rest, even unoptimised.
c++ -std=c++20 -DSNUGPACK_IMPLEMENTATION -DSNUGPACK_LIGHT -x c++ -c prefix/share/snugpack/snugpack_single.h -o light.o
cc -Iprefix/include project/first_use.c light.o -lstdc++ -lm -pthread -o single-light
expect_layout ./single-light

# The shared library exports what the headers declare, and nothing else.
diff <(grep -ho '^SNUG_API [^(]*' "$root"/include/snugpack/*.h | grep -o 'snug_[a-z_]*$' | sort) \
    <(nm --dynamic --defined-only --just-symbols "$(find fetched-cpp -name libsnugpack.so)" | sort)

# Below C++20, each C++ header gives one error that says so.
for header in atlas cache mosaic pack tilt; do
    errors=$(c++ -std=c++17 -fsyntax-only -Iprefix/include -x c++ - <<<"#include <snugpack/$header.hpp>" 2>&1 | grep 'error:' || true)
    [[ $errors == *'need C++20'* && $(wc -l <<<"$errors") == 1 ]]
done

pc_folder=$(dirname "$(find prefix -name snugpack.pc)")
read -ra flags < <(PKG_CONFIG_PATH=$work/$pc_folder pkg-config --cflags --libs snugpack)
cc -std=c99 -Wall -Wextra -Wpedantic -Werror project/first_use.c "${flags[@]}" -o plain-c
c++ -std=c++20 -fno-exceptions -fno-rtti project/first_use.cpp "${flags[@]}" -o plain-cpp
expect_layout ./plain-c
expect_layout ./plain-cpp
