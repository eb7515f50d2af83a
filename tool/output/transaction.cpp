// A journal is a header and then records, each ended by a zero byte. A record is the letter of its action, 16
// hexadecimal digits of status, and a path: relative if it is below the journal's folder.
#include "output/transaction.h"

#include "support/error.h"
#include "support/file_status.h"
#include "support/hash.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <sstream>
#include <tuple>

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace snug::tool {
namespace {

constexpr std::string_view kJournalHeader = "snugpack journal 1";
constexpr size_t kStatusDigits = 16;

// A hidden file beside `path`. It keeps the name, so that a disk which takes two names for one does so here
// too.
fs::path hidden_twin(const fs::path &path, std::string_view ending) {
    constexpr size_t kLongestKept = 240;
    const std::string name = path.filename().string();
    if (name.size() <= kLongestKept) return path.parent_path() / fmt::format(".{}{}", name, ending);
    return path.parent_path() / fmt::format(".{:016x}{}", Hash().add(name).value(), ending);
}

fs::path temporary_for(const fs::path &target) { return hidden_twin(target, ".snugtmp"); }
fs::path journal_for(const fs::path &set) { return hidden_twin(fs::absolute(set), ".snuglock"); }

[[noreturn]] void throw_cannot(const char *action, const fs::path &path) {
    throw Error("{}: cannot {}: {}", path.string(), action, last_system_error());
}

File open_descriptor(const fs::path &path, int flags, mode_t mode, const char *stream_mode) {
    const int descriptor = open(path.c_str(), flags | O_CREAT | O_NOFOLLOW | O_CLOEXEC, mode);
    File file(descriptor < 0 ? nullptr : fdopen(descriptor, stream_mode));
    if (!file && descriptor >= 0) close(descriptor);
    return file;
}

bool write_bytes(std::FILE *file, std::string_view bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

// The innermost comes first.
std::vector<fs::path> missing_folders(fs::path folder) {
    std::vector<fs::path> missing;
    for (; !identity_of(folder) && folder.has_relative_path(); folder = folder.parent_path())
        missing.push_back(folder);
    return missing;
}

void make_folder(const fs::path &folder) {
    if (mkdir(folder.c_str(), 0777) != 0 && errno != EEXIST) throw_cannot("create the folder", folder);
}

void remove_if_there(const fs::path &path) {
    if (unlink(path.c_str()) != 0 && errno != ENOENT) throw_cannot("remove", path);
}

} // namespace

Transaction::Transaction(const fs::path &set) : journal_path_(journal_for(set)) {
    try {
        lock();
        interruption_.emplace(std::vector{SIGINT, SIGTERM, SIGHUP});
        finish_killed_run();
    } catch (...) {
        unlock(steps_.empty() && journal_ && std::ftell(journal_.get()) == 0);
        throw;
    }
}

Transaction::~Transaction() {
    try {
        if (!is_committed_) undo();
    } catch (const std::exception &) { // NOLINT(bugprone-empty-catch): the journal stays, for the next run
    }
    unlock(steps_.empty());
}

void Transaction::recover(const fs::path &set) {
    if (identity_of(journal_for(set))) const Transaction finishing(set);
}

// The holder before may remove the file, or its folder, while this one waits.
void Transaction::lock() {
    constexpr int kMaxFolderLosses = 8;
    for (int losses = 0;;) {
        const std::vector<fs::path> missing = missing_folders(journal_path_.parent_path());
        if (!missing.empty()) folders_for_journal_ = missing;
        std::for_each(missing.rbegin(), missing.rend(), make_folder);
        File file = open_descriptor(journal_path_, O_RDWR | O_APPEND, 0666, "a+b");
        if (!file && errno == ENOENT && ++losses < kMaxFolderLosses) continue;
        if (!file) throw_cannot("write in this folder", journal_path_.parent_path());
        // Some network drives have no locks, and one build at a time must still work there.
        while (flock(fileno(file.get()), LOCK_EX) != 0 && errno == EINTR) {
        }
        struct stat info {};
        if (fstat(fileno(file.get()), &info) != 0) throw_cannot("read", journal_path_);
        if (identity_of(journal_path_) != FileIdentity(info.st_dev, info.st_ino)) continue;
        journal_ = std::move(file);
        return;
    }
}

void Transaction::unlock(bool is_finished) {
    if (is_finished) unlink(journal_path_.c_str());
    for (const fs::path &folder : folders_for_journal_) rmdir(folder.c_str()); // only if it is empty
}

void Transaction::finish_killed_run() {
    constexpr size_t kMaxBytes = size_t{1} << 31;
    std::rewind(journal_.get());
    std::istringstream records(read_all(journal_.get(), journal_path_.string(), kMaxBytes));
    std::string text;
    // A record without its zero byte was cut off, before its step began.
    const auto read_record = [&] { return std::getline(records, text, '\0') && !records.eof(); };
    if (read_record() && text != kJournalHeader)
        throw Error("{}: a later release was interrupted here; run that again, or remove this file",
                    journal_path_.string());
    while (read_record() && text.size() > kStatusDigits) {
        Step step{Action(text[0]), 0, journal_path_.parent_path() / text.substr(1 + kStatusDigits)};
        std::from_chars(&text[1], &text[1 + kStatusDigits], step.status, 16);
        steps_.push_back(std::move(step));
    }
    if (!steps_.empty() && steps_.back().action == Action::kCommit) {
        for (Step &step : steps_)
            if (status_of(step.path.c_str()).hash != step.status) {
                if (step.action == Action::kWrite) remove_if_there(temporary_for(step.path));
                step.action = Action::kCommit;
            }
        carry_out();
    }
    undo();
    if (ftruncate(fileno(journal_.get()), 0) != 0) throw_cannot("write", journal_path_);
    std::rewind(journal_.get());
}

void Transaction::record(Action action, const fs::path &path) {
    const std::string folder = (journal_path_.parent_path() / "").string();
    const std::string_view whole = path.native();
    const Step step{action, status_of(path.c_str()).hash, path};
    std::string text = steps_.empty() ? std::string(kJournalHeader) + '\0' : "";
    text += fmt::format("{}{:016x}{}", char(action), step.status,
                        whole.substr(whole.starts_with(folder) ? folder.size() : 0));
    if (!write_bytes(journal_.get(), text + '\0')) throw_cannot("write", journal_path_);
    steps_.push_back(step);
}

void Transaction::make_folders(const fs::path &folder) {
    const std::vector<fs::path> missing = missing_folders(folder);
    std::for_each(missing.rbegin(), missing.rend(), [&](const fs::path &each) {
        record(Action::kMakeFolder, each);
        make_folder(each);
    });
}

void Transaction::refuse_second_name(const fs::path &temporary, const fs::path &path) const {
    const std::optional<FileIdentity> identity = identity_of(temporary);
    if (const auto twin = identity ? written_.find(*identity) : written_.end(); twin != written_.end())
        throw Error("{}: this disk takes it for the same file as {}", path.string(), twin->second.string());
}

void Transaction::write(const fs::path &path, std::string_view bytes,
                        std::optional<fs::file_time_type> date) {
    throw_if_interrupted();
    const fs::path target = final_path(path);
    const fs::path temporary = temporary_for(target);
    refuse_second_name(temporary, path);
    make_folders(target.parent_path());
    record(Action::kWrite, target);
    unlink(temporary.c_str()); // of a killed run whose journal is lost

    struct stat old {};
    const bool replaces = stat(target.c_str(), &old) == 0;
    File file = open_descriptor(temporary, O_WRONLY | O_EXCL, replaces ? 0600 : 0666, "wb");
    if (!file) throw_cannot("write", path);
    // Only root may give a file away, and some disks have no modes.
    if (replaces && fchown(fileno(file.get()), old.st_uid, old.st_gid) != 0)
        std::ignore = fchown(fileno(file.get()), uid_t(-1), old.st_gid);
    if (replaces) fchmod(fileno(file.get()), old.st_mode & 0777);
    if (!write_bytes(file.get(), bytes) || std::fclose(file.release()) != 0) throw_cannot("write", path);
    if (date && replaces) date = std::max(*date, fs::last_write_time(target) + std::chrono::microseconds(1));
    if (date) fs::last_write_time(temporary, std::min(*date, fs::last_write_time(temporary)));
    if (const auto identity = identity_of(temporary)) written_.emplace(*identity, path);
}

std::string Transaction::take_back(const fs::path &path) {
    const fs::path temporary = temporary_for(final_path(path));
    std::optional<std::string> bytes = read_if_present(temporary);
    const std::optional<FileIdentity> identity = identity_of(temporary);
    if (!bytes || !identity) throw_cannot("read", temporary);
    written_.erase(*identity);
    remove_if_there(temporary);
    return std::move(*bytes);
}

void Transaction::remove(const fs::path &path) { record(Action::kRemove, final_path(path)); }

void Transaction::commit() {
    throw_if_interrupted();
    for (const Step &step : steps_)
        if (step.action != Action::kMakeFolder && status_of(step.path.c_str()).hash != step.status)
            throw Error("{}: another program changed it meanwhile, so nothing was written",
                        step.path.string());
    if (!steps_.empty()) record(Action::kCommit, journal_path_);
    is_committed_ = true;
    carry_out();
    if (interruption_->was_requested()) throw Interrupted("interrupted, after all files were written");
}

void Transaction::carry_out() {
    for (const Step &step : steps_) {
        if (step.action == Action::kRemove) remove_if_there(step.path);
        // A write without its temporary file is done already, or was taken back.
        if (step.action == Action::kWrite &&
            std::rename(temporary_for(step.path).c_str(), step.path.c_str()) != 0 && errno != ENOENT)
            throw_cannot("write", step.path);
    }
    steps_.clear();
}

void Transaction::undo() {
    for (; !steps_.empty(); steps_.pop_back()) {
        const Step &step = steps_.back();
        if (step.action == Action::kWrite && identity_of(temporary_for(step.path)))
            remove_if_there(temporary_for(step.path));
        if (step.action == Action::kMakeFolder) rmdir(step.path.c_str());
    }
}

void Transaction::throw_if_interrupted() const {
    if (interruption_->was_requested()) throw Interrupted("interrupted; no file was changed");
}

} // namespace snug::tool
