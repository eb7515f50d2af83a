// The samples of sheet-library.md. test_docs.py builds this with that page's CMake lines.
#include <snugpack/sheet.hpp>

#include <fstream>
#include <iostream>

namespace {

struct Asset {
    std::string name;
    uint64_t version;

    std::string load() const {
        std::ifstream file(name, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }
};

int fail(const std::string &error) {
    std::cerr << error << '\n';
    return 1;
}

void save(const std::string &name, const std::string &bytes) {
    std::ofstream(name, std::ios::binary) << bytes;
}

} // namespace

int main() {
    const std::vector<Asset> assets{{"hero.png", 1}, {"tree.png", 1}};
#include "sheet-library/make-a-sheet.cpp"
#include "sheet-library/rebuild-after-an-edit.cpp"
    std::cout << sheet.files.back().name << '\n';
}
