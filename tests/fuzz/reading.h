// What the targets for the command's readers share.
#pragma once

#include "builder/disk/files.h"
#include "fuzz/targets.h"
#include "support/error.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace snug::test {

inline std::string_view as_text(std::span<const uint8_t> bytes) {
    return {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
}

inline std::unique_ptr<tool::Stream> stream_of(const char *name, std::string_view bytes) {
    return tool::memory_stream(name, std::string(bytes));
}

// A temporary folder, which lasts as long as the process.
inline const std::filesystem::path &scratch_folder() {
    static const struct Folder {
        Folder() {
            std::string name = std::filesystem::temp_directory_path() / "snugpack-fuzz-XXXXXX";
            require(mkdtemp(name.data()) != nullptr, "there is no temporary folder");
            path = name;
        }
        ~Folder() {
            std::error_code ignored;
            std::filesystem::remove_all(path, ignored);
        }
        std::filesystem::path path;
    } folder;
    return folder.path;
}

inline std::filesystem::path scratch_file(std::string_view name, std::string_view bytes) {
    std::filesystem::path path = scratch_folder() / name;
    std::filesystem::remove(path); // some file systems flush a file that is truncated
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

// Bad input may be refused, but only by an Error that names the file.
template <class Read> void read_or_refuse(std::string_view name, Read read) {
    try {
        read();
    } catch (const tool::Error &error) {
        require(std::string_view(error.what()).find(name) != std::string_view::npos, error.what());
    }
}

} // namespace snug::test
