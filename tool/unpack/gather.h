// From data files to the images on disk and the frames on each.
#pragma once

#include "support/notice.h"
#include "unpack/contents.h"

namespace snug::tool::unpack {

struct FoundPage {
    fs::path data_file;
    fs::path image;
    Page page;
};

struct Gathered {
    std::vector<FoundPage> pages; // with frames whose sizes are within the limits
    std::vector<fs::path> inputs; // all data files and images
    Recipe recipe{};              // of all data files together
};

// Follows links to further data files, and reads each file once. `image`, unless empty, is the only page.
Gathered gather(const std::vector<fs::path> &data_files, const fs::path &image, Notices &notices);

} // namespace snug::tool::unpack
