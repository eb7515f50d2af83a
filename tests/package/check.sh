#!/bin/bash
# Unpacks the .deb and the tarball outside the checkout, and uses each as its user would.
# usage: check.sh FOLDER_WITH_PACKAGES
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
packages=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "$0: line $LINENO failed" >&2' ERR
set -o errtrace
cd "$work"

expect() {
    local output
    output=$("${@:2}")
    grep -Eq -- "$1" <<<"$output" || { printf 'Expected %s in:\n%s\n' "$1" "$output" >&2 && false; }
}

complete_in_bash() {
    # shellcheck source=/dev/null
    source "$prefix/share/bash-completion/completions/snugpack"
    local COMP_WORDS=(snugpack "$@") COMP_CWORD=$# COMPREPLY=()
    _snugpack snugpack "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    echo "${COMPREPLY[*]}"
}

complete_in_fish() {
    fish --no-config -c "source $prefix/share/fish/vendor_completions.d/snugpack.fish; complete -C 'snugpack $*'" | cut -f1
}

# zsh completes only at a terminal.
complete_in_zsh() {
    FOLDER=$prefix/share/zsh/vendor-completions LINE="snugpack $*" timeout 30 zsh -f <<'ZSH'
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell 'fpath=($FOLDER $fpath); autoload compinit; compinit -uD; snugpack() { print -r -- "=$argv[-1]=" }; echo $((6*7))ready'
zpty -r shell output '*42ready*'
zpty -w shell "$LINE"$'\t'
zpty -r shell output '*=*=*'
print -r -- $output | grep -ao '=.*=' | tr -d =
ZSH
}

use_command() {
    mkdir sprites
    /usr/bin/python3 -c 'from PIL import Image
for i in range(1, 4): Image.new("RGB", (9 * i, 20), "red").save(f"sprites/{i}.png")'
    "$prefix/bin/snugpack" sheet sprites -o out/atlas
    "$prefix/bin/snugpack" unpack out/atlas.json -o back
    diff <(ls sprites) <(ls --ignore=snugpack.toml back)
}

use_library() {
    local flags
    read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name snugpack.pc)") pkg-config --cflags --libs snugpack)
    cc "$root/examples/first_use.c" "${flags[@]}" -o first-use
    expect 'page (60x80|80x60)' ./first-use
    cc -std=c99 -Wall -Wpedantic -Werror -fsyntax-only -x c "$prefix/share/snugpack/snugpack_single.h"
}

use_sheet_library() {
    local flags libraries
    libraries=$(dirname "$(find "$prefix" -name libsnugpack_sheet.so)")
    read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs snugpack-sheet)
    c++ -std=c++20 "$root/examples/make_sheet.cpp" "${flags[@]}" -o make-sheet
    expect 'read 3 of 3' env LD_LIBRARY_PATH="$libraries" ./make-sheet sprites made
    expect '^1$' bash -c "nm --dynamic --defined-only '$libraries/libsnugpack_sheet.so' | wc -l"
    diff <("$prefix/bin/snugpack" build --schema) "$prefix/share/snugpack/snugpack.schema.json"
}

use_manual_and_completions() {
    expect '--max-size WxH' env MANWIDTH=120 man --warnings -M "$prefix/share/man" snugpack 2>warnings
    diff /dev/null warnings
    for shell in bash fish zsh; do
        expect '^wallpaper$' "complete_in_$shell" wall
        expect '^--premultiply$' "complete_in_$shell" sheet --prem
        expect '^maplibre$' "complete_in_$shell" sheet --format map
    done
}

expect libpng dpkg-deb --field "$packages"/*.deb Depends
dpkg-deb --extract "$packages"/*.deb deb
mkdir tarball
tar -xf "$packages"/*.tar.gz -C tarball --strip-components 1
for prefix in "$work/deb/usr" "$work/tarball"; do
    cd "$(mktemp -d -p "$work")"
    use_command
    use_library
    use_sheet_library
    use_manual_and_completions
done
