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

// Windows forbids some names, and takes two that differ only in case for one.
enum class NameRules { kPosix, kWindows };

// All different, and none is a folder of another. Throws for a name that is too long.
std::vector<FileName> file_names_for(std::span<const std::string_view> frame_names, NameRules rules);

} // namespace snug::tool::unpack
