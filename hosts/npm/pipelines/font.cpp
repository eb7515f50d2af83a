#include "pipelines/font/font.h"

#include "hosts/npm/pipelines/exchange.h"

namespace snug::npm {

Json make_font(const Json &request) {
    tool::font::FontSettings settings;
    tool::SettingTable table;
    add_font_settings(table, settings);
    apply(request.at("settings"), table);
    const tool::font::Font font = make_font(request.at("name"), settings, reader_of(request),
                                            context_with(settings.packing.options.time_limit));
    for (const tool::NamedBuffer &file : font.files) ScriptSink().add(file);
    Json pages = Json::array();
    for (const tool::PageSummary &page : font.pages)
        pages.push_back({{"name", page.name}, {"w", page.size.w}, {"h", page.size.h}});
    Json fonts = Json::array();
    for (const tool::font::FontFile &file : font.fonts)
        fonts.push_back({{"name", file.name}, {"px", file.px}});
    return {{"notices", as_json(font.notices)},
            {"summaries", font.summaries},
            {"family", font.family},
            {"fonts", std::move(fonts)},
            {"pages", std::move(pages)}};
}

} // namespace snug::npm
