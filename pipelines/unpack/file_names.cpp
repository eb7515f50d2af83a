#include "pipelines/unpack/file_names.h"

#include "imaging/importers.h"
#include "support/error.h"
#include "support/text.h"
#include "support/windows_names.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace snug::tool::unpack {
namespace {

constexpr size_t kLongestName = 1024;
constexpr size_t kLongestPart = 255;
constexpr ptrdiff_t kMaxSlashes = 32;
constexpr size_t kExtensionLength = std::string_view(".png").size();

template <class Visit> void for_each_folder_of(const std::string &path, Visit visit) {
    for (size_t end = path.find('/'); end != std::string::npos; end = path.find('/', end + 1))
        visit(path.substr(0, end));
}

// Without a root, a drive, dots that climb, or control characters.
FileName below_the_folder(std::string_view frame_name) {
    std::string name(frame_name);
    std::ranges::replace(name, '\\', '/');
    std::string path;
    for (std::string_view rest = name; !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find('/'));
        const bool is_drive = rest.size() == name.size() && rest.substr(1, 2) == ":/";
        if (!part.empty() && part != "." && part != ".." && !is_drive) path.append(part).append("/");
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    }
    if (path.empty()) return {"unnamed", true};
    path.pop_back();
    std::ranges::replace_if(
        path, [](char c) { return uint8_t(c) < 0x20 || c == 0x7f; }, '_');
    const bool is_changed = path != name;
    return {std::move(path), is_changed};
}

bool ends_in_png(const std::string &path) { return ascii_lower(path).ends_with(".png"); }

std::string with_png_extension(const std::string &path) {
    if (ends_in_png(path)) return path;
    return (has_image_extension(path) ? path.substr(0, path.rfind('.')) : path) + ".png";
}

class WindowsSpeller {
  public:
    // A folder keeps the case in which it came first, as it will on the disk.
    void respell(FileName &file) {
        std::string path;
        const std::vector<std::string_view> parts = split(file.path, '/');
        for (const std::string_view folder : std::span(parts).first(parts.size() - 1)) {
            path += as_windows_name(folder) + "/";
            path = folders_.try_emplace(case_folded(path), path).first->second;
        }
        // It may end in a dot or a space, since .png will follow.
        path += as_windows_name(std::string(parts.back()) + ".png");
        path.resize(path.size() - kExtensionLength);
        file.is_changed |= std::exchange(file.path, path) != path;
    }

  private:
    std::unordered_map<std::string, std::string> folders_;
};

class TakenPaths {
  public:
    explicit TakenPaths(NameRules rules) : rules_(rules) {}

    bool take(const std::string &path) { return paths_.insert(key_of(path)).second; }

    // "hero~2.png" for "hero.png".
    std::string take_numbered(const std::string &path) {
        const size_t extension = path.size() - kExtensionLength;
        size_t &number = last_numbers_.try_emplace(key_of(path), 1).first->second;
        std::string numbered;
        do numbered = fmt::format("{}~{}{}", path.substr(0, extension), ++number, path.substr(extension));
        while (!take(numbered));
        return numbered;
    }

  private:
    std::string key_of(const std::string &path) const {
        return rules_ == NameRules::kWindows ? case_folded(path) : path;
    }

    NameRules rules_;
    std::unordered_set<std::string> paths_;
    std::unordered_map<std::string, size_t> last_numbers_;
};

void refuse_long_name(std::string_view name, bool is_too_long) {
    if (is_too_long)
        throw Error("frame \"{:.60}...\": the name is over the limit of {} bytes, {} slashes, or {} bytes "
                    "between them",
                    name, kLongestName, kMaxSlashes, kLongestPart);
}

} // namespace

std::vector<FileName> file_names_for(std::span<const std::string_view> frame_names, NameRules rules) {
    std::vector<FileName> files;
    std::unordered_map<std::string, size_t> wishes;
    TakenPaths taken(rules);
    WindowsSpeller speller;
    for (const std::string_view name : frame_names) {
        refuse_long_name(name,
                         name.size() > kLongestName ||
                             std::ranges::count(name, '/') + std::ranges::count(name, '\\') > kMaxSlashes);
        files.push_back(below_the_folder(name));
        if (rules == NameRules::kWindows) speller.respell(files.back());
        ++wishes[with_png_extension(files.back().path)];
        for_each_folder_of(files.back().path, [&](const std::string &folder) { taken.take(folder); });
    }
    // photo.jpg beside photo.png becomes photo.jpg.png.
    std::vector<int> ranks; // the less a name had to change, the earlier it chooses
    for (FileName &file : files) {
        const bool had_extension = ends_in_png(file.path);
        const std::string wish = with_png_extension(file.path);
        file.path = had_extension || wishes[wish] == 1 ? wish : file.path + ".png";
        ranks.push_back(file.is_changed ? 2 : int{!had_extension});
    }
    std::vector<size_t> losers;
    for (const int rank : {0, 1, 2})
        for (size_t i = 0; i < files.size(); ++i)
            if (ranks[i] == rank && !taken.take(files[i].path)) losers.push_back(i);
    for (const size_t i : losers) files[i] = {taken.take_numbered(files[i].path), true};

    for (const FileName &file : files)
        for (const std::string_view part : split(file.path, '/'))
            refuse_long_name(file.path, part.size() > kLongestPart);
    return files;
}

} // namespace snug::tool::unpack
