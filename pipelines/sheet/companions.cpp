#include "pipelines/sheet/companions.h"

#include "pipelines/sheet/exporters/naming.h"
#include "support/hash.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {
namespace {

// Less the extension, and less the .9 of a nine-patch.
std::string_view stem_for_pairing(std::string_view name) {
    const std::string_view stem = without_extension(name);
    return stem.substr(0, stem.size() - (stem.ends_with(".9") ? 2 : 0));
}

std::string pairing_key(std::string_view name) { return ascii_lower(stem_for_pairing(name)); }

void attach(const SpriteSource &companion, size_t suffix, SpriteSource &sprite,
            std::vector<std::string> &faults) {
    std::string &path = sprite.companions[suffix].path;
    if (!path.empty())
        faults.push_back(fmt::format("{} and {} are both a companion of {}; leave one out", path,
                                     companion.path, sprite.path));
    path = companion.path;
    const bool is_known = sprite.revision != 0 && companion.revision != 0;
    sprite.revision =
        is_known ? Hash().add(sprite.revision).add(suffix).add(path).add(companion.revision).value() : 0;
}

void note_missing_companions(std::span<const SpriteSource> sprites, const Values &suffixes,
                             Notices &notices) {
    constexpr size_t kMaxNamed = 20;
    for (size_t suffix = 0; suffix < suffixes.size(); ++suffix) {
        size_t count = 0;
        for (const SpriteSource &sprite : sprites)
            if (sprite.companions[suffix].path.empty() && ++count <= kMaxNamed)
                notices.remark(fmt::format("{} has no companion {}, so it gets a neutral one", sprite.path,
                                           suffixes[suffix]),
                               sprite.path);
        if (count > kMaxNamed)
            notices.remark(fmt::format("{} more have no companion {}", count - kMaxNamed, suffixes[suffix]));
    }
}

} // namespace

bool is_normal_map_suffix(std::string_view suffix) {
    const std::string word = ascii_lower(suffix.substr(1));
    return word == "n" || word == "nm" || word == "nrm" || word.starts_with("nor");
}

Pixel neutral_fill(std::string_view suffix) {
    return is_normal_map_suffix(suffix) ? Pixel{128, 128, 255, 255} : Pixel{0, 0, 0, 255};
}

std::optional<CompanionName> parse_companion_name(const std::string &name, const Values &suffixes) {
    const std::string key = suffixes.empty() ? "" : pairing_key(name);
    std::optional<CompanionName> found;
    for (size_t i = 0; i < suffixes.size(); ++i) {
        const size_t length = suffixes[i].size();
        const bool is_longest = !found || length > suffixes[found->suffix].size();
        if (is_longest && key.size() > length && key.ends_with(ascii_lower(suffixes[i])))
            found = {std::string(name).erase(key.size() - length, length), i};
    }
    return found;
}

std::vector<SpriteSource> pair_companions(std::span<const SpriteSource> sources, const Values &suffixes,
                                          std::vector<std::string> &faults, Notices &notices) {
    std::vector<SpriteSource> all(sources.begin(), sources.end());
    std::multimap<std::string, SpriteSource *> by_key;
    for (SpriteSource &source : all) {
        for (const std::string &suffix : suffixes) source.companions.push_back({{}, neutral_fill(suffix)});
        if (!parse_companion_name(source.name, suffixes)) by_key.emplace(pairing_key(source.name), &source);
    }
    for (SpriteSource &source : all) {
        const std::optional<CompanionName> name = parse_companion_name(source.name, suffixes);
        if (!name) continue;
        auto [first, last] = by_key.equal_range(pairing_key(name->sprite));
        // hero.png and hero.webp may each have their own.
        const auto same =
            std::find_if(first, last, [&](const auto &of) { return of.second->name == name->sprite; });
        if (same != last) first = same;
        if (first == last) {
            notices.remark(fmt::format("{} is the companion of no image, so it is a sprite", source.path),
                           source.path);
            continue;
        }
        attach(source, name->suffix, *first->second, faults);
        source.companions.clear();
    }
    std::erase_if(all, [](const SpriteSource &source) { return source.companions.empty(); });
    note_missing_companions(all, suffixes, notices);
    return all;
}

} // namespace snug::tool
