// What raw_importer.cpp reads. It has no room for a mark.
#include "imaging/encoders.h"

namespace snug::tool {
namespace {

std::string encode_raw(WholePage &page) {
    const Image &image = page.pixels;
    std::string file{'R', 'A', 'W', '!', char(image.size().w), char(image.size().h)};
    return file.append(reinterpret_cast<const char *>(image.pixels().data()), image.pixels().size_bytes());
}

} // namespace

extern constexpr Encoder kRawEncoder{"raw", "RAW", ".raw", "application/octet-stream", encode_raw};

} // namespace snug::tool
