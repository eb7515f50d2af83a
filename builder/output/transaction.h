// Changes to files that take effect together, also if the process is killed.
//
// New bytes go to temporary files beside their targets. A journal, .NAME.snuglock, lists each step before it
// is taken, and is also the lock. Once its last record says "commit", the steps are carried out; until then
// they can be undone. Whoever next takes the lock and finds a journal does the one or the other.
#pragma once

#include "builder/disk/files.h"

#include <map>

namespace snug::tool {

class Transaction {
  public:
    // Waits for the lock of the set DIR/NAME.
    explicit Transaction(const Path &set);
    Transaction(const Transaction &) = delete;
    Transaction &operator=(const Transaction &) = delete;
    // Without a commit, it leaves no file or folder behind.
    ~Transaction();

    // Completes or undoes what a killed run left, if anything.
    static void recover(const Path &set);

    // Through any link, and with the mode of the file that is there. Creates missing folders. With a `date`,
    // the file gets that time of change, or one just after that of the file that it replaces.
    void write(const Path &path, std::string_view bytes, std::optional<FileTime> date = {});
    // Cancels a write, and returns its bytes.
    std::string take_back(const Path &path);
    void remove(const Path &path);
    void commit();

    // While one lives, Ctrl-C and requests to end are only noted. A write then throws.
    void throw_if_interrupted() const;

  private:
    enum class Action : char { kMakeFolder = 'd', kWrite = 'w', kRemove = 'r', kCommit = 'c' };
    struct Step {
        Action action;
        uint64_t status; // of the file before the step, so that no later change to it is lost
        Path path;
    };

    void lock();
    void unlock(bool is_finished);
    void finish_killed_run();
    void record(Action action, const Path &path);
    void make_folders(const Path &folder);
    void refuse_second_name(const Path &temporary, const Path &path) const;
    void carry_out();
    void undo();

    Path journal_path_;
    File journal_;
    std::vector<Path> folders_for_journal_; // that were made for it, the innermost first
    std::vector<Step> steps_;
    std::map<FileIdentity, Path> written_; // by temporary file
    bool is_committed_ = false;
    std::optional<Interruption> interruption_;
};

} // namespace snug::tool
