#include "sheet/find.h"

#include "image/read.h"
#include "sheet/patterns.h"
#include "support/error.h"
#include "support/text.h"
#include "support/walk.h"

#include <algorithm>
#include <map>
#include <set>

namespace snug::tool {
namespace {

class Finder {
  public:
    Finder(const SheetJob &job, const OutputNames &names, std::span<const EarlierPage> own_pages,
           bool with_statuses)
        : job_(job), names_(names), with_statuses_(with_statuses) {
        for (const EarlierPage &page : own_pages)
            own_pages_.emplace(page.image.filename().string(), page.image);
    }

    void add_input(const fs::path &input) {
        std::error_code error;
        const fs::file_status status = fs::status(input, error);
        if (error)
            sources_.faults.push_back(fmt::format("{}: cannot open: {}", input.string(), error.message()));
        else if (fs::is_directory(status))
            add_folder(input);
        else
            add_file({input.string(), input.filename().string(), AT_FDCWD, input.c_str()});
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
        if (files.empty() && sources_.faults.empty())
            sources_.faults.push_back(fmt::format("{}{}: no PNG, JPEG, WebP or GIF files to pack{}",
                                                  job_.inputs.front().string(),
                                                  job_.inputs.size() > 1 ? " and the others" : "",
                                                  filtered_ > 0 ? " once the patterns apply" : ""));
        if (passed_over_ > 0)
            sources_.notices.push_back(
                fmt::format("passed over {} of other types than PNG, JPEG, WebP and GIF",
                            counted(passed_over_, "image")));
        note_idle(job_.include);
        note_idle(job_.exclude);
        for (const SpriteRule &rule : job_.rules) note_idle(rule.patterns);
        return std::move(sources_);
    }

  private:
    void add_folder(const fs::path &folder) {
        const Walk walk = walk_folder(folder, true, [&](WalkedFile file) {
            if (has_image_ending(file.name) && !is_other_page(file.path)) return add_file(std::move(file));
            if (has_unread_image_ending(file.name)) ++passed_over_;
        });
        std::ranges::copy(walk.folders, std::back_inserter(sources_.folders));
        std::ranges::copy(walk.faults, std::back_inserter(sources_.faults));
    }

    // Two atlases in one input folder would pack each other, and grow with every build.
    bool is_other_page(const std::string &path) {
        const std::string_view folder = std::string_view(path).substr(0, path.rfind('/'));
        if (folder != last_folder_) {
            last_folder_ = folder;
            is_in_output_folder_ = is_same_file(last_folder_, names_.folder() / ".");
        }
        if (!is_in_output_folder_ || !names_.is_page_of_another_atlas(path)) return false;
        sources_.notices.push_back(fmt::format("passed over {}, which is a page of another atlas", path));
        return true;
    }

    void add_file(WalkedFile file) {
        const std::string &path = file.path;
        const std::string &name = file.name;
        const auto own = own_pages_.find(std::string_view(name).substr(name.rfind('/') + 1));
        if (own != own_pages_.end() && is_same_file(own->second, path)) return;
        const bool is_included = job_.include.empty() || matches_any(job_.include, name);
        if (matches_any(job_.exclude, name) || !is_included) {
            ++filtered_;
            return;
        }
        if (!is_utf8(name)) {
            sources_.faults.push_back(fmt::format("{}: the name is not valid UTF-8; rename the file", path));
            return;
        }
        if (sources_.files.size() == kMostSprites)
            throw Error("{}: there are more than {} images, which is the limit", path, kMostSprites);
        SpriteSettings settings = job_.sprites;
        for (const SpriteRule &rule : job_.rules)
            if (matches_any(rule.patterns, name)) rule.apply(settings);
        const FileStatus status = with_statuses_ ? status_of(file.last_part, file.folder) : FileStatus{};
        sources_.files.push_back({std::move(file.path), std::move(file.name), settings, status});
    }

    bool matches_any(const std::vector<std::string> &patterns, const std::string &name) {
        bool matches = false;
        for (const std::string &pattern : patterns)
            if (matches_pattern(pattern, name)) {
                used_patterns_.insert(&pattern);
                matches = true;
            }
        return matches;
    }

    void note_idle(const std::vector<std::string> &patterns) {
        for (const std::string &pattern : patterns)
            if (!used_patterns_.contains(&pattern))
                sources_.notices.push_back(fmt::format("the pattern \"{}\" matches no image", pattern));
    }

    const SheetJob &job_;
    const OutputNames &names_;
    bool with_statuses_;
    std::map<std::string, fs::path, std::less<>> own_pages_; // by file name
    std::set<const std::string *> used_patterns_;
    std::string last_folder_;
    bool is_in_output_folder_ = false;
    size_t passed_over_ = 0;
    size_t filtered_ = 0;
    Sources sources_;
};

} // namespace

Sources find_sources(const SheetJob &job, const OutputNames &names, std::span<const EarlierPage> own_pages,
                     bool with_statuses) {
    Finder finder(job, names, own_pages, with_statuses);
    for (const fs::path &input : job.inputs) finder.add_input(input);
    return finder.finish();
}

} // namespace snug::tool
