#include "builder/jobs/find_sprites.h"

#include "builder/disk/walk.h"
#include "builder/output/earlier_build.h"
#include "imaging/importers.h"
#include "pipelines/sheet/artwork.h"
#include "pipelines/sheet/sheet.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/text.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace snug::tool {
namespace {

// The pages beside these data files, which may be of any atlas.
std::set<std::string> pages_beside(const std::vector<std::string> &data_paths, const FoundSprites &found) {
    std::map<std::string, std::vector<std::string>> names_in; // by folder, with its slash
    std::set<std::pair<std::string, std::string>> atlases;
    for (const std::string &path : data_paths) {
        const std::string folder = folder_of(path), name = file_name_of(path);
        names_in[folder].push_back(name);
        for (const std::string &atlas : atlas_names_for(name)) atlases.emplace(folder, atlas);
    }
    if (atlases.empty()) return {};
    for (const SpriteSource &image : found.sources)
        if (const auto names = names_in.find(folder_of(image.path)); names != names_in.end())
            names->second.push_back(file_name_of(image.path));
    for (auto &[folder, names] : names_in) std::ranges::sort(names);

    std::set<std::string> pages;
    for (const auto &[folder, name] : atlases) {
        const auto is_page = [](const auto &file) { return file.second.is_of_page(); };
        if (std::ranges::none_of(names_of_atlas({folder, name}, names_in[folder]), is_page)) continue;
        for (const bool is_font : {false, true}) {
            const EarlierBuild built({folder, name, is_font}, names_in[folder],
                                     std::bind_front(&FoundSprites::has_sprite, &found));
            for (const auto &page : built.pages()) pages.insert(folder + page.first);
        }
    }
    return pages;
}

bool is_gpu_page(const std::string &path) {
    return NameSuffix{{}, {}, std::string(extension_of(path))}.is_of_page() && read_page_mark(disk(), path);
}

// A source is slow to move, so each moves once.
std::vector<SpriteSource> sorted_by_name(std::vector<SpriteSource> sources) {
    std::vector<SpriteSource *> order(sources.size());
    std::iota(order.begin(), order.end(), sources.data());
    std::ranges::sort(order, {},
                      [](const SpriteSource *of) { return std::tie(of->name, of->may_be_page, of->path); });
    std::vector<SpriteSource> sorted;
    sorted.reserve(order.size());
    for (SpriteSource *source : order) sorted.push_back(std::move(*source));
    return sorted;
}

class Finder {
  public:
    Finder(const SheetSettings &settings, const AtlasName &atlas) : selector_(settings), atlas_(atlas) {}

    FoundSprites find(const Values &inputs) {
        for (const std::string &input : inputs) add_input(input, inputs.size() > 1);
        std::vector<SpriteSource> &sources = found_.sources;
        sources = sorted_by_name(std::move(sources));
        const auto is_repeat = [](const SpriteSource &a, const SpriteSource &b) {
            return a.name == b.name && is_same_file(a.path, b.path);
        };
        sources.erase(std::unique(sources.begin(), sources.end(), is_repeat), sources.end());
        drop_own_pages();
        drop_other_pages();
        // After the pages, since hero.png may be the page that was made of hero.aseprite.
        const std::string unreadable = drop_unwanted_artwork(sources, disk(), found_.notices);
        if (sources.empty() && found_.faults.empty())
            found_.faults.push_back(unreadable.empty() ? why_nothing_is_found(inputs) : unreadable);
        note_unread();
        selector_.note_idle_patterns(found_.notices);
        return std::move(found_);
    }

  private:
    void add_input(const std::string &input, bool needs_root) {
        const FileFacts facts = look_at(input);
        if (facts.why_missing)
            return found_.faults.push_back(
                fmt::format("{}: cannot open: {}", input, facts.why_missing.message()));
        const bool is_folder = facts.type == FileType::kFolder;
        if (const std::string folder = is_folder ? input : folder_of(input);
            needs_root && (root_.empty() || folder != root_as_given_)) {
            root_as_given_ = folder;
            root_ = (resolved_path(folder) / "").string();
        }
        if (is_folder) return add_folder(input);
        add_file(input, file_name_of(input), false);
    }

    void add_folder(const Path &folder) {
        const auto note_if_data = [&](const std::string &path) {
            if (is_data_extension(extension_of(path))) data_paths_.push_back(path);
        };
        const Walk walk = walk_folder(folder, true, [&](WalkedFile file) {
            if (!importer_for_name(file.name)) {
                if (has_unread_image_extension(file.name) && selector_.wants(file.name) &&
                    !is_gpu_page(file.path))
                    unread_.push_back(file.path);
                return note_if_data(file.path);
            }
            add_file(std::move(file.path), std::move(file.name), true);
        });
        for (const Path &inner : walk.folders) note_if_data(inner.string());
        std::ranges::copy(walk.folders, std::back_inserter(found_.folders));
        std::ranges::copy(walk.faults, std::back_inserter(found_.faults));
    }

    void add_file(std::string path, std::string name, bool may_be_page) {
        if (!selector_.wants(name)) {
            ++filtered_;
            return;
        }
        if (!is_utf8(name)) {
            found_.faults.push_back(fmt::format("{}: the name is not valid UTF-8; rename the file", path));
            return;
        }
        if (found_.sources.size() == kMaxSprites)
            throw Error("{}: there are more than {} images, which is the limit", path, kMaxSprites);
        SpriteSource &source =
            found_.sources.emplace_back(selector_.source_for(std::move(path), std::move(name)));
        source.root = root_;
        source.may_be_page = may_be_page;
    }

    // Even if it is named, since a shell's art/*.png takes in the page of the last run. But a new painting
    // under that name is an input.
    void drop_own_pages() {
        std::optional<EarlierBuild> built; // only if a file could be one of its pages
        std::set<std::string> pages;
        for (const SpriteSource &source : found_.sources) {
            const std::string name = file_name_of(source.path);
            if (!atlas_.parse(name) || !is_same_file(source.path, atlas_.folder + name)) continue;
            if (!built) built.emplace(atlas_, std::bind_front(&FoundSprites::has_sprite, &found_));
            const auto page = built->pages().find(name);
            if (page != built->pages().end() && (source.may_be_page || page->second.is_intact()))
                pages.insert(source.path);
        }
        std::erase_if(found_.sources,
                      [&](const SpriteSource &source) { return pages.contains(source.path); });
    }

    // Two atlases in one input folder would pack each other, and grow with every build.
    void drop_other_pages() {
        const std::set<std::string> pages = pages_beside(data_paths_, found_);
        std::erase_if(found_.sources, [&](const SpriteSource &source) {
            const bool is_page = source.may_be_page && pages.contains(source.path);
            if (is_page) note_passed_over_page(source.path, found_.notices);
            return is_page;
        });
    }

    std::string why_nothing_is_found(const Values &inputs) const {
        if (!unread_.empty())
            return fmt::format("{}: only {} can be read, and there is no such file",
                               std::ranges::min(unread_), importer_titles("and", Artwork::kTaken));
        return fmt::format("{}{}: no {} files to pack{}", inputs.front(),
                           inputs.size() > 1 ? " and the others" : "", importer_titles("or", Artwork::kTaken),
                           filtered_ > 0 ? " once the patterns apply" : "");
    }

    void note_unread() {
        constexpr size_t kMaxNamed = 100;
        std::ranges::sort(unread_);
        for (size_t i = 0; i < std::min(unread_.size(), kMaxNamed); ++i)
            found_.notices.omission(fmt::format("skipped {}: only {} can be read", unread_[i],
                                                importer_titles("and", Artwork::kTaken)),
                                    unread_[i]);
        if (unread_.size() > kMaxNamed)
            found_.notices.omission(fmt::format("skipped {} more of such types", unread_.size() - kMaxNamed));
    }

    Selector selector_;
    const AtlasName &atlas_;
    std::string root_, root_as_given_; // of the input that is being read
    std::vector<std::string> data_paths_;
    std::vector<std::string> unread_; // images of types that cannot be read
    size_t filtered_ = 0;
    FoundSprites found_;
};

} // namespace

bool FoundSprites::has_sprite(std::string_view name) const {
    return std::ranges::any_of(std::array{"", ".", "_"}, [&](std::string_view next) {
        const std::string start = std::string(name).append(next);
        const auto file = std::ranges::lower_bound(sources, start, {}, &SpriteSource::name);
        return !name.empty() && file != sources.end() &&
               (next.empty() ? file->name == start : file->name.starts_with(start));
    });
}

FoundSprites find_sprites(const Values &inputs, const SheetSettings &settings, const AtlasName &atlas) {
    return Finder(settings, atlas).find(inputs);
}

} // namespace snug::tool
