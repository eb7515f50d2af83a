// DDS_HEADER and DDS_HEADER_DXT10, as Direct3D's manual lays them out. Only the second has room for the
// colour space and the alpha mode.
#include "imaging/gpu/block_format.h"

namespace snug::tool {
namespace {

constexpr std::string_view kDdsMagic = "DDS ";
// The header's reserved words hold the mark.
constexpr size_t kDdsMarkStart = 32, kDdsMarkBytes = 44;

std::string encode_dds(WholePage &page) {
    constexpr size_t kHeaderBytes = 124, kPixelFormatBytes = 32;
    constexpr size_t kUsualFields = 0x81007, kMipCountField = 0x20000;
    // NVIDIA's tools state sRGB by this flag, which changes no sampling.
    constexpr size_t kHasFourCc = 4, kSrgbFlag = 0x40000000;
    constexpr size_t kIsTexture = 0x1000, kHasMipmaps = 0x400008;
    constexpr size_t kTexture2d = 3;
    constexpr size_t kStraightAlpha = 1, kPremultipliedAlpha = 2, kCustomAlpha = 4;
    const Encoding &encoding = page.encoding;
    const Size size = page.pixels.size();
    const std::vector<std::string> levels = compress_levels(page);
    const bool is_data = encoding.channels == Channels::kData;
    const bool is_premultiplied = encoding.channels == Channels::kPremultiplied;

    std::string file(kDdsMagic);
    append_words(file, {kHeaderBytes, kUsualFields | (encoding.has_mipmaps ? kMipCountField : 0),
                        size_t(size.h), size_t(size.w), levels[0].size(), 0, levels.size()});
    // A mark's first words are enough to know the page by.
    file += page.mark.size() <= kDdsMarkBytes ? page.mark
                                              : page.mark.substr(0, page.mark.rfind(' ', kDdsMarkBytes));
    file.resize(kDdsMarkStart + kDdsMarkBytes);
    append_words(file,
                 {kPixelFormatBytes, kHasFourCc | (is_data || encoding.has_srgb_format ? 0 : kSrgbFlag)});
    file += "DX10";
    append_words(file, {0, 0, 0, 0, 0, kIsTexture | (encoding.has_mipmaps ? kHasMipmaps : 0), 0, 0, 0, 0});
    append_words(file, {encoding.blocks->dxgi_number + size_t(encoding.has_srgb_format), kTexture2d, 0, 1,
                        is_data            ? kCustomAlpha
                        : is_premultiplied ? kPremultipliedAlpha
                                           : kStraightAlpha});
    for (const std::string &level : levels) file += level;
    return file;
}

std::string read_dds_mark(std::string_view start) {
    if (!start.starts_with(kDdsMagic) || start.size() < kDdsMarkStart) return {};
    const std::string_view mark = start.substr(kDdsMarkStart, kDdsMarkBytes);
    return std::string(mark.substr(0, mark.find('\0')));
}

} // namespace

extern constexpr Encoder kDdsEncoder{.name = "dds",
                                     .title = "DDS",
                                     .extension = ".dds",
                                     .media_type = "image/vnd-ms.dds",
                                     .encode = encode_dds,
                                     .usual_blocks = "bc3",
                                     .read_mark = read_dds_mark};

} // namespace snug::tool
