// Every file that the command writes or removes goes through here: Ownership decides, and a Transaction acts.
#pragma once

#include "builder/output/ownership.h"
#include "builder/output/transaction.h"
#include "support/context.h"
#include "support/notice.h"

#include <mutex>
#include <span>

namespace snug::tool {

// Looks at the disk. It is called under the lock, so no other run is at work on the set.
using Survey = std::function<EarlierRun()>;

struct Changes {
    std::vector<std::string> written;
    Leftovers leftovers;

    bool is_empty() const { return written.empty() && leftovers.to_remove.empty(); }
    void add_notices(Notices &notices) const;
};

// The outputs that belong together, such as an atlas's pages and data. Nothing changes before `commit`.
class OutputSet : public Sink {
  public:
    // `name` is DIR/NAME. Waits until no other run writes the set of this name.
    OutputSet(const Path &name, const Survey &survey, const OutputRules &rules);

    void declare(const std::string &path) const override { ownership_.claim(path); }
    // A refusal is kept for `commit`, which names them all.
    void add(const NamedBuffer &file) override;
    std::string take_back(const std::string &path) override;
    // Writes all the files or none, and removes the leftovers.
    Changes commit();

    // The same context, but Ctrl-C cancels its work. While a set lives, nothing else would.
    Context guard(Context context) const;

  private:
    Transaction transaction_;
    Ownership ownership_;
    std::optional<FileTime> date_;
    std::mutex mutex_;
    OutputPlaces outputs_;
    std::vector<std::string> written_;
    std::vector<NamedBuffer> for_devices_;
    std::vector<std::string> refusals_;
};

// What OutputSet would refuse of these files, without taking the lock or writing. `others` are the run's
// other outputs, and gets these.
std::vector<std::string> find_refusals(std::span<const NamedBuffer> files, const Ownership &ownership,
                                       OutputPlaces &others);

// A set of one text file, which is known by its form.
void write_text_file(const NamedBuffer &file, std::function<bool(std::string_view)> is_ours,
                     const OutputRules &rules);

} // namespace snug::tool
