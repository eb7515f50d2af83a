// Plasma shows all pictures of a folder and its subfolders, and takes no list. So it is given a folder of
// links to just the chosen ones.
#pragma once

#include "builder/disk/files.h"

namespace snug::tool {

// In `parent`. Other pictures get another name, since Plasma starts afresh only when that changes.
Path slide_links_folder(const Path &parent, std::span<const std::string> pictures);

void make_slide_links(const Path &folder, std::span<const std::string> pictures);

// Removes all such folders in `parent` but `kept`. A file in them that is no link stays, with its folder.
void remove_slide_links(const Path &parent, const Path &kept = {});
void remove_slide_links_folder(const Path &folder);

} // namespace snug::tool
