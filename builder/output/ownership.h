// Which files a run may replace or remove. docs/files.md has the rules.
#pragma once

#include "builder/output/places.h"
#include "pipelines/pages/named_buffer.h"

#include <functional>
#include <set>

namespace snug::tool {

// What earlier runs left of one set of outputs. Each kind of output knows its own files.
struct EarlierRun {
    // Whether an existing file is this same output, which may then be replaced.
    std::function<bool(const Path &)> wrote;
    // These are leftovers, unless the run writes them again.
    std::vector<Path> files{};
    // Whether a leftover is still as it was written, and may thus be removed.
    std::function<bool(const Path &)> is_intact{};
};

// For one text file that is known by its form. The function gets it with LF line ends.
EarlierRun known_by_text(std::function<bool(std::string_view)> is_ours);

// The files that a run reads, by any of their names.
class Inputs {
  public:
    Inputs() = default;
    explicit Inputs(std::vector<Path> paths) : paths_(std::move(paths)) {}

    void add(Path path) { paths_.push_back(std::move(path)); }
    void add_identities(std::span<const FileIdentity> more) { identities_.insert(more.begin(), more.end()); }
    bool contains(const Path &path);

  private:
    std::vector<Path> paths_; // not yet looked at, since a first build needs none
    std::set<FileIdentity> identities_;
};

struct OutputRules {
    Inputs &inputs;
    bool force = false;             // replace files that are not ours
    bool spares_unchanged = false;  // leave a file of ours alone if it has the new content
    std::optional<FileTime> date{}; // for the files that are written; else the present
};

struct Leftovers {
    std::vector<Path> to_remove, to_keep;
};

// Whether the file on disk has the content of `file`: the same pixels, or the same text but for seal and line
// ends.
bool is_up_to_date(const NamedBuffer &file);

// It only reads.
class Ownership {
  public:
    Ownership(EarlierRun earlier, const OutputRules &rules);

    // Both throw an Error if the file that is there must stay. The second also knows the new content, and
    // returns false if there is no need to write it.
    void claim(const Path &path) const;
    bool claim(const NamedBuffer &file) const;

    // `outputs` are all that the run has.
    Leftovers leftovers(const OutputPlaces &outputs) const;

  private:
    bool is_taken(const Path &path) const;
    bool was_written_earlier(const Path &path) const;
    void refuse_unless_forced(const Path &path) const;

    EarlierRun earlier_;
    std::multimap<std::string, Path> earlier_by_folded_name_;
    OutputRules rules_;
};

} // namespace snug::tool
