#include "sheet/write.h"

#include "image/png_read.h"
#include "support/error.h"

#include <algorithm>
#include <optional>
#include <set>

#include <sys/stat.h>

namespace snug::tool {
namespace {

// The same for all names of one file; nothing if it does not exist.
std::optional<std::pair<dev_t, ino_t>> identity_of(const fs::path &path) {
    struct stat info {};
    if (stat(path.c_str(), &info) != 0) return std::nullopt;
    return std::pair(info.st_dev, info.st_ino);
}

void refuse_to_overwrite(const std::vector<Source> &sources, const std::vector<fs::path> &targets) {
    std::set<std::pair<dev_t, ino_t>> replaced;
    for (const fs::path &target : targets)
        if (const auto identity = identity_of(target)) replaced.insert(*identity);
    if (replaced.empty()) return;
    for (const Source &source : sources)
        if (const auto identity = identity_of(source.path); identity && replaced.contains(*identity))
            throw Error("{}: the atlas would overwrite this source image; choose another name with -o",
                        source.path.string());
}

// Page 1 of "hud" and the only page of "hud-1" have one name.
void refuse_to_replace_other_atlases(const std::vector<fs::path> &targets, const OutputNames &names) {
    for (const fs::path &target : targets)
        if (const std::string mark =
                fs::is_regular_file(target) ? read_png_text(target, OutputNames::kMarkKeyword) : "";
            !mark.empty() && mark != names.mark())
            throw Error("{}: this is a page of another atlas; remove it, or choose another name with -o",
                        target.string());
}

} // namespace

std::vector<fs::path> write_atlas(const std::vector<OutputFile> &files, const OutputNames &names,
                                  const std::vector<Source> &sources, const std::vector<fs::path> &old_pages,
                                  const Format &format) {
    std::vector<fs::path> paths(files.size());
    std::ranges::transform(files, paths.begin(),
                           [&](const OutputFile &file) { return names.folder() / file.name; });
    refuse_to_overwrite(sources, paths);
    refuse_to_replace_other_atlases(paths, names);
    OutputFiles output;
    for (size_t i = 0; i < files.size(); ++i) output.add(paths[i], files[i].bytes);
    output.commit();

    const std::set<fs::path> kept(paths.begin(), paths.end());
    for (const fs::path &page : old_pages) {
        if (kept.contains(page)) continue;
        fs::remove(fs::path(page).replace_extension(format.extension));
        fs::remove(page);
    }
    return paths;
}

} // namespace snug::tool
