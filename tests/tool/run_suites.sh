#!/bin/bash
# Runs suites of the command in SNUGPACK side by side, without CTest. Only a failure's log is shown.
# usage: run_suites.sh [SUITE...]     such as golden; by default all on PYTHONPATH that need only the command
set -euo pipefail

PYTHONPATH=$(cd "$(dirname "$0")" && pwd)${PYTHONPATH:+:$PYTHONPATH}
export PYTHONPATH
suites=("$@")
if ((${#suites[@]} == 0)); then
    IFS=: read -ra folders <<<"$PYTHONPATH"
    # These test the build, the examples or the manual, or need GNOME's settings or the libraries that are loaded on demand.
    mapfile -t suites < <(find "${folders[@]}" -maxdepth 1 -name 'test_*.py' | sed 's/.*test_//; s/\.py$//' | sort |
        grep -Evx 'docs|examples|layers|photo_types|stb|svg|wallpaper')
fi
# shellcheck disable=SC2016 # for the inner shell
printf '%s\n' "${suites[@]}" | xargs -P "$(nproc)" -n 1 bash -c '
    log=$(timeout 900 /usr/bin/python3 -B -m unittest "test_$0" 2>&1) || { echo "$0: $log" && exit 1; }
    echo "$0: $(tail -n 3 <<<"$log" | xargs)"'
