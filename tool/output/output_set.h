// Every file that the command writes or removes goes through here: Ownership decides, and a Transaction acts.
#pragma once

#include "output/ownership.h"
#include "output/transaction.h"
#include "support/notice.h"

#include <mutex>
#include <span>

namespace snug::tool {

// Looks at the disk. It is called under the lock, so no other run is at work on the set.
using Survey = std::function<EarlierRun()>;

struct Changes {
    std::vector<fs::path> written;
    Leftovers leftovers;

    void add_notices(Notices &notices) const;
};

// The outputs that belong together, such as an atlas's pages and data. Nothing changes before `commit`.
class OutputSet {
  public:
    // `name` is DIR/NAME. Waits until no other run writes the set of this name.
    OutputSet(const fs::path &name, const Survey &survey, const OutputRules &rules);

    // Throws at once if a file that must stay has this name, before work is spent on its content.
    void declare(const fs::path &path) const { ownership_.claim(path); }
    // For any thread. A refusal is kept for `commit`, which names them all.
    void add(const OutputFile &file);
    // Cancels an `add`, and returns the bytes.
    std::string take_back(const fs::path &path);
    // Writes all the files or none, and removes the leftovers.
    Changes commit();

    void throw_if_interrupted() const { transaction_.throw_if_interrupted(); }

  private:
    Transaction transaction_;
    Ownership ownership_;
    std::optional<fs::file_time_type> date_;
    std::mutex mutex_;
    std::set<fs::path> outputs_; // by their final paths
    std::vector<fs::path> written_;
    std::vector<OutputFile> for_devices_;
    std::vector<std::string> refusals_;
};

// What OutputSet would refuse of these files, without taking the lock or writing. `others` are the final
// paths of the run's other outputs, and gets these.
std::vector<std::string> find_refusals(std::span<const OutputFile> files, const Ownership &ownership,
                                       std::set<fs::path> &others);

// A set of one text file, which is known by its form.
void write_text_file(const OutputFile &file, std::function<bool(std::string_view)> is_ours,
                     const OutputRules &rules);

} // namespace snug::tool
