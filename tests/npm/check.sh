#!/bin/bash
# Installs the tarball outside the checkout, and runs the native command's tests on its command.
# usage: check.sh TARBALL [SUITE...]
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

npm install --prefix "$work" --offline --silent --no-audit --no-fund "$1"
for notice in freetype harfbuzz libjpeg-turbo libpng1.6 musl; do [[ -s $work/node_modules/snugpack/notices/$notice.txt ]]; done
SNUGPACK=$work/node_modules/.bin/snugpack SNUGPACK_PLATFORM=node "$root/tests/tool/run_suites.sh" "${@:2}"
