#include "imaging/importers.h"

#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <map>

namespace snug::tool {

// clang-format off
#define IMPORTERS(ROW) \
    ROW(kPngImporter) \
    ROW(kJpegImporter) \
    ROW(kWebpImporter) \
    ROW(kGifImporter) \
    ROW(kHeicImporter) \
    ROW(kAvifImporter) \
    ROW(kTiffImporter) \
    ROW(kAsepriteImporter) \
    ROW(kSvgImporter) \
    /* end of the table */
// clang-format on

#define DECLARE_IMPORTER(name) extern const Importer name;
IMPORTERS(DECLARE_IMPORTER)

namespace {

std::string lower_extension(std::string_view name) {
    return ascii_lower(name.substr(std::min(name.rfind('.'), name.size())));
}

bool has_extension_among(std::span<const std::string_view> extensions, std::string_view name) {
    return std::ranges::count(extensions, lower_extension(name)) > 0;
}

std::vector<const Importer *> importers_with(Artwork artwork) {
    std::vector<const Importer *> chosen;
    std::ranges::copy_if(importers(), std::back_inserter(chosen),
                         [&](const Importer *row) { return artwork == Artwork::kTaken || !row->is_artwork; });
    return chosen;
}

std::vector<const Importer *> built_in_importers() {
    std::vector<const Importer *> chosen;
    std::ranges::copy_if(importers(), std::back_inserter(chosen), &Importer::is_built_in_image);
    return chosen;
}

std::string titles_of(const std::vector<const Importer *> &chosen, std::string_view conjunction) {
    std::string text;
    for (const Importer *importer : chosen) {
        if (!text.empty()) text += importer == chosen.back() ? fmt::format(" {} ", conjunction) : ", ";
        text += importer->title;
    }
    return text;
}

} // namespace

std::span<const Importer *const> importers() {
#define LIST_IMPORTER(name) &(name),
    static constexpr std::array kRows{IMPORTERS(LIST_IMPORTER)};
    return kRows;
}

std::string importer_titles(std::string_view conjunction, Artwork artwork) {
    return titles_of(importers_with(artwork), conjunction);
}

std::string built_in_titles(std::string_view conjunction) {
    return titles_of(built_in_importers(), conjunction);
}

std::string why_unusable(const Importer &importer, LibraryLoader load) {
    if (!importer.library) return {};
    const Library library = load(*importer.library);
    const std::string lack = library.handle && importer.why_codec_is_missing
                                 ? importer.why_codec_is_missing(library)
                                 : library.why_missing;
    return lack.empty() ? "" : fmt::format("{} needs {}", importer.title, lack);
}

const Importer *importer_for_name(std::string_view name) {
    static const auto by_extension = [] {
        std::map<std::string_view, const Importer *> all;
        for (const Importer *importer : importers())
            for (const std::string_view extension : split(importer->extensions, ' '))
                all.emplace(extension, importer);
        return all;
    }();
    const auto found = by_extension.find(lower_extension(name));
    return found == by_extension.end() ? nullptr : found->second;
}

const std::vector<std::string_view> &image_extensions() {
    static const std::vector<std::string_view> extensions = [] {
        std::vector<std::string_view> all;
        for (const Importer *importer : built_in_importers())
            std::ranges::copy(split(importer->extensions, ' '), std::back_inserter(all));
        return all;
    }();
    return extensions;
}

std::vector<std::string_view> unread_image_extensions() {
    std::vector<std::string_view> all =
        split(".ase .aseprite .avif .bmp .dds .exr .heic .heif .hif .ico .jxl .kra .ktx .ktx2 .ora "
              ".pcx .psb .psd .qoi .svg .tga .tif .tiff .xcf",
              ' ');
    std::erase_if(all, has_image_extension);
    return all;
}

bool has_image_extension(std::string_view name) { return has_extension_among(image_extensions(), name); }

bool has_unread_image_extension(std::string_view name) {
    static const std::vector<std::string_view> extensions = unread_image_extensions();
    return has_extension_among(extensions, name);
}

std::string start_of(Stream &source) {
    std::string start(256, '\0');
    start.resize(source.read(start));
    source.seek(0);
    return start;
}

std::unique_ptr<Decoder> open_image(std::unique_ptr<Stream> source, Tags tags, Artwork artwork,
                                    LibraryLoader load) {
    const std::string start = start_of(*source);
    for (const Importer *importer : importers_with(artwork))
        if (importer->recognises(start)) return importer->open(std::move(source), tags, load);
    throw Error("{}: not a {} image{}", source->name(), importer_titles("or", artwork),
                start.empty() ? ": the file is empty" : "");
}

} // namespace snug::tool
