#!/bin/bash
# Unpacks the zip outside the checkout, and runs the command's tests on its snugpack.exe under Wine.
# usage: check.sh ZIP [SUITE...]      such as golden; by default all that need only the command
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
export WINEPREFIX=${SNUGPACK_WINEPREFIX:-$root/build/wine-command} WINEDEBUG=-all LC_ALL=C.UTF-8
trap 'wineserver --kill || true; rm -rf "$work"' EXIT
trap 'echo "$0: line $LINENO failed" >&2' ERR

python3 -m zipfile --extract "$1" "$work/zip"
for notice in LICENSE notices/{freetype,gcc-runtime,libjpeg-turbo,mingw-w64}.txt; do [[ -s $work/zip/$notice ]]; done
# It must need no other file, and only the libraries that are part of Windows.
mv "$work/zip/snugpack.exe" "$work"
diff <(x86_64-w64-mingw32-objdump -p "$work/snugpack.exe" | sed -n 's/.*DLL Name: //p' | sort) \
    <(printf '%s.dll\n' ADVAPI32 KERNEL32 msvcrt)

export SNUGPACK=$work/snugpack SNUGPACK_EXE=$work/snugpack.exe SNUGPACK_HOLD=$work/hold.exe SNUGPACK_PLATFORM=windows
export PYTHONPATH=$root/tests/windows
x86_64-w64-mingw32-gcc-posix "$root/tests/windows/hold.c" -o "$SNUGPACK_HOLD"
# Some tests start it with an empty environment.
printf '#!/bin/sh\nexport WINEPREFIX="%s" WINEDEBUG=-all LC_ALL=C.UTF-8\nexec "%s" "%s" "$@"\n' \
    "$WINEPREFIX" "$(command -v wine)" "$SNUGPACK_EXE" >"$SNUGPACK"
chmod +x "$SNUGPACK"

# Starting Wine's server and services for each run would take seconds.
mkdir -p "$WINEPREFIX"
wineserver --persistent || true
wineboot --init >/dev/null 2>&1

"$root/tests/tool/run_suites.sh" "${@:2}"
