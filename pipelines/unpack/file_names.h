// Frames' names are anyone's text. These make files of them that stay in the output folder.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace snug::tool::unpack {

struct FileName {
    std::string path; // relative, with / between plain names, extension in .png
    bool is_changed;  // in more than its extension and the kind of slash
};

// All different, and none is a folder of another. Throws for a name that is too long.
std::vector<FileName> file_names_for(std::span<const std::string_view> frame_names);

} // namespace snug::tool::unpack
