// The host behind <snugpack/sheet.hpp>.
#include "pipelines/sheet/sheet.h"

#include "support/error.h"
#include "support/text.h"

#include <snugpack/sheet.hpp>

namespace snug::tool {
namespace {

// Not an Error, which the pipeline could take for a fault of one image.
struct Cancelled {};

SheetSettings settings_from(const SheetOptions &options) {
    SheetSettings settings;
    SettingTable table;
    add_sheet_settings(table, settings);
    for (const auto &[name, value] : options.settings) table.set(name, {value});
    for (const SheetRule &given : options.rules) {
        SpriteSettings tried;
        SettingTable of_rule = sprite_settings(tried);
        SpriteRule &rule = settings.rules.emplace_back(SpriteRule{{given.pattern}, {}});
        for (const auto &[name, value] : given.settings) {
            of_rule.set(name, {value});
            rule.settings.emplace_back(name, Values{value});
        }
    }
    return settings;
}

// Some formats make a file of each name.
void refuse_bad_name(const std::string &name) {
    const auto is_odd = [](std::string_view part) { return part.empty() || part == "." || part == ".."; };
    if (!is_utf8(name) || contains(name, std::string_view("\0", 1)) ||
        std::ranges::any_of(split(name, '/'), is_odd))
        throw Error("\"{}\": an image's name must be a relative path in UTF-8, without . or ..",
                    printable(name));
}

std::vector<SpriteSource> select_sources(std::span<const SheetImage> images, const SheetSettings &settings,
                                         MemoryReader &reader, Notices &notices) {
    Selector selector(settings);
    std::vector<SpriteSource> sources;
    for (const SheetImage &image : images) {
        refuse_bad_name(image.name);
        if (!image.read) throw Error("{}: it has no function to read it", image.name);
        if (!selector.wants(image.name)) continue;
        if (reader.identify(image.name)) throw Error("{}: two images have this name", image.name);
        sources.push_back(selector.source_for(image.name, image.name));
        sources.back().revision = image.revision;
        reader.add(image.name, [&image] { return image.read(); });
    }
    selector.note_idle_patterns(notices);
    std::ranges::sort(sources, {}, &SpriteSource::name);
    return sources;
}

snug::Sheet as_result(Sheet made, Notices notices) {
    snug::Sheet sheet;
    for (NamedBuffer &file : made.files) {
        if (const size_t page = sheet.pages.size();
            page < made.pages.size() && made.pages[page].name == file.name)
            sheet.pages.push_back({sheet.files.size(), made.pages[page].size.w, made.pages[page].size.h});
        sheet.files.push_back({std::move(file.name), std::move(file.bytes)});
    }
    notices.add_all(made.notices);
    for (const Notice &notice : notices)
        sheet.notices.push_back(
            {notice.kind == NoticeKind::kOmission, notice.text, notice.file, notice.remedy});
    sheet.cache = std::move(made.cache);
    return sheet;
}

snug::Sheet make_or_throw(std::span<const SheetImage> images, const SheetOptions &options) {
    const SheetSettings settings = settings_from(options);
    MemoryReader reader, earlier;
    Notices notices;
    const std::vector<SpriteSource> sources = select_sources(images, settings, reader, notices);
    SheetInput input{options.name, sources, reader, earlier, options.previous != nullptr};
    if (options.previous) {
        for (const SheetFile &file : options.previous->files)
            earlier.add(file.name, [&file] { return file.bytes; });
        input.cache = options.previous->cache;
    }
    const PackOptions &packing = settings.packing.options;
    const Context context{packing.threads, Deadline(packing.time_limit), [&](const Step &step) {
                              if (options.progress && !options.progress(step.stage, step.done))
                                  throw Cancelled();
                          }};
    return as_result(make_sheet(input, settings, context), std::move(notices));
}

} // namespace
} // namespace snug::tool

snug::Sheet snug::make_sheet(std::span<const SheetImage> images, const SheetOptions &options) {
    Sheet failed;
    try {
        return tool::make_or_throw(images, options);
    } catch (const tool::Error &error) {
        failed.error = error.what();
    } catch (const tool::Cancelled &) {
        failed.error = "cancelled";
    }
    return failed;
}
