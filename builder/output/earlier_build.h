// The files on disk that earlier builds of one atlas made, at any scale and in any format.
//
// A data file is known by its seal, or by that of a NAME.snugseal beside it. A page is known by its mark, or,
// since optimisers strip that, by a data file that names it.
#pragma once

#include "builder/output/ownership.h"
#include "builder/output/unsealed_forms.h"
#include "pipelines/pages/seal.h"

#include <map>
#include <span>

namespace snug::tool {

struct EarlierPage {
    Path image;
    std::vector<uint64_t> pixel_hashes{}; // that seals give for it
    bool has_mark = false;

    // Whether it is known to be as it was written. It may have to be decoded.
    bool is_intact() const;
};

struct EarlierData {
    Path path;
    bool is_ours; // else only its name is: a page's mark leads to it
    bool is_intact;
};

class EarlierBuild {
  public:
    EarlierBuild(const AtlasName &atlas, IsSubject is_subject)
        : EarlierBuild(atlas, list_folder_names(atlas.folder), std::move(is_subject)) {}
    // `names` are those in the atlas's folder, sorted.
    EarlierBuild(AtlasName atlas, std::span<const std::string> names, IsSubject is_subject);

    // By file name.
    const std::map<std::string, EarlierPage> &pages() const { return pages_; }
    EarlierRun as_earlier_run() const;

  private:
    struct Image {
        NameSuffix suffix;
        std::optional<PageMark> mark;
    };

    void add_data(const std::string &name, const NameSuffix &suffix);
    void add_data_file(const std::string &path, const std::string &own_name, const NameSuffix &suffix);
    void add_listed_text(const SealedPicture &listed);
    void add_unsealed(const std::string &path, const std::string &own_name, const NameSuffix &suffix,
                      std::string_view text);
    bool could_be_page_of_ours(const NameSuffix &suffix) const;
    bool is_newer_than_pages(const Path &data) const;
    EarlierPage *claim_page(const std::string &name);

    AtlasName atlas_;
    IsSubject is_subject_;
    std::map<std::string, Image> images_; // with the name of a page
    std::map<std::string, EarlierPage> pages_;
    std::map<std::string, EarlierData> data_; // by path below the folder
    bool has_state_ = false;
};

// Of a data file, or of a folder of them.
bool is_data_extension(std::string_view extension);

// Those of the sorted `names` that a file of the atlas could have.
std::vector<std::pair<std::string, NameSuffix>> names_of_atlas(const AtlasName &atlas,
                                                               std::span<const std::string> names);

} // namespace snug::tool
