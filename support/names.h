// The parts of a name such as "art/hero/walk.png". They are only text: no disk is asked.
#pragma once

#include <string>
#include <string_view>

namespace snug::tool {

// "art/hero/", or nothing.
inline std::string folder_of(std::string_view name) {
    return std::string(name.substr(0, name.rfind('/') + 1));
}

// "walk.png".
inline std::string file_name_of(std::string_view name) {
    return std::string(name.substr(name.rfind('/') + 1));
}

// "art/hero/walk". A leading dot starts no extension.
inline std::string_view without_extension(std::string_view name) {
    const size_t last = name.find_last_of("./");
    const bool has_extension = last != std::string_view::npos && last > 0 && name[last] == '.';
    return has_extension ? name.substr(0, last) : name;
}

// ".png", or nothing.
inline std::string_view extension_of(std::string_view name) {
    return name.substr(without_extension(name).size());
}

// `name` itself if it starts at the root.
inline std::string in_folder(std::string_view folder, std::string_view name) {
    if (folder.empty() || name.starts_with('/')) return std::string(name);
    return std::string(folder).append(folder.ends_with('/') ? "" : "/").append(name);
}

} // namespace snug::tool
