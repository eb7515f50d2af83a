#pragma once

#include "pages/output_names.h"

#include <span>

namespace snug::tool {

struct OutputFile {
    fs::path path;
    std::string bytes;
};

std::vector<fs::path> paths_of(std::span<const OutputFile> files);

// What turns an earlier build into the new one.
struct Update {
    std::vector<OutputFile> files;
    std::vector<fs::path> leftovers; // to be removed
};

// The pages of `earlier`, and their data files, that are not among `files`.
std::vector<fs::path> leftover_files(std::span<const EarlierPage> earlier, std::span<const OutputFile> files);

// Writes all the files or none, and never over one of `inputs` or a page of another atlas. Then removes the
// leftovers.
void apply_update(const Update &update, const OutputNames &names, std::span<const fs::path> inputs);

void note_removals(const Update &update, std::vector<std::string> &notices);

} // namespace snug::tool
