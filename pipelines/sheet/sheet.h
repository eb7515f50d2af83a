// The sheet pipeline. Images in, the files of an atlas out:
//
//     pair companions -> import, scale, trim -> dedupe -> name -> arrange -> paint, encode -> describe,
//     export
#pragma once

#include "pipelines/pages/built_atlas.h"
#include "pipelines/sheet/select.h"
#include "support/context.h"

namespace snug::tool {

struct SheetInput {
    std::string name;                      // DIR/NAME, which the outputs' names begin with
    std::span<const SpriteSource> sources; // by name
    const Reader &reader;
    // For the outputs of the last build. If it has a state file, that is renewed.
    const Reader &earlier;
    bool is_incremental = false;
    std::string_view cache{};          // of the last build
    std::vector<std::string> faults{}; // that the host has found, so that one error names all
    bool skips_bad_sources = false;    // with a notice, in place of the error
    bool wants_previews = false;
    std::optional<std::string> template_bytes{}; // of the file that the settings name
    // As Atlas has it. Without it, `name` is taken to start at the game's root.
    std::optional<std::string> folder_in_project{};
};

struct Sheet : BuiltAtlas {
    std::vector<Atlas> atlases;           // one per scale; their pages' bytes have moved to the files
    std::vector<std::string> passed_over; // the paths of sources that turned out to be pages of an atlas
    Turn turn = Turn::kNone;              // of rotated frames
};

// Throws a UsageError for settings that no images could meet.
AtlasName atlas_name_for(const std::string &name, const SheetSettings &settings);

// Throws one Error that names every bad source.
Sheet make_sheet(const SheetInput &input, const SheetSettings &asked, const Context &context);

void note_passed_over_page(const std::string &path, Notices &notices);

} // namespace snug::tool
