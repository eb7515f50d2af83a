// "RAW!", a byte each for the width and the height, and RGBA.
#include "imaging/importers.h"

namespace snug::tool {
namespace {

class RawReader final : public Decoder {
  public:
    explicit RawReader(std::unique_ptr<Stream> from) : Decoder(std::move(from), "RAW") {}

    void read_header(Tags /*tags*/) {
        std::array<uint8_t, 6> header{};
        read_some(header.data(), header.size());
        set_size(header[4], header[5]);
    }

    Image decode() override {
        Image image(size());
        read_some(image.pixels().data(), image.pixels().size_bytes());
        if (has_run_out()) throw_cut_short();
        return image;
    }
};

} // namespace

extern constexpr Importer kRawImporter{
    "RAW", ".raw", [](std::string_view start) { return start.starts_with("RAW!"); }, open_as<RawReader>};

} // namespace snug::tool
