// What raw_importer.cpp reads. It has no room for a mark.
#include "imaging/encoders.h"

namespace snug::tool {
namespace {

EncodedBand encode_raw(const Image &page, std::string_view /*mark*/) {
    std::string file{'R', 'A', 'W', '!', char(page.size().w), char(page.size().h)};
    return {file.append(reinterpret_cast<const char *>(page.pixels().data()), page.pixels().size_bytes())};
}

} // namespace

extern constexpr Encoder kRawEncoder{"raw", "RAW", ".raw", "application/octet-stream", encode_raw};

} // namespace snug::tool
