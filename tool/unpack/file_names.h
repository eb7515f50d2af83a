// Frames' names are anyone's text. These make files of them that stay in the output folder.
#pragma once

#include "support/files.h"

#include <span>

namespace snug::tool::unpack {

struct FileName {
    std::string path; // relative, with / between plain names, ending in .png
    bool is_changed;  // in more than its ending and the kind of slash
};

// All different, and none is a folder of another. Throws for a name that is too long.
std::vector<FileName> file_names_for(std::span<const std::string_view> frame_names);

// Throws if writing `files` would follow a link below `folder`, or replace anything but a plain file. Other
// outputs are written through links, but those have names that the user chose.
void refuse_unsafe_files(const fs::path &folder, std::span<const FileName> files);

} // namespace snug::tool::unpack
