// Packs a folder's PNG files as an editor would: in memory, and then again after one of them has changed.
//
//     make_sheet FOLDER OUTPUT_FOLDER
#include <snugpack/sheet.hpp>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace fs = std::filesystem;

int main(int argc, char **argv) try {
    if (argc != 3) throw std::runtime_error("usage: make_sheet FOLDER OUTPUT_FOLDER");
    std::atomic<int> reads = 0;
    std::vector<snug::SheetImage> images;
    for (const fs::directory_entry &entry : fs::recursive_directory_iterator(argv[1])) {
        const fs::path &path = entry.path();
        if (path.extension() != ".png") continue;
        const auto read = [path, &reads] {
            ++reads;
            std::ifstream file(path, std::ios::binary);
            return std::string(std::istreambuf_iterator<char>(file), {});
        };
        images.push_back({path.lexically_relative(argv[1]).generic_string(), read, /*revision=*/1});
    }

    snug::Sheet sheet;
    const snug::SheetOptions options{.settings = {{"rotate", "true"}}, .previous = &sheet};
    for (const char *build : {"first build", "after an edit"}) {
        sheet = snug::make_sheet(images, options);
        if (!sheet) throw std::runtime_error(sheet.error);
        std::cout << build << ": read " << reads.exchange(0) << " of " << images.size() << " images\n";
        ++images.front().revision; // as if the user had saved it again
    }

    for (const snug::SheetNotice &notice : sheet.notices) std::cerr << notice.text << '\n';
    fs::create_directories(argv[2]);
    for (const snug::SheetFile &file : sheet.files) {
        std::ofstream out(fs::path(argv[2]) / file.name, std::ios::binary);
        if (!(out << file.bytes << std::flush)) throw std::runtime_error(file.name + ": cannot write");
    }
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
