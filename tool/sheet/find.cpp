#include "sheet/find.h"

#include "image/read.h"
#include "pages/earlier_build.h"
#include "sheet/patterns.h"
#include "support/error.h"
#include "support/text.h"
#include "support/walk.h"

#include <algorithm>
#include <map>
#include <set>

namespace snug::tool {
namespace {

// The pages beside these data files, which may be of any atlas.
std::set<std::string> pages_beside(const std::vector<std::string> &data_paths, const Sources &sources) {
    std::map<std::string, std::vector<std::string>> names_in; // by folder, with its slash
    const auto split = [](const std::string &path) {
        const size_t start = path.rfind('/') + 1;
        return std::pair(path.substr(0, start), path.substr(start));
    };
    std::set<std::pair<std::string, std::string>> atlases;
    for (const std::string &path : data_paths) {
        const auto [folder, name] = split(path);
        names_in[folder].push_back(name);
        for (const std::string &atlas : atlas_names_for(name)) atlases.emplace(folder, atlas);
    }
    if (atlases.empty()) return {};
    for (const Source &image : sources.files)
        if (const auto [folder, name] = split(image.path); names_in.contains(folder))
            names_in[folder].push_back(name);
    for (auto &[folder, names] : names_in) std::ranges::sort(names);

    std::set<std::string> pages;
    for (const auto &[folder, name] : atlases) {
        const auto is_page = [](const auto &file) { return file.second.is_of_page(); };
        if (std::ranges::none_of(names_of_atlas({folder, name}, names_in[folder]), is_page)) continue;
        for (const bool is_font : {false, true}) {
            const EarlierBuild built({folder, name, is_font}, names_in[folder],
                                     std::bind_front(&Sources::has_sprite, &sources));
            for (const auto &page : built.pages()) pages.insert(folder + page.first);
        }
    }
    return pages;
}

class Finder {
  public:
    Finder(const SheetJob &job, const AtlasName &atlas, bool with_statuses)
        : job_(job), atlas_(atlas), with_statuses_(with_statuses) {
        include_.add(job.include, 0);
        exclude_.add(job.exclude, 0);
        for (size_t i = 0; i < job.rules.size(); ++i) rules_.add(job.rules[i].patterns, i);
    }

    void add_input(const fs::path &input) {
        std::error_code error;
        const fs::file_status status = fs::status(input, error);
        if (error)
            sources_.faults.push_back(fmt::format("{}: cannot open: {}", input.string(), error.message()));
        else if (fs::is_directory(status))
            add_folder(input);
        else
            add_file({input.string(), input.filename().string(), AT_FDCWD, input.c_str()}, false);
    }

    Sources finish() {
        std::vector<Source> &files = sources_.files;
        std::ranges::sort(files, [](const Source &a, const Source &b) {
            return std::tie(a.name, a.was_found_in_folder, a.path) <
                   std::tie(b.name, b.was_found_in_folder, b.path);
        });
        const auto is_repeat = [](const Source &a, const Source &b) {
            return a.name == b.name && is_same_file(a.path, b.path);
        };
        files.erase(std::unique(files.begin(), files.end(), is_repeat), files.end());
        drop_own_pages();
        drop_other_pages();
        if (files.empty() && sources_.faults.empty() && !sources_.unread.empty())
            sources_.faults.push_back(
                fmt::format("{}: only PNG, JPEG, WebP and GIF can be read, and there is no such file",
                            std::ranges::min(sources_.unread)));
        if (files.empty() && sources_.faults.empty())
            sources_.faults.push_back(fmt::format("{}{}: no PNG, JPEG, WebP or GIF files to pack{}",
                                                  job_.inputs.front().string(),
                                                  job_.inputs.size() > 1 ? " and the others" : "",
                                                  filtered_ > 0 ? " once the patterns apply" : ""));
        note_unread();
        for (const PatternSet *patterns : {&include_, &exclude_, &rules_})
            for (const std::string &pattern : patterns->idle_patterns())
                sources_.notices.remark(fmt::format("the pattern \"{}\" matches no image", pattern));
        return std::move(sources_);
    }

  private:
    void add_folder(const fs::path &folder) {
        const auto note_if_data = [&](const std::string &path) {
            if (is_data_ending(std::string_view(path).substr(std::min(path.rfind('.'), path.size()))))
                data_paths_.push_back(path);
        };
        const Walk walk = walk_folder(folder, true, [&](WalkedFile file) {
            if (has_image_ending(file.name)) return add_file(std::move(file), true);
            if (has_unread_image_ending(file.name) && is_wanted(file.name))
                sources_.unread.push_back(file.path);
            note_if_data(file.path);
        });
        for (const fs::path &inner : walk.folders) note_if_data(inner.native());
        std::ranges::copy(walk.folders, std::back_inserter(sources_.folders));
        std::ranges::copy(walk.faults, std::back_inserter(sources_.faults));
    }

    // Even if it is named, since a shell's art/*.png takes in the page of the last run. But a new painting
    // under that name is an input.
    void drop_own_pages() {
        std::optional<EarlierBuild> built; // only if a file could be one of its pages
        std::set<std::string> pages;
        for (const Source &source : sources_.files) {
            const std::string name = source.path.substr(source.path.rfind('/') + 1);
            if (!atlas_.parse(name) || !is_same_file(source.path, atlas_.folder / name)) continue;
            if (!built) built.emplace(atlas_, std::bind_front(&Sources::has_sprite, &sources_));
            const auto page = built->pages().find(name);
            if (page != built->pages().end() && (source.was_found_in_folder || page->second.is_intact()))
                pages.insert(source.path);
        }
        std::erase_if(sources_.files, [&](const Source &source) { return pages.contains(source.path); });
    }

    bool is_wanted(const std::string &name) {
        const bool is_included = job_.include.empty() || !include_.match(name).empty();
        return exclude_.match(name).empty() && is_included;
    }

    void add_file(WalkedFile file, bool was_found_in_folder) {
        const std::string &path = file.path;
        if (!is_wanted(file.name)) {
            ++filtered_;
            return;
        }
        if (!is_utf8(file.name)) {
            sources_.faults.push_back(fmt::format("{}: the name is not valid UTF-8; rename the file", path));
            return;
        }
        if (sources_.files.size() == kMaxSprites)
            throw Error("{}: there are more than {} images, which is the limit", path, kMaxSprites);
        SpriteSettings settings = job_.sprites;
        for (const size_t rule : rules_.match(file.name)) job_.rules[rule].apply(settings);
        const FileStatus status = with_statuses_ ? status_of(file.last_part, file.folder) : FileStatus{};
        sources_.files.push_back(
            {std::move(file.path), std::move(file.name), was_found_in_folder, settings, status});
    }

    // Two atlases in one input folder would pack each other, and grow with every build.
    void drop_other_pages() {
        const std::set<std::string> pages = pages_beside(data_paths_, sources_);
        std::erase_if(sources_.files, [&](const Source &source) {
            const bool is_page = source.was_found_in_folder && pages.contains(source.path);
            if (is_page) sources_.notices.remark(passed_over_page(source.path));
            return is_page;
        });
    }

    void note_unread() {
        constexpr size_t kMaxNamed = 100;
        std::vector<std::string> &unread = sources_.unread;
        std::ranges::sort(unread);
        for (size_t i = 0; i < std::min(unread.size(), kMaxNamed); ++i)
            sources_.notices.omission(
                fmt::format("skipped {}: only PNG, JPEG, WebP and GIF can be read", unread[i]));
        if (unread.size() > kMaxNamed)
            sources_.notices.omission(
                fmt::format("skipped {} more of such types", unread.size() - kMaxNamed));
    }

    const SheetJob &job_;
    const AtlasName &atlas_;
    bool with_statuses_;
    PatternSet include_, exclude_, rules_;
    std::vector<std::string> data_paths_;
    size_t filtered_ = 0;
    Sources sources_;
};

} // namespace

bool Sources::has_sprite(std::string_view name) const {
    return std::ranges::any_of(std::array{"", ".", "_"}, [&](std::string_view next) {
        const std::string start = std::string(name).append(next);
        const auto file = std::ranges::lower_bound(files, start, {}, &Source::name);
        return !name.empty() && file != files.end() &&
               (next.empty() ? file->name == start : file->name.starts_with(start));
    });
}

std::string passed_over_page(const std::string &path) {
    return fmt::format("passed over {}, which is a page of another atlas", path);
}

Sources find_sources(const SheetJob &job, const AtlasName &atlas, bool with_statuses) {
    Finder finder(job, atlas, with_statuses);
    for (const fs::path &input : job.inputs) finder.add_input(input);
    return finder.finish();
}

} // namespace snug::tool
