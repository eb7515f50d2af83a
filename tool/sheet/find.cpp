#include "sheet/find.h"

#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <array>

namespace snug::tool {
namespace {

constexpr size_t kMostSources = 1'000'000;
constexpr std::array<std::string_view, 9> kOtherImageEndings{".jpg", ".jpeg", ".webp", ".gif", ".bmp",
                                                             ".tga", ".tif",  ".tiff", ".svg"};

class Finder {
  public:
    explicit Finder(const std::vector<fs::path> &own_pages) : own_pages_(own_pages) {}

    void add_input(const fs::path &input) {
        std::error_code error;
        const fs::file_status status = fs::status(input, error);
        if (error)
            faults_.push_back(fmt::format("{}: cannot open: {}", input.string(), error.message()));
        else if (fs::is_directory(status))
            add_folder(input, "");
        else
            add_file(input, input.filename().string());
    }

    Sources finish() {
        std::vector<Source> &files = sources_.files;
        std::ranges::sort(files, [](const Source &a, const Source &b) {
            return std::tie(a.name, a.path) < std::tie(b.name, b.path);
        });
        const auto is_repeat = [](const Source &a, const Source &b) {
            return a.name == b.name && is_same_file(a.path, b.path);
        };
        files.erase(std::unique(files.begin(), files.end(), is_repeat), files.end());
        for (size_t i = 1; i < files.size(); ++i)
            if (files[i].name == files[i - 1].name)
                faults_.push_back(
                    fmt::format("{} and {} would both be named {}; rename one, or give their common folder",
                                files[i - 1].path.string(), files[i].path.string(), files[i].name));
        throw_if_any(faults_);
        return std::move(sources_);
    }

  private:
    // Links to folders are followed, unless they lead back to one that is being read.
    void add_folder(const fs::path &folder, const std::string &prefix) { // NOLINT(misc-no-recursion)
        if (std::ranges::any_of(open_folders_,
                                [&](const fs::path &open) { return is_same_file(open, folder); }))
            return;
        open_folders_.push_back(folder);
        std::error_code error;
        for (const fs::directory_entry &entry : fs::directory_iterator(folder, error)) {
            const std::string name = entry.path().filename().string();
            const std::string ending = ascii_lower(entry.path().extension().string());
            std::error_code broken_link;
            if (name.starts_with('.')) continue;
            if (entry.is_directory(broken_link))
                add_folder(entry.path(), prefix + name + "/");
            else if (ending == ".png" && !entry.is_other(broken_link))
                add_file(entry.path(), prefix + name);
            else
                sources_.passed_over += size_t(std::ranges::count(kOtherImageEndings, ending));
        }
        if (error) faults_.push_back(fmt::format("{}: cannot open: {}", folder.string(), error.message()));
        open_folders_.pop_back();
    }

    void add_file(const fs::path &path, std::string name) {
        const auto is_this = [&](const fs::path &page) {
            return page.filename() == path.filename() && is_same_file(page, path);
        };
        if (std::ranges::any_of(own_pages_, is_this)) return;
        if (!is_utf8(name))
            faults_.push_back(fmt::format("{}: the name is not valid UTF-8; rename the file", path.string()));
        if (sources_.files.size() == kMostSources)
            throw Error("{}: there are more than {} images, which is the limit", path.string(), kMostSources);
        sources_.files.push_back({path, std::move(name)});
    }

    const std::vector<fs::path> &own_pages_;
    std::vector<fs::path> open_folders_;
    std::vector<std::string> faults_;
    Sources sources_;
};

} // namespace

Sources find_sources(const std::vector<fs::path> &inputs, const std::vector<fs::path> &own_pages) {
    Finder finder(own_pages);
    for (const fs::path &input : inputs) finder.add_input(input);
    Sources sources = finder.finish();
    if (sources.files.empty())
        throw Error("{}{}: no PNG files to pack", inputs.front().string(),
                    inputs.size() > 1 ? " and the others" : "");
    return sources;
}

} // namespace snug::tool
