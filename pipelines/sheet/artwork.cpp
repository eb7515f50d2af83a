#include "pipelines/sheet/artwork.h"

#include "imaging/importers.h"
#include "pipelines/sheet/exporters/naming.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <map>

namespace snug::tool {
namespace {

// A TIFF among sprites is as likely to be the master of a PNG as an SVG is.
const Importer *artwork_importer(const SpriteSource &source) {
    const Importer *importer = importer_for_name(source.name);
    return importer && !importer->is_built_in_image() ? importer : nullptr;
}

// The images' paths, by the name of what each may have been exported from: "hero" for hero.png and
// hero.9.png, and for hero1.png or hero_00.png, with which a series of frames begins.
std::map<std::string, std::string> exports_among(const std::vector<SpriteSource> &sources) {
    std::map<std::string, std::string> exports;
    for (const SpriteSource &source : sources) {
        if (artwork_importer(source)) continue;
        const std::string_view stem = without_extension(source.name), number = frame_number(source.name);
        exports.emplace(stem, source.path);
        if (stem.ends_with(".9")) exports.emplace(without_extension(stem), source.path);
        const std::string_view value = std::get<2>(frame_order(source.name));
        if (number.empty() || !(value.empty() || value == "1")) continue;
        const std::string_view prefix(source.name.data(), number.data());
        exports.emplace(prefix.substr(0, prefix.find_last_not_of("_-. (") + 1), source.path);
    }
    return exports;
}

// Adobe's swatches and 3ds Max's scenes also end in .ase.
bool is_other_kind_of_ase(const SpriteSource &source, const Importer &importer, const Reader &reader) {
    if (ascii_lower(extension_of(source.name)) != ".ase") return false;
    try {
        return !importer.recognises(start_of(*reader.open(source.path)));
    } catch (const Error &) {
        return false; // reading it names the fault
    }
}

// A folder may hold thousands of such files.
class NoticeQuota {
  public:
    bool takes_another() { return ++count_ <= kMaxNamed; }
    size_t unnamed() const { return count_ - std::min(count_, kMaxNamed); }

  private:
    static constexpr size_t kMaxNamed = 10;
    size_t count_ = 0;
};

void drop_exported_artwork(std::vector<SpriteSource> &sources, Notices &notices) {
    const std::map<std::string, std::string> exports = exports_among(sources);
    NoticeQuota quota;
    std::erase_if(sources, [&](const SpriteSource &source) {
        if (!source.may_be_page || !artwork_importer(source)) return false;
        const auto image = exports.find(std::string(without_extension(source.name)));
        if (image != exports.end() && quota.takes_another())
            notices.remark(
                fmt::format("passed over {}, since {} seems to be {}", source.path, image->second,
                            artwork_importer(source)->is_artwork ? "exported from it" : "the same picture"),
                source.path, "--exclude the one that you do not want");
        return image != exports.end();
    });
    if (quota.unnamed() > 0)
        notices.remark(fmt::format("passed over {} more that have exported images", quota.unnamed()));
}

// Such as hero.tif beside hero.aseprite, which has more to give.
void drop_exports_of_artwork(std::vector<SpriteSource> &sources, Notices &notices) {
    std::map<std::string, std::string> originals;
    for (const SpriteSource &source : sources)
        if (const Importer *importer = artwork_importer(source); importer && importer->is_artwork)
            originals.emplace(without_extension(source.name), source.path);
    NoticeQuota quota;
    std::erase_if(sources, [&](const SpriteSource &source) {
        const Importer *importer = source.may_be_page ? artwork_importer(source) : nullptr;
        const auto original = originals.find(std::string(without_extension(source.name)));
        if (!importer || importer->is_artwork || original == originals.end()) return false;
        if (quota.takes_another())
            notices.remark(fmt::format("passed over {}, since it seems to be exported from {}", source.path,
                                       original->second),
                           source.path, "--exclude the one that you do not want");
        return true;
    });
    if (quota.unnamed() > 0)
        notices.remark(fmt::format("passed over {} more that seem to be exported", quota.unnamed()));
}

std::string drop_unreadable_artwork(std::vector<SpriteSource> &sources, const Reader &reader,
                                    Notices &notices) {
    std::map<const Importer *, std::string> lacks; // each library is asked for once
    const auto why_unreadable = [&](const SpriteSource &source, const Importer &importer) -> std::string {
        if (is_other_kind_of_ase(source, importer, reader)) return "it is not an Aseprite file";
        if (!lacks.contains(&importer)) lacks[&importer] = why_unusable(importer, reader.library_loader());
        return lacks[&importer];
    };
    std::string first;
    NoticeQuota quota;
    std::erase_if(sources, [&](const SpriteSource &source) {
        const Importer *importer = source.may_be_page ? artwork_importer(source) : nullptr;
        const std::string why = importer ? why_unreadable(source, *importer) : "";
        if (why.empty()) return false;
        if (first.empty()) first = fmt::format("{}: {}", source.path, why);
        if (quota.takes_another())
            notices.omission(fmt::format("skipped {}: {}", source.path, why), source.path);
        return true;
    });
    if (quota.unnamed() > 0)
        notices.omission(fmt::format("skipped {} more that cannot be read here", quota.unnamed()));
    return first;
}

} // namespace

std::string drop_unwanted_artwork(std::vector<SpriteSource> &sources, const Reader &reader,
                                  Notices &notices) {
    if (std::ranges::none_of(sources, artwork_importer)) return {};
    drop_exported_artwork(sources, notices);
    std::string unreadable = drop_unreadable_artwork(sources, reader, notices);
    drop_exports_of_artwork(sources, notices);
    return unreadable;
}

} // namespace snug::tool
