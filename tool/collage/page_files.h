// A collage's files: collage-0.jpg, collage-1.jpg and so on. Each carries a mark, since a name alone does not
// tell a page from a user's photo.
#pragma once

#include "collage/collage.h"
#include "output/output_set.h"

#include <mutex>
#include <set>

namespace snug::tool {

fs::path page_path(const CollageJob &job, size_t number);

// Whether a collage, in any folder, has written it, even if it was renamed or edited since.
bool is_collage_page(const fs::path &file);

// Nothing in the folder changes before `commit`. A failure or Ctrl-C leaves no temporary file.
class PageFiles {
  public:
    PageFiles(const CollageJob &job, Inputs &inputs);

    // The lowest that are not written yet. Throws if a file that must be kept has one of the names.
    void assign_numbers(std::span<CollagePage> pages) const;
    // For any thread.
    void add(size_t number, const Image &image);
    bool has(size_t number) const { return written_.contains(number); }
    // Drops all that was added.
    void start_again();
    // Sorts the pages, closes any gap in their numbers, and removes older pages.
    Leftovers commit(std::vector<CollagePage> &pages);

    void throw_if_interrupted() const { output_.throw_if_interrupted(); }

  private:
    const CollageJob &job_;
    OutputSet output_;
    std::mutex mutex_;
    std::set<size_t> written_;
};

} // namespace snug::tool
