#include "imaging/importers.h"

#include "support/error.h"
#include "support/text.h"

#include <algorithm>

namespace snug::tool {

// clang-format off
#define IMPORTERS(ROW) \
    ROW(kPngImporter) \
    ROW(kJpegImporter) \
    ROW(kWebpImporter) \
    ROW(kGifImporter) \
    /* end of the table */
// clang-format on

#define DECLARE_IMPORTER(name) extern const Importer name;
IMPORTERS(DECLARE_IMPORTER)

namespace {

bool has_extension_among(std::span<const std::string_view> extensions, std::string_view name) {
    return std::ranges::count(extensions, ascii_lower(name.substr(std::min(name.rfind('.'), name.size())))) >
           0;
}

} // namespace

std::span<const Importer *const> importers() {
#define LIST_IMPORTER(name) &(name),
    static constexpr std::array kRows{IMPORTERS(LIST_IMPORTER)};
    return kRows;
}

std::string importer_titles(std::string_view conjunction) {
    std::string text;
    for (const Importer *importer : importers()) {
        if (!text.empty()) text += importer == importers().back() ? fmt::format(" {} ", conjunction) : ", ";
        text += importer->title;
    }
    return text;
}

const std::vector<std::string_view> &image_extensions() {
    static const std::vector<std::string_view> extensions = [] {
        std::vector<std::string_view> all;
        for (const Importer *importer : importers())
            std::ranges::copy(split(importer->extensions, ' '), std::back_inserter(all));
        return all;
    }();
    return extensions;
}

std::vector<std::string_view> unread_image_extensions() {
    std::vector<std::string_view> all =
        split(".ase .aseprite .avif .bmp .dds .exr .heic .heif .ico .jxl .kra .ktx .ktx2 .ora "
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

std::unique_ptr<Decoder> open_image(std::unique_ptr<Stream> source, Tags tags) {
    std::array<char, 256> buffer{};
    const std::string_view start(buffer.data(), source->read(buffer));
    source->seek(0);
    for (const Importer *importer : importers())
        if (importer->recognises(start)) return importer->open(std::move(source), tags);
    throw Error("{}: not a {} image{}", source->name(), importer_titles("or"),
                start.empty() ? ": the file is empty" : "");
}

} // namespace snug::tool
