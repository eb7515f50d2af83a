// The host behind <snugpack/sheet.hpp>.
#include "pipelines/sheet/sheet.h"

#include "builder/disk/libraries.h"
#include "pipelines/sheet/named_sources.h"
#include "support/error.h"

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
    if (const SheetFile &own = options.template_file; !own.name.empty() || !own.bytes.empty()) {
        if (own.name.empty()) throw Error("the template needs a name, such as atlas.lua.mustache");
        table.set("template", {own.name});
    }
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
    NamedSources named(settings, load_system_library);
    for (const SheetImage &image : images) {
        if (!image.read) throw Error("{}: it has no function to read it", image.name);
        if (SpriteSource *source = named.add(image.name, [&image] { return image.read(); }))
            source->revision = image.revision;
    }
    Notices notices;
    const std::vector<SpriteSource> sources = named.take_all(notices);
    MemoryReader earlier;
    SheetInput input{options.name, sources, named.reader(), earlier, options.previous != nullptr};
    if (!options.template_file.name.empty()) input.template_bytes = options.template_file.bytes;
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
