// A journal is a header and then records, each ended by a zero byte. A record is the letter of its action, 16
// hexadecimal digits of status, and a path: relative if it is below the journal's folder.
#include "builder/output/transaction.h"

#include "builder/output/places.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/text.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <sstream>

namespace snug::tool {
namespace {

constexpr std::string_view kJournalHeader = "snugpack journal 1";
constexpr size_t kStatusDigits = 16;

// A hidden file beside `path`. It keeps the name, so that a disk which takes two names for one does so here
// too.
Path hidden_twin(const Path &path, std::string_view extension) {
    constexpr size_t kLongestKept = 240;
    const std::string name = path.filename();
    if (name.size() <= kLongestKept) return path.parent_path() / fmt::format(".{}{}", name, extension);
    return path.parent_path() / fmt::format(".{:016x}{}", Hash().add(name).value(), extension);
}

Path temporary_for(const Path &target) { return hidden_twin(target, ".snugtmp"); }
Path journal_for(const Path &set) { return hidden_twin(absolute_path(set), ".snuglock"); }

// The innermost comes first.
std::vector<Path> missing_folders(Path folder) {
    std::vector<Path> missing;
    for (; !identity_of(folder) && !folder.is_root_or_empty(); folder = folder.parent_path())
        missing.push_back(folder);
    return missing;
}

void make_folder(const Path &folder) {
    if (const std::error_code error = create_folder(folder); error && error != std::errc::file_exists)
        throw_cannot("create the folder", folder, error);
}

void remove_if_there(const Path &path) {
    if (const std::error_code error = remove_file(path)) throw_cannot("remove", path, error);
}

void remove_if_empty(const Path &folder) {
    if (look_at(folder).type == FileType::kFolder && !read_link(folder)) remove_file(folder);
}

} // namespace

Transaction::Transaction(const Path &set) : journal_path_(journal_for(set)) {
    refuse_impossible_name(set);
    try {
        lock();
        interruption_.emplace(Signals::kAllRequestsToEnd);
        finish_killed_run();
    } catch (...) {
        unlock(journal_ && look_at(journal_path_).size == 0);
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

void Transaction::recover(const Path &set) {
    if (identity_of(journal_for(set))) const Transaction finishing(set);
}

// The holder before may remove the folder while this one waits.
void Transaction::lock() {
    constexpr int kMaxFolderLosses = 8;
    for (int losses = 0; !journal_;) {
        const std::vector<Path> missing = missing_folders(journal_path_.parent_path());
        if (!missing.empty()) folders_for_journal_ = missing;
        std::for_each(missing.rbegin(), missing.rend(), make_folder);
        journal_ = open_locked(journal_path_);
        if (!journal_ && (errno != ENOENT || ++losses == kMaxFolderLosses))
            throw_cannot("write in this folder", journal_path_.parent_path());
    }
}

void Transaction::unlock(bool is_finished) {
    if (is_finished) remove_file(journal_path_);
    journal_.reset(); // on Windows it is in its folder until then
    std::ranges::for_each(folders_for_journal_, remove_if_empty);
}

void Transaction::finish_killed_run() {
    constexpr size_t kMaxBytes = size_t{1} << 31;
    std::istringstream records(disk().read(journal_path_.string(), kMaxBytes));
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
            if (status_of(step.path.string()).hash != step.status) {
                if (step.action == Action::kWrite) remove_if_there(temporary_for(step.path));
                step.action = Action::kCommit;
            }
        carry_out();
    }
    undo();
    if (!make_empty(journal_.get())) throw_cannot("write", journal_path_);
}

void Transaction::record(Action action, const Path &path) {
    const std::string folder = (journal_path_.parent_path() / "").string();
    const std::string &whole = path.string();
    const Step step{action, status_of(path.string()).hash, path};
    std::string text = steps_.empty() ? std::string(kJournalHeader) + '\0' : "";
    text += fmt::format("{}{:016x}{}", char(action), step.status,
                        whole.substr(whole.starts_with(folder) ? folder.size() : 0));
    if (!write_bytes(journal_.get(), text + '\0')) throw_cannot("write", journal_path_);
    steps_.push_back(step);
}

void Transaction::make_folders(const Path &folder) {
    const std::vector<Path> missing = missing_folders(folder);
    std::for_each(missing.rbegin(), missing.rend(), [&](const Path &each) {
        record(Action::kMakeFolder, each);
        make_folder(each);
    });
}

void Transaction::refuse_second_name(const Path &temporary, const Path &path) const {
    const std::optional<FileIdentity> identity = identity_of(temporary);
    if (const auto twin = identity ? written_.find(*identity) : written_.end(); twin != written_.end())
        throw Error("{}: this disk takes it for the same file as {}", path.string(), twin->second.string());
}

void Transaction::write(const Path &path, std::string_view bytes, std::optional<FileTime> date) {
    throw_if_interrupted();
    const Path target = final_path(path);
    const Path temporary = temporary_for(target);
    refuse_second_name(temporary, path);
    make_folders(target.parent_path());
    record(Action::kWrite, target);
    remove_file(temporary); // of a killed run whose journal is lost

    File file = create_like(temporary, target);
    if (!file || !write_bytes(file.get(), bytes) || std::fclose(file.release()) != 0)
        throw_cannot("write", path);
    if (date) {
        const FileTime wanted = std::max(*date, look_at(target).written_at + std::chrono::microseconds(1));
        if (const std::error_code error =
                set_written_at(temporary, std::min(wanted, look_at(temporary).written_at)))
            throw_cannot("write", path, error);
    }
    if (const auto identity = identity_of(temporary)) written_.emplace(*identity, path);
}

std::string Transaction::take_back(const Path &path) {
    const Path temporary = temporary_for(final_path(path));
    std::optional<std::string> bytes = read_if_present(temporary);
    const std::optional<FileIdentity> identity = identity_of(temporary);
    if (!bytes || !identity) throw_cannot("read", temporary);
    written_.erase(*identity);
    remove_if_there(temporary);
    return std::move(*bytes);
}

void Transaction::remove(const Path &path) { record(Action::kRemove, final_path(path)); }

void Transaction::commit() {
    for (const Step &step : steps_) {
        if (step.action == Action::kMakeFolder) continue;
        refuse_unless_replaceable(step.path);
        if (status_of(step.path.string()).hash != step.status)
            throw Error("{}: another program changed it meanwhile, so nothing was written",
                        step.path.string());
    }
    throw_if_interrupted();
    if (!steps_.empty()) record(Action::kCommit, journal_path_);
    is_committed_ = true;
    carry_out();
    if (interruption_->was_requested()) throw Interrupted("interrupted, after all files were written");
}

void Transaction::carry_out() {
    // Unless a file has that name already, Windows may make PLAYER~2.PNG a second name of player_run.png.
    if (has_windows_paths())
        std::stable_partition(steps_.begin(), steps_.end(),
                              [](const Step &step) { return contains(step.path.filename(), "~"); });
    for (const Step &step : steps_) {
        if (step.action == Action::kRemove) remove_if_there(step.path);
        if (step.action != Action::kWrite) continue;
        const Path temporary = temporary_for(step.path);
        // On some disks a replaced file would keep its old name.
        if (is_stored_in_another_case(step.path) && identity_of(temporary)) remove_if_there(step.path);
        const std::error_code error = rename_file(temporary, step.path);
        // A write without its temporary file is done already, or was taken back.
        if (error && error != std::errc::no_such_file_or_directory) throw_cannot("write", step.path, error);
    }
    const std::string below = (journal_path_.parent_path() / "").string();
    for (const Step &step : steps_)
        for (Path folder = step.path.parent_path();
             step.action == Action::kRemove && folder.string().starts_with(below) && folder.string() != below;
             folder = folder.parent_path())
            remove_if_empty(folder);
    steps_.clear();
}

void Transaction::undo() {
    for (; !steps_.empty(); steps_.pop_back()) {
        const Step &step = steps_.back();
        if (step.action == Action::kWrite && identity_of(temporary_for(step.path)))
            remove_if_there(temporary_for(step.path));
        if (step.action == Action::kMakeFolder) remove_if_empty(step.path);
    }
}

void Transaction::throw_if_interrupted() const {
    if (interruption_->was_requested()) throw Interrupted("interrupted; no file was changed");
}

} // namespace snug::tool
