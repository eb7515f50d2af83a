#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

namespace fs = std::filesystem;

struct FileCloser {
    void operator()(std::FILE *file) const { (void)std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

// The text of errno.
std::string last_system_error();

File open_to_read(const fs::path &path);
// Throws if there are more than `limit` bytes. `name` is for errors.
std::string read_all(std::FILE *file, const std::string &name, size_t limit);
// Nothing unless it is a regular file that can be read.
std::optional<std::string> read_if_present(const fs::path &path);

// The same for all names of one file.
using FileIdentity = std::pair<uint64_t, uint64_t>;
std::optional<FileIdentity> identity_of(const fs::path &path);
// Also through links. False if either does not exist.
bool is_same_file(const fs::path &a, const fs::path &b);

// Where a write to `path` lands: absolute, and through every link, also one to a file that is not there yet.
fs::path final_path(const fs::path &path);
// Sets its time of change to the present, as the disk counts it.
void touch(const fs::path &path);
// The names in a folder, sorted. None if it cannot be read.
std::vector<std::string> list_folder_names(const fs::path &folder);

} // namespace snug::tool
