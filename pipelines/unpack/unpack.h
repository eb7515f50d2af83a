// The unpack pipeline. An atlas in, its sprites out: gather, name, restore. It has two steps, so that a host
// can look at the sprites' names before any is made.
#pragma once

#include "pipelines/pages/named_buffer.h"
#include "pipelines/settings/table.h"
#include "pipelines/unpack/file_names.h"
#include "pipelines/unpack/project_text.h"
#include "support/context.h"

namespace snug::tool::unpack {

struct UnpackSettings {
    Values data_files;
    std::string image;          // the only page; empty: those that the data files name
    bool premultiplied = false; // even if the data files do not say so
};

void add_unpack_settings(SettingTable &table, UnpackSettings &settings);

struct Plan {
    Gathered atlas;
    std::vector<Sprite> sprites; // they point into the atlas
    std::string atlas_name;
    std::string stem; // of the data file that stands for the whole atlas
};

Plan plan_sprites(const UnpackSettings &settings, NameRules rules, const Reader &reader, Notices &notices);

constexpr std::string_view kProjectName = "snugpack.toml";

struct Destination {
    std::string folder;
    uint64_t owner = 0; // ties the files to the atlas that they came from
    std::string project_name{kProjectName};

    std::string sprite_mark() const;
};

struct Unpacked {
    std::vector<std::string> files; // that now hold the sprites, and then any project file
    size_t sprite_count = 0, page_count = 0;
};

Unpacked restore_sprites(Plan plan, const Destination &to, const UnpackSettings &settings,
                         const Reader &reader, Sink &sink, Notices &notices, const Context &context);

} // namespace snug::tool::unpack
