// A collage's files: collage-0.jpg, collage-1.jpg and so on. Each carries a mark, since a name alone does not
// tell a page from a user's photo.
#pragma once

#include "collage/collage.h"
#include "support/interruption.h"

#include <mutex>
#include <set>

namespace snug::tool {

fs::path page_path(const CollageJob &job, size_t number);

// Whether a collage, in any folder, has written it.
bool is_collage_page(const fs::path &file);

// Nothing in the folder changes before `commit`. A failure or Ctrl-C leaves no temporary file.
class PageFiles {
  public:
    explicit PageFiles(const CollageJob &job) : job_(job) {}

    // The lowest that are not written yet. Throws if a file that is no page has one of the names.
    void assign_numbers(std::span<CollagePage> pages) const;
    // For any thread.
    void add(size_t number, const Image &image);
    bool has(size_t number) const { return written_.contains(number); }
    // Sorts the pages, closes any gap in their numbers, and removes older pages.
    void commit(std::vector<CollagePage> &pages);

    void throw_if_interrupted() const;

  private:
    const CollageJob &job_;
    Interruption interruption_;
    std::mutex mutex_;
    OutputFiles output_;
    std::set<size_t> written_;
};

} // namespace snug::tool
