// The fonts that share an atlas's pages: each face at each size. Each has a data file of its own.
#pragma once

#include "pipelines/font/settings.h"
#include "support/reader.h"

namespace snug::tool::font {

// One for each face that was asked for.
std::vector<FaceChain> open_faces(const FontSettings &settings, const Reader &reader, Notices &notices);

struct Member {
    size_t face; // among the chains
    int32_t px;
    std::string name;    // for an engine, which tells fonts apart by it
    std::string variant; // in its data file's name, such as "@Inter-Bold-24"; empty for the only one
};

std::vector<Member> list_members(const std::vector<FaceChain> &faces, const std::vector<int32_t> &sizes);

} // namespace snug::tool::font
