// The entries of a sheet's cache, under their true keys and a right checksum. They may lie, but must not make
// a build do anything undefined. Each line of the input replaces one entry.
#include "fuzz/reading.h"
#include "imaging/png_write.h"
#include "pipelines/sheet/cache.h"
#include "pipelines/sheet/sheet.h"
#include "support/text.h"

void snug::test::fuzz_cache(std::span<const uint8_t> bytes) {
    const tool::SheetSettings settings{.packing = {{.effort = Effort::kFast}, Size{64, 64}}};
    tool::Selector selector(settings);
    tool::MemoryReader reader, earlier;
    std::vector<tool::SpriteSource> sources;
    for (const char *name : {"a1.png", "a2.png"}) {
        sources.push_back(selector.source_for(name, name));
        sources.back().revision = 1;
        reader.add(name, [] {
            return tool::join_png({1, 1}, tool::encode_png_bands({}, {}, 0, 0, {1, 1}).bands, "Title", "a");
        });
    }
    static const tool::Sheet first =
        tool::make_sheet({"atlas", sources, reader, earlier, true}, settings, {1});
    for (const tool::NamedBuffer &file : first.files) earlier.add(file.name, [&file] { return file.bytes; });

    const std::vector<std::string_view> old = tool::split(first.cache, '\n'),
                                        given = tool::split(as_text(bytes), '\n');
    std::string lines;
    for (size_t i = 1; i + 1 < old.size(); ++i) {
        const bool is_replaced = i <= given.size() && !given[i - 1].empty();
        lines += fmt::format("{}{}\n", old[i].substr(0, 16), is_replaced ? given[i - 1] : old[i].substr(16));
    }
    read_or_refuse("", [&] {
        const tool::Sheet sheet = tool::make_sheet(
            {"atlas", sources, reader, earlier, true, tool::sealed_cache(lines)}, settings, {1});
        require(!sheet.pages.empty(), "a sheet has no page");
    });
}
