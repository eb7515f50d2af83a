#include "unpack/gather.h"

#include "image/image.h"
#include "output/seal.h"
#include "pages/atlas_name.h"
#include "support/error.h"
#include "support/text.h"
#include "unpack/recognise.h"

#include <algorithm>
#include <set>

namespace snug::tool::unpack {
namespace {

constexpr size_t kMaxPages = 65536;
constexpr int64_t kMaxPixelsInAll = int64_t{1} << 34;

fs::path beside(const fs::path &data_file, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return data_file.parent_path() / name;
}

// What a data file names must not be a pipe or a device, which could be read for ever.
bool is_plain_file(const fs::path &path) {
    std::error_code missing;
    return fs::is_regular_file(path, missing);
}

// Most engines are handed the image apart from the data, so the name in the data is often stale, or a path
// on its author's machine.
fs::path find_image(const fs::path &data_file, const Page &page, bool is_only_page, Notices &notices) {
    std::vector<fs::path> places;
    if (!page.image.empty()) {
        places.push_back(beside(data_file, page.image));
        places.push_back(data_file.parent_path() / places[0].filename());
    }
    if (is_only_page) places.push_back(fs::path(data_file).replace_extension(".png"));
    const auto found = std::ranges::find_if(places, is_plain_file);
    if (found == places.end())
        throw Error("{}: its page {:.300} is not there{}", data_file.string(),
                    places.empty() ? "has no name, or" : places[0].string(),
                    is_only_page ? "; give it with --image" : "");
    if (found != places.begin())
        notices.remark(fmt::format("{}: its page {:.300} is not there; took {}", data_file.string(),
                                   page.image, found->string()));
    return *found;
}

class Tally {
  public:
    void add(const fs::path &data_file, const Page &page) {
        for (const Frame &frame : page.frames) pixels_ += pixels_of(data_file, frame);
        frames_ += page.frames.size();
        const auto refuse = [&](const char *what, auto limit) {
            throw Error("{}: the {} are over the limit of {}", data_file.string(), what, limit);
        };
        if (++pages_ > kMaxPages) refuse("pages", kMaxPages);
        if (frames_ > kMaxFrames) refuse("frames", kMaxFrames);
        if (pixels_ > kMaxPixelsInAll) refuse("pixels of all sprites", kMaxPixelsInAll);
    }

  private:
    static int64_t pixels_of(const fs::path &data_file, const Frame &frame) {
        int64_t most = 0;
        for (const Size size : {Size{frame.kept.w, frame.kept.h}, frame.source}) {
            most = std::max(most, int64_t{size.w} * size.h);
            if (std::min(size.w, size.h) < 0 || most > kMaxPixels)
                throw Error("{}: frame \"{:.200}\": a size of {}x{} is {}", data_file.string(), frame.name,
                            size.w, size.h,
                            most > kMaxPixels ? fmt::format("over the limit of {} pixels", kMaxPixels)
                                              : "negative");
        }
        return std::min(std::max(most, frame.mesh ? frame.mesh->work() : 0), kMaxPixelsInAll + 1);
    }

    size_t pages_ = 0, frames_ = 0;
    int64_t pixels_ = 0;
};

class DataFileQueue {
  public:
    explicit DataFileQueue(const std::vector<fs::path> &given) {
        std::ranges::for_each(given, [this](const fs::path &path) { add(path); });
    }

    const std::vector<fs::path> &files() const { return files_; }

    // Each page lists all the others, so most names have been seen.
    void add_related(const fs::path &data_file, const std::string &name) {
        const fs::path path = beside(data_file, name);
        if (!names_.insert(path.string()).second) return;
        if (!is_plain_file(path))
            throw Error("{}: its related file {:.300} is not there", data_file.string(), path.string());
        add(path);
    }

    // Only the file under the atlas's own name has the animations that span pages, and no page links to it.
    void add_index_of(const fs::path &data_file) {
        const std::string name = data_file.filename().string();
        const std::vector<std::string> atlases = atlas_names_for(name);
        if (atlases.size() < 2) return;
        const NameSuffix suffix = *AtlasName{{}, atlases.back()}.parse(name);
        const fs::path index = data_file.parent_path() / (atlases.back() + suffix.variant + suffix.ending);
        if (!suffix.page || !names_.insert(index.string()).second) return;
        const std::string text = read_if_present(index).value_or("");
        if (has_any_seal(text) && (contains(text, '"' + name + '"') || contains(text, '>' + name + '<')))
            add(index);
    }

  private:
    void add(const fs::path &path) {
        const std::optional<FileIdentity> identity = identity_of(path);
        if (!identity || identities_.insert(*identity).second) files_.push_back(path);
    }

    std::vector<fs::path> files_;
    std::set<std::string> names_;
    std::set<FileIdentity> identities_;
};

// A page's file and the atlas's own both list an animation.
void add_recipe(Recipe recipe, Recipe &all, std::set<std::string> &names) {
    if (all.format.empty()) all = {recipe.format, recipe.scale};
    all.has_numbered_animations |= recipe.has_numbered_animations;
    std::ranges::move(recipe.losses, std::back_inserter(all.losses));
    std::set<std::string> own;
    for (Animation &animation : recipe.animations) {
        if (names.contains(animation.name)) continue;
        own.insert(animation.name);
        all.animations.push_back(std::move(animation));
    }
    names.merge(own);
}

} // namespace

Gathered gather(const std::vector<fs::path> &data_files, const fs::path &image, Notices &notices) {
    DataFileQueue queue(data_files);
    Gathered gathered;
    Tally tally;
    std::set<std::string> animation_names;
    std::vector<std::string> faults;
    for (size_t i = 0; i < queue.files().size(); ++i) {
        const fs::path data_file = queue.files()[i];
        Contents contents = read_data_file(data_file);
        for (const std::string &name : contents.related_files) queue.add_related(data_file, name);
        queue.add_index_of(data_file);
        add_recipe(std::move(contents.recipe), gathered.recipe, animation_names);
        for (Page &page : contents.pages) {
            tally.add(data_file, page);
            try {
                gathered.inputs.push_back(
                    image.empty() ? find_image(data_file, page, contents.pages.size() == 1, notices) : image);
                if (!page.frames.empty())
                    gathered.pages.push_back({data_file, gathered.inputs.back(), std::move(page)});
            } catch (const Error &error) {
                faults.emplace_back(error.what());
            }
        }
    }
    throw_if_any(faults);
    if (gathered.pages.empty()) throw Error("{}: the atlas has no frames", data_files.front().string());
    if (!image.empty() && gathered.pages.size() > 1)
        throw UsageError("--image gives one page, but the atlas has {}", gathered.pages.size());
    gathered.inputs.insert(gathered.inputs.end(), queue.files().begin(), queue.files().end());
    return gathered;
}

} // namespace snug::tool::unpack
