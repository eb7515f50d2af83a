// From data files to the images and the frames on each.
#pragma once

#include "pipelines/unpack/contents.h"
#include "support/notice.h"
#include "support/reader.h"

namespace snug::tool::unpack {

struct FoundPage {
    std::string data_file;
    std::string image;
    Page page;
};

struct Gathered {
    std::vector<FoundPage> pages;    // with frames whose sizes are within the limits
    std::vector<std::string> inputs; // all data files and images
    Recipe recipe{};                 // of all data files together
};

// Follows links to further data files, and reads each file once. `image`, unless empty, is the only page.
Gathered gather(const std::vector<std::string> &data_files, const std::string &image, const Reader &reader,
                Notices &notices);

} // namespace snug::tool::unpack
