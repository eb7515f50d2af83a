// A collage's files: collage-0.jpg, collage-1.jpg and so on. Each carries a mark, since a name alone does not
// tell a page from a user's photo.
#pragma once

#include "collage/collage.h"
#include "support/interruption.h"

#include <mutex>
#include <set>

namespace snug::tool {

fs::path page_path(const CollageJob &job, size_t number);

// Whether a collage, in any folder, has written it, even if it was renamed or edited since.
bool is_collage_page(const fs::path &file);

// Nothing in the folder changes before `commit`. A failure or Ctrl-C leaves no temporary file.
class PageFiles {
  public:
    explicit PageFiles(const CollageJob &job) : job_(job) {}

    // The lowest that are not written yet. Throws if a file that must be kept has one of the names.
    void assign_numbers(std::span<CollagePage> pages) const;
    // For any thread.
    void add(size_t number, const Image &image);
    bool has(size_t number) const { return written_.contains(number); }
    // Drops all that was added.
    void start_again();
    // Sorts the pages, closes any gap in their numbers, and removes older pages. Returns how many.
    size_t commit(std::vector<CollagePage> &pages);

    void throw_if_interrupted() const;

  private:
    const CollageJob &job_;
    Interruption interruption_{{SIGINT, SIGTERM, SIGHUP}};
    std::mutex mutex_;
    std::optional<OutputFiles> output_{std::in_place};
    std::set<size_t> written_;
};

} // namespace snug::tool
