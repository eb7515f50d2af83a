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

// Output files that appear whole or not at all. Each is written under a temporary name, and none replaces
// its target before all are written.
class OutputFiles {
  public:
    OutputFiles() = default;
    OutputFiles(const OutputFiles &) = delete;
    OutputFiles &operator=(const OutputFiles &) = delete;
    ~OutputFiles();

    // Creates missing folders.
    void add(const fs::path &path, std::string_view bytes);
    void commit();

  private:
    struct Pending {
        fs::path temporary, target;
    };
    std::vector<Pending> pending_;
};

} // namespace snug::tool
