#include "pipelines/unpack/unpack.h"

#include "imaging/read.h"
#include "pipelines/pages/atlas_name.h"
#include "pipelines/pages/seal.h"

#include "pipelines/unpack/restore.h"
#include "support/error.h"
#include "support/names.h"
#include "support/text.h"

#include <map>

namespace snug::tool::unpack {
namespace {

// So that an image is decoded for all its sprites at once, however many pages name it.
struct ImageSprites {
    std::string image;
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

std::vector<Sprite> name_sprites(const Gathered &atlas, NameRules rules, Notices &notices) {
    std::vector<Sprite> sprites;
    std::vector<std::string_view> names;
    for (const FoundPage &found : atlas.pages) {
        for (const Frame &frame : found.page.frames) {
            sprites.push_back({&found, &frame, {}});
            names.emplace_back(frame.name);
        }
    }
    const std::vector<FileName> files = file_names_for(names, rules);

    Remark grown;
    for (size_t i = 0; i < sprites.size(); ++i) {
        const Frame &frame = *sprites[i].frame;
        sprites[i].file = files[i].path;
        if (files[i].is_changed)
            notices.remark(fmt::format("frame \"{}\" is written as {}", printable(frame.name), files[i].path),
                           files[i].path);
        if (frame.has_grown) grown.add(files[i].path);
    }
    if (const std::string text = grown.text("enlarged to hold the pixels beyond its source size");
        !text.empty())
        notices.remark(text);
    return sprites;
}

std::vector<ImageSprites> group_by_image(std::vector<Sprite> &sprites, const Reader &reader) {
    std::vector<ImageSprites> groups;
    std::map<std::optional<std::string>, size_t> group_of;
    size_t group = 0;
    for (size_t i = 0; i < sprites.size(); ++i) {
        const FoundPage *on = sprites[i].on;
        if (i == 0 || on != sprites[i - 1].on)
            group = group_of.emplace(reader.identify(on->image), groups.size()).first->second;
        if (group == groups.size()) groups.push_back({on->image, {}});
        groups[group].sprites.push_back(&sprites[i]);
    }
    return groups;
}

// Throws if a frame is not on the image.
Image read_page(const ImageSprites &group, const Reader &reader) {
    Image image =
        ImageFile(reader.open(group.image), Artwork::kRefused, reader.library_loader()).read_still();
    const Size size = image.size();
    Remark outside;
    for (const Sprite *sprite : group.sprites)
        if (const Rect at = sprite->frame->region(); !lies_within(at, size))
            outside.add(fmt::format("\"{}\" ({}x{} at {}, {})", sprite->frame->name, at.w, at.h, at.x, at.y));
    throw_if_any({outside.text(fmt::format("{}: frames reach outside the {}x{} of {}",
                                           group.sprites[0]->on->data_file, size.w, size.h, group.image))});
    return image;
}

void note_size_mismatch(const FoundPage &found, Size real, Notices &notices) {
    const Size stated = found.page.size.value_or(real);
    if (stated.w != real.w || stated.h != real.h)
        notices.remark(fmt::format("{}: it is {}x{}, but {} says {}x{}", found.image, real.w, real.h,
                                   found.data_file, stated.w, stated.h),
                       found.image);
}

} // namespace

void add_unpack_settings(SettingTable &table, UnpackSettings &settings) {
    table.add_paths("inputs", settings.data_files, "Data files: JSON, libGDX, cocos2d, Starling or MapLibre")
        .as_argument("ATLAS")
        .required();
    table.add_path("image", settings.image, "The only page, in place of the one that ATLAS names");
    table.add_switch("premultiplied", settings.premultiplied,
                     "The pages are premultiplied, though ATLAS does not say so");
}

Plan plan_sprites(const UnpackSettings &settings, NameRules rules, const Reader &reader, Notices &notices) {
    Plan plan{gather(settings.data_files, settings.image, reader, notices), {}, {}, {}};
    plan.sprites = name_sprites(plan.atlas, rules, notices);

    const std::string &data_file = settings.data_files.front();
    const std::string file_name = file_name_of(data_file);
    const std::vector<std::string> names = atlas_names_for(file_name);
    plan.atlas_name =
        names.empty() || names.back().empty() || !is_utf8(names.back()) ? "atlas" : printable(names.back());
    const std::optional<NameSuffix> suffix = AtlasName{{}, plan.atlas_name}.parse(file_name);
    const auto is_elsewhere = [&](const FoundPage &page) { return page.data_file != data_file; };
    plan.stem = suffix && std::ranges::any_of(plan.atlas.pages, is_elsewhere)
                    ? plan.atlas_name + suffix->variant
                    : std::string(without_extension(file_name));
    return plan;
}

std::string Destination::sprite_mark() const { return fmt::format("snugpack unpack 1 {:016x}", owner); }

Unpacked restore_sprites(Plan plan, const Destination &to, const UnpackSettings &settings,
                         const Reader &reader, Sink &sink, Notices &notices, const Context &context) {
    const std::vector<ImageSprites> groups = group_by_image(plan.sprites, reader);
    std::vector<std::string> faults;
    for (const ImageSprites &group : groups) {
        Image page;
        try {
            page = read_page(group, reader);
        } catch (const Error &error) {
            faults.emplace_back(error.what());
        }
        if (!faults.empty()) continue;
        note_size_mismatch(*group.sprites[0]->on, page.size(), notices);
        context.run("writing", group.sprites.size(), [&](size_t i) {
            Sprite &sprite = *group.sprites[i];
            sprite.has_stored_margin = has_stored_margin(page, *sprite.frame);
            NamedBuffer file =
                restore_sprite(page, *sprite.frame, settings.premultiplied || sprite.on->page.premultiplied,
                               to.sprite_mark());
            file.name = in_folder(to.folder, sprite.file);
            sink.add(file);
        });
    }
    throw_if_any(faults);

    Unpacked result{{}, plan.sprites.size(), groups.size()};
    for (const Sprite &sprite : plan.sprites) result.files.push_back(in_folder(to.folder, sprite.file));
    if (std::optional<std::string> text = project_text(plan.sprites, plan.atlas.recipe, plan.atlas_name,
                                                       to.project_name != kProjectName, notices)) {
        NamedBuffer project{in_folder(to.folder, to.project_name), std::move(*text)};
        add_seal(project, {"\n# ", "\n"}, to.owner);
        sink.add(project);
        result.files.push_back(project.name);
    }
    return result;
}

} // namespace snug::tool::unpack
