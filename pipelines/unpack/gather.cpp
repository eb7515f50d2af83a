#include "pipelines/unpack/gather.h"

#include "imaging/image.h"
#include "pipelines/pages/atlas_name.h"
#include "pipelines/pages/seal.h"
#include "pipelines/unpack/recognise.h"
#include "support/error.h"
#include "support/names.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace snug::tool::unpack {
namespace {

constexpr size_t kMaxPages = 65536;
constexpr int64_t kMaxPixelsInAll = int64_t{1} << 34;

std::string beside(const std::string &data_file, std::string name) {
    std::ranges::replace(name, '\\', '/');
    // Windows would log in to whichever //server a data file names.
    while (name.starts_with("//")) name.erase(0, 1);
    return in_folder(folder_of(data_file), name);
}

// Most engines are handed the image apart from the data, so the name in the data is often stale, or a path
// on its author's machine.
std::string find_image(const std::string &data_file, const Page &page, bool is_only_page,
                       const Reader &reader, Notices &notices) {
    std::vector<std::string> places;
    if (!page.image.empty()) {
        places.push_back(beside(data_file, page.image));
        places.push_back(folder_of(data_file) + file_name_of(places[0]));
    }
    if (is_only_page) places.push_back(std::string(without_extension(data_file)) + ".png");
    const auto found = std::ranges::find_if(
        places, [&](const std::string &place) { return reader.identify(place).has_value(); });
    if (found == places.end())
        throw Error("{}: its page {:.300} is not there{}", data_file,
                    places.empty() ? "has no name, or" : places[0],
                    is_only_page ? "; give it with --image" : "");
    if (found != places.begin())
        notices.remark(
            fmt::format("{}: its page {:.300} is not there; took {}", data_file, page.image, *found),
            data_file);
    return *found;
}

class Tally {
  public:
    void add(const std::string &data_file, const Page &page) {
        for (const Frame &frame : page.frames) pixels_ += pixels_of(data_file, frame);
        frames_ += page.frames.size();
        const auto refuse = [&](const char *what, auto limit) {
            throw Error("{}: the {} are over the limit of {}", data_file, what, limit);
        };
        if (++pages_ > kMaxPages) refuse("pages", kMaxPages);
        if (frames_ > kMaxFrames) refuse("frames", kMaxFrames);
        if (pixels_ > kMaxPixelsInAll) refuse("pixels of all sprites", kMaxPixelsInAll);
    }

  private:
    static int64_t pixels_of(const std::string &data_file, const Frame &frame) {
        int64_t most = 0;
        for (const Size size : {Size{frame.kept.w, frame.kept.h}, frame.source}) {
            most = std::max(most, int64_t{size.w} * size.h);
            if (std::min(size.w, size.h) < 0 || most > kMaxPixels)
                throw Error(
                    "{}: frame \"{:.200}\": a size of {}x{} is {}", data_file, frame.name, size.w, size.h,
                    most > kMaxPixels ? fmt::format("over the limit of {} pixels", kMaxPixels) : "negative");
        }
        return std::min(std::max(most, frame.mesh ? frame.mesh->work() : 0), kMaxPixelsInAll + 1);
    }

    size_t pages_ = 0, frames_ = 0;
    int64_t pixels_ = 0;
};

class DataFileQueue {
  public:
    DataFileQueue(const std::vector<std::string> &given, const Reader &reader) : reader_(reader) {
        std::ranges::for_each(given, [this](const std::string &path) { add(path); });
    }

    const std::vector<std::string> &files() const { return files_; }

    // Each page lists all the others, so most names have been seen.
    void add_related(const std::string &data_file, const std::string &name) {
        const std::string path = beside(data_file, name);
        if (!names_.insert(path).second) return;
        if (!reader_.identify(path))
            throw Error("{}: its related file {:.300} is not there", data_file, path);
        add(path);
    }

    // Only the file under the atlas's own name has the animations that span pages, and no page links to it.
    void add_index_of(const std::string &data_file) {
        const std::string name = file_name_of(data_file);
        const std::vector<std::string> atlases = atlas_names_for(name);
        if (atlases.size() < 2) return;
        const NameSuffix suffix = *AtlasName{{}, atlases.back()}.parse(name);
        const std::string index = folder_of(data_file) + atlases.back() + suffix.variant + suffix.extension;
        if (!suffix.page || !names_.insert(index).second) return;
        const std::string text = reader_.read_if_present(index).value_or("");
        if (has_any_seal(text) && (contains(text, '"' + name + '"') || contains(text, '>' + name + '<')))
            add(index);
    }

  private:
    void add(const std::string &path) {
        const std::optional<std::string> identity = reader_.identify(path);
        if (!identity || identities_.insert(*identity).second) files_.push_back(path);
    }

    const Reader &reader_;
    std::vector<std::string> files_;
    std::set<std::string> names_;
    std::set<std::string> identities_;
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

Gathered gather(const std::vector<std::string> &data_files, const std::string &image, const Reader &reader,
                Notices &notices) {
    DataFileQueue queue(data_files, reader);
    Gathered gathered;
    Tally tally;
    std::set<std::string> animation_names;
    std::vector<std::string> faults;
    for (size_t i = 0; i < queue.files().size(); ++i) {
        const std::string data_file = queue.files()[i];
        Contents contents = read_data_file(*reader.open(data_file));
        for (const std::string &name : contents.related_files) queue.add_related(data_file, name);
        queue.add_index_of(data_file);
        add_recipe(std::move(contents.recipe), gathered.recipe, animation_names);
        for (Page &page : contents.pages) {
            tally.add(data_file, page);
            try {
                gathered.inputs.push_back(
                    image.empty() ? find_image(data_file, page, contents.pages.size() == 1, reader, notices)
                                  : image);
                if (!page.frames.empty())
                    gathered.pages.push_back({data_file, gathered.inputs.back(), std::move(page)});
            } catch (const Error &error) {
                faults.emplace_back(error.what());
            }
        }
    }
    throw_if_any(faults);
    if (gathered.pages.empty()) throw Error("{}: the atlas has no frames", data_files.front());
    if (!image.empty() && gathered.pages.size() > 1)
        throw UsageError("--image gives one page, but the atlas has {}", gathered.pages.size());
    gathered.inputs.insert(gathered.inputs.end(), queue.files().begin(), queue.files().end());
    return gathered;
}

} // namespace snug::tool::unpack
