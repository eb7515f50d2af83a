#include "unpack/unpack.h"

#include "image/read.h"
#include "support/error.h"
#include "support/text.h"
#include "unpack/file_names.h"
#include "unpack/gather.h"
#include "unpack/restore.h"

#include <map>
#include <mutex>

namespace snug::tool::unpack {
namespace {

struct Sprite {
    const FoundPage *on;
    const Frame *frame;
    fs::path file;
};

// So that an image is decoded for all its sprites at once, however many pages name it.
struct ImageSprites {
    fs::path image;
    std::vector<const Sprite *> sprites;
};

// One line for all the frames that something is true of.
class Remark {
  public:
    void add(std::string_view example) {
        if (count_++ == 0) first_ = example;
    }
    std::string text(std::string_view what) const {
        if (count_ == 0) return {};
        return fmt::format("{}: {}{}", what, first_,
                           count_ > 1 ? fmt::format(" and {} more", count_ - 1) : "");
    }

  private:
    size_t count_ = 0;
    std::string first_;
};

bool lies_within(Rect rect, Size size) {
    return rect.w == 0 || rect.h == 0 ||
           (rect.x >= 0 && rect.y >= 0 && rect.x + rect.w <= size.w && rect.y + rect.h <= size.h);
}

std::vector<Sprite> plan_sprites(const Gathered &atlas, const fs::path &folder,
                                 std::vector<std::string> &notices) {
    std::vector<Sprite> sprites;
    std::vector<std::string_view> names;
    for (const FoundPage &found : atlas.pages) {
        for (const Frame &frame : found.page.frames) {
            sprites.push_back({&found, &frame, {}});
            names.emplace_back(frame.name);
        }
    }
    const std::vector<FileName> files = file_names_for(names);
    refuse_unsafe_files(folder, files, atlas.inputs);

    Remark clipped;
    for (size_t i = 0; i < sprites.size(); ++i) {
        const Frame &frame = *sprites[i].frame;
        sprites[i].file = folder / files[i].path;
        if (files[i].is_changed)
            notices.push_back(
                fmt::format("frame \"{}\" is written as {}", printable(frame.name), files[i].path));
        if (!lies_within(frame.kept, frame.source)) clipped.add(files[i].path);
    }
    notices.push_back(clipped.text("cut off where the picture reaches beyond its source size"));
    return sprites;
}

std::vector<ImageSprites> group_by_image(const std::vector<Sprite> &sprites) {
    std::vector<ImageSprites> groups;
    std::map<std::optional<FileIdentity>, size_t> group_of;
    size_t group = 0;
    for (size_t i = 0; i < sprites.size(); ++i) {
        const FoundPage *on = sprites[i].on;
        if (i == 0 || on != sprites[i - 1].on)
            group = group_of.emplace(identity_of(on->image), groups.size()).first->second;
        if (group == groups.size()) groups.push_back({on->image, {}});
        groups[group].sprites.push_back(&sprites[i]);
    }
    return groups;
}

// Throws if a frame is not on the image.
Image read_page(const ImageSprites &group) {
    Image image = read_image(group.image);
    const Size size = image.size();
    Remark outside;
    for (const Sprite *sprite : group.sprites)
        if (const Rect at = sprite->frame->region(); !lies_within(at, size))
            outside.add(fmt::format("\"{}\" ({}x{} at {}, {})", sprite->frame->name, at.w, at.h, at.x, at.y));
    throw_if_any({outside.text(fmt::format("{}: frames reach outside the {}x{} of {}",
                                           group.sprites[0]->on->data_file.string(), size.w, size.h,
                                           group.image.string()))});
    return image;
}

// All pages together may not fit in memory, so those after the first are decoded again to be cut up.
Image check_pages_and_keep_first(const std::vector<ImageSprites> &groups, const Workers &workers) {
    Image first;
    std::vector<std::string> faults(groups.size());
    workers.run("checking", groups.size(), [&](size_t i) {
        try {
            Image image = read_page(groups[i]);
            if (i == 0) first = std::move(image);
        } catch (const Error &error) {
            faults[i] = error.what();
        }
    });
    throw_if_any(faults);
    return first;
}

std::string size_mismatch(const FoundPage &found, Size real) {
    const Size stated = found.page.size.value_or(real);
    if (stated.w == real.w && stated.h == real.h) return {};
    return fmt::format("{}: it is {}x{}, but {} says {}x{}", found.image.string(), real.w, real.h,
                       found.data_file.string(), stated.w, stated.h);
}

// One file at a time, so that an interruption leaves no heap of temporary files.
class SpriteWriter {
  public:
    void write(const fs::path &file, const std::string &bytes) {
        const std::scoped_lock lock(mutex_);
        // Only the file system knows which names it takes for one, such as a.png and A.png.
        if (const auto twin = written_.find(identity_of(file)); twin != written_.end())
            throw Error("{}: this disk cannot tell it from {}; unpack to one that heeds letter case",
                        file.string(), twin->second->string());
        OutputFiles output;
        output.add(file, bytes);
        output.commit();
        if (const auto identity = identity_of(file)) written_.emplace(identity, &file);
    }

  private:
    std::mutex mutex_;
    std::map<std::optional<FileIdentity>, const fs::path *> written_;
};

} // namespace

UnpackResult unpack_atlas(const UnpackJob &job, const Workers &workers) {
    UnpackResult result;
    const Gathered atlas = gather(job.data_files, job.image, result.notices);
    const std::vector<Sprite> sprites = plan_sprites(atlas, job.folder, result.notices);
    const std::vector<ImageSprites> groups = group_by_image(sprites);
    Image page = check_pages_and_keep_first(groups, workers);

    SpriteWriter writer;
    for (const ImageSprites &group : groups) {
        if (&group != &groups.front()) page = read_page(group);
        result.notices.push_back(size_mismatch(*group.sprites[0]->on, page.size()));
        workers.run("writing", group.sprites.size(), [&](size_t i) {
            const Sprite &sprite = *group.sprites[i];
            writer.write(sprite.file, restore_sprite(page, *sprite.frame,
                                                     job.premultiplied || sprite.on->page.premultiplied));
        });
    }
    std::erase(result.notices, "");
    for (const Sprite &sprite : sprites) result.written.push_back(sprite.file);
    result.page_count = groups.size();
    return result;
}

} // namespace snug::tool::unpack
