#!/bin/bash
# Unpacks the sources of the command's libraries in FOLDER, as this system's release has them.
set -euo pipefail
packages=(brotli fmtlib freetype giflib harfbuzz lcms2 libdeflate libjpeg-turbo libpng1.6 libsquish libwebp pugixml zlib)
folder=${1:?usage: fetch-sources.sh FOLDER}

[[ $(cat "$folder/packages" 2>/dev/null) != "${packages[*]}" ]] || exit 0
rm -rf "$folder"
mkdir -p "$folder"/apt/{lists/partial,parts}
cd "$folder"

# A list and an index of its own, so that it needs no root and changes nothing in the system.
# shellcheck source=/dev/null
release=$(. /etc/os-release && echo "$VERSION_CODENAME")
# shellcheck disable=SC2016 # apt's own variables
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' "Release: $release" |
    sort -u >apt/sources.list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o "Dir::Etc::SourceParts=$PWD/apt/parts"
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
(cd apt && "${apt[@]}" source --download-only "${packages[@]}" >/dev/null)
for package in "${packages[@]}"; do
    dpkg-source --extract --no-copy "apt/${package}_"*.dsc "$package" >apt/log 2>&1 || { cat apt/log && exit 1; }
done
rm -r apt
echo "${packages[*]}" >packages
