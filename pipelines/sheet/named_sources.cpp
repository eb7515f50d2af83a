#include "pipelines/sheet/named_sources.h"

#include "support/error.h"
#include "support/text.h"

namespace snug::tool {

SpriteSource *NamedSources::add(const std::string &name, std::function<std::string()> fetch) {
    // Some formats make a file of each name.
    const auto is_odd = [](std::string_view part) { return part.empty() || part == "." || part == ".."; };
    if (!is_utf8(name) || contains(name, std::string_view("\0", 1)) ||
        std::ranges::any_of(split(name, '/'), is_odd))
        throw Error("\"{}\": an image's name must be a relative path in UTF-8, without . or ..",
                    printable(name));
    if (!selector_.wants(name)) return nullptr;
    if (reader_.identify(name)) throw Error("{}: two images have this name", name);
    reader_.add(name, std::move(fetch));
    return &sources_.emplace_back(selector_.source_for(name, name));
}

std::vector<SpriteSource> NamedSources::take_all(Notices &notices) {
    selector_.note_idle_patterns(notices);
    std::ranges::sort(sources_, {}, &SpriteSource::name);
    return std::move(sources_);
}

} // namespace snug::tool
