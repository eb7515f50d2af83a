#include "unpack/unpack.h"

#include "image/png_write.h"
#include "image/read.h"
#include "output/output_set.h"
#include "output/seal.h"
#include "pages/atlas_name.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/text.h"
#include "unpack/file_names.h"
#include "unpack/gather.h"
#include "unpack/project_text.h"
#include "unpack/restore.h"

#include <map>

namespace snug::tool::unpack {
namespace {

// So that an image is decoded for all its sprites at once, however many pages name it.
struct ImageSprites {
    fs::path image;
    std::vector<Sprite *> sprites;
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

std::vector<Sprite> plan_sprites(const Gathered &atlas, const fs::path &folder, Notices &notices) {
    std::vector<Sprite> sprites;
    std::vector<std::string_view> names;
    for (const FoundPage &found : atlas.pages) {
        for (const Frame &frame : found.page.frames) {
            sprites.push_back({&found, &frame, {}});
            names.emplace_back(frame.name);
        }
    }
    const std::vector<FileName> files = file_names_for(names);
    refuse_unsafe_files(folder, files);

    Remark grown;
    for (size_t i = 0; i < sprites.size(); ++i) {
        const Frame &frame = *sprites[i].frame;
        sprites[i].file = files[i].path;
        if (files[i].is_changed)
            notices.remark(
                fmt::format("frame \"{}\" is written as {}", printable(frame.name), files[i].path));
        if (frame.has_grown) grown.add(files[i].path);
    }
    if (const std::string text = grown.text("enlarged to hold the pixels beyond its source size");
        !text.empty())
        notices.remark(text);
    return sprites;
}

std::vector<ImageSprites> group_by_image(std::vector<Sprite> &sprites) {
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

void note_size_mismatch(const FoundPage &found, Size real, Notices &notices) {
    const Size stated = found.page.size.value_or(real);
    if (stated.w != real.w || stated.h != real.h)
        notices.remark(fmt::format("{}: it is {}x{}, but {} says {}x{}", found.image.string(), real.w, real.h,
                                   found.data_file.string(), stated.w, stated.h));
}

// What ties the files in the output folder to the atlas that they came from.
class Marks {
  public:
    Marks(const UnpackJob &job, const Gathered &atlas) {
        const fs::path &data_file = job.data_files.front();
        const std::vector<std::string> names = atlas_names_for(data_file.filename().string());
        atlas_name = names.empty() || names.back().empty() || !is_utf8(names.back())
                         ? "atlas"
                         : printable(names.back());
        // Any of its data files stands for the whole atlas. The way between the folders outlives a clone.
        const std::optional<NameSuffix> suffix =
            AtlasName{{}, atlas_name}.parse(data_file.filename().string());
        const auto is_elsewhere = [&](const FoundPage &page) { return page.data_file != data_file; };
        const std::string stem = suffix && std::ranges::any_of(atlas.pages, is_elsewhere)
                                     ? atlas_name + suffix->variant
                                     : data_file.stem().string();
        const fs::path folder = fs::weakly_canonical(fs::absolute(data_file)).parent_path();
        owner = Hash()
                    .add((folder / stem)
                             .lexically_relative(fs::weakly_canonical(fs::absolute(job.folder)))
                             .generic_string())
                    .value();
        sprite_mark = fmt::format("snugpack unpack 1 {:016x}", owner);
        project = job.folder / "snugpack.toml";
        // Another atlas was unpacked here first.
        if (const std::string text = text_of(project); has_any_seal(text) && !read_seal(text, owner))
            project.replace_filename(stem + ".snugpack.toml");
    }

    // Once unpacked, these are the user's sources, so one that was edited is no longer ours.
    EarlierRun earlier_run() const {
        const auto is_untouched = [this](const fs::path &path) {
            if (path == project) return read_seal(text_of(path), owner).value_or(Seal{}).is_intact;
            using namespace std::string_view_literals;
            constexpr std::string_view kMarkOfRelease01 = "Software\0snugpack"sv;
            return is_sealed_picture(path, sprite_mark) ||
                   text_of_untouched_png(read_if_present(path).value_or("")) == kMarkOfRelease01;
        };
        const bool has_project = read_seal(text_of(project), owner).has_value();
        return {is_untouched, has_project ? std::vector{project} : std::vector<fs::path>(), is_untouched};
    }

    std::string atlas_name, sprite_mark;
    uint64_t owner;
    fs::path project;

  private:
    static std::string text_of(const fs::path &path) {
        return with_unix_line_ends(read_if_present(path).value_or(""));
    }
};

} // namespace

UnpackResult unpack_atlas(const UnpackJob &job, const Workers &workers) {
    UnpackResult result;
    const Gathered atlas = gather(job.data_files, job.image, result.notices);
    std::vector<Sprite> sprites = plan_sprites(atlas, job.folder, result.notices);
    const std::vector<ImageSprites> groups = group_by_image(sprites);
    for (const Sprite &sprite : sprites) result.files.push_back(job.folder / sprite.file);

    const Marks marks(job, atlas);
    Inputs inputs(atlas.inputs);
    OutputSet output(job.folder / "unpack", [&] { return marks.earlier_run(); }, {inputs, job.force});
    std::vector<std::string> faults;
    for (const ImageSprites &group : groups) {
        Image page;
        try {
            page = read_page(group);
        } catch (const Error &error) {
            faults.emplace_back(error.what());
        }
        if (!faults.empty()) continue;
        note_size_mismatch(*group.sprites[0]->on, page.size(), result.notices);
        workers.run("writing", group.sprites.size(), [&](size_t i) {
            Sprite &sprite = *group.sprites[i];
            sprite.has_stored_margin = has_stored_margin(page, *sprite.frame);
            OutputFile file = restore_sprite(
                page, *sprite.frame, job.premultiplied || sprite.on->page.premultiplied, marks.sprite_mark);
            file.path = job.folder / sprite.file;
            output.add(file);
        });
    }
    throw_if_any(faults);
    if (std::optional<std::string> text =
            project_text(sprites, atlas.recipe, marks.atlas_name, marks.project.filename() != "snugpack.toml",
                         result.notices)) {
        refuse_unsafe_files(job.folder, std::array{FileName{marks.project.filename().string(), false}});
        OutputFile project{marks.project, std::move(*text)};
        add_seal(project, {"\n# ", "\n"}, marks.owner);
        output.add(project);
        result.files.push_back(marks.project);
    }
    output.commit().add_notices(result.notices);
    result.sprite_count = sprites.size();
    result.page_count = groups.size();
    return result;
}

} // namespace snug::tool::unpack
