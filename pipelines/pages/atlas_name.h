// What ties files to one atlas: their names, and the marks and seals in them.
#pragma once

#include "imaging/read.h"

namespace snug::tool {

// What follows the atlas's name in the name of one of its files, such as "-3@2x.png".
struct NameSuffix {
    std::optional<size_t> page;
    std::string variant; // such as "@2x", or empty
    std::string extension;
    std::string companion{}; // such as "_n", before the extension of a page of companion maps

    bool is_of_page() const;
    std::string text() const;
};

// One of _ - . and then a letter, and perhaps more letters, digits and underscores.
bool is_companion_suffix(std::string_view text);

// A font and a sheet are two atlases, even under one name.
struct AtlasName {
    std::string folder; // with its slash, or empty
    std::string name;
    bool is_font = false;

    std::string path() const { return folder + name; }
    // Nothing if no file of this atlas could be called so.
    std::optional<NameSuffix> parse(std::string_view file_name) const;
    // For the seal of the file at this path below the folder. A user's copy has another name, and so is not
    // ours.
    uint64_t owner_of(std::string_view file) const;
};

// The names that an atlas with this file could have: hud-1@2x.json may belong to hud-1@2x, hud-1 or hud.
std::vector<std::string> atlas_names_for(std::string_view file_name);

// Each page carries one. A name alone proves nothing: hud-1.png may be a user's sprite, a copy, or the only
// page of another atlas.
struct PageMark {
    std::string name_hash;
    std::string page; // its number, variant and companion suffix, such as "0@2x"
    bool has_own_data = false;
    std::string data_extension;
    bool is_font = false;

    PageMark() = default;
    PageMark(const AtlasName &atlas, const NameSuffix &suffix);
    static std::optional<PageMark> parse(const std::string &text);

    std::string text() const;
    bool is_of(const AtlasName &atlas, const NameSuffix &suffix) const;
};

// Also of a type of page that has no importer. Nothing if the file has none, or cannot be read.
std::optional<PageMark> read_page_mark(const Reader &reader, const std::string &name);

// Whether it is a page of some atlas, and not a picture that somebody made out of one.
bool is_marked_page(const ImageFile &image, std::string_view file_name);

} // namespace snug::tool
