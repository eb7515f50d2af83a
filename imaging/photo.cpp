#include "imaging/photo.h"

#include "imaging/colour.h"
#include "imaging/importers.h"
#include "imaging/orientation.h"
#include "imaging/resample.h"
#include "support/error.h"

namespace snug::tool {
namespace {

bool is_same_size(Size a, Size b) { return a.w == b.w && a.h == b.h; }

Image decode_resized(Decoder &decoder, Rect part, Size to, bool may_reduce) {
    const Size size = decoder.size();
    if (is_same_size(size, to) && is_same_size(size, {part.w, part.h})) return decoder.decode();
    // A decoder's reduction lets some fine detail alias. With this factor left to the better filter, black
    // and white stripes vary by a few levels at most.
    constexpr int32_t kLeftToFilter = 3;
    const int32_t reduction =
        may_reduce ? decoder.reduce(std::min(part.w / to.w, part.h / to.h) / kLeftToFilter) : 1;
    const auto reduced = [&](int32_t side) { return (side + reduction - 1) / reduction; };
    Resampler resampler({reduced(size.w), reduced(size.h)}, part, reduction, to);
    decoder.decode_rows([&](std::span<const Pixel> row) { resampler.add_row(row); });
    return resampler.take_result();
}

} // namespace

PhotoFacts inspect_photo(std::unique_ptr<Stream> source, LibraryLoader load) {
    const std::unique_ptr<Decoder> decoder =
        open_image(std::move(source), Tags::kAll, Artwork::kRefused, load);
    const Exif exif = decoder->tags().exif;
    const Size size = Orientation::from_exif(exif).turned(decoder->size());
    if (!decoder->looks_whole()) {
        decoder->reduce(INT32_MAX);
        decoder->decode();
    }
    return {size, exif.date};
}

// Turning and colour come last, when there are the fewest pixels.
Image load_photo(std::unique_ptr<Stream> source, LibraryLoader load, Size size, Rect crop, Size to,
                 bool may_reduce) {
    const std::unique_ptr<Decoder> decoder =
        open_image(std::move(source), Tags::kAll, Artwork::kRefused, load);
    const ImageTags tags = decoder->tags();
    const Orientation orientation = Orientation::from_exif(tags.exif);
    if (!is_same_size(orientation.turned(decoder->size()), size))
        throw Error("{}: the file changed while it was in use", decoder->name());

    Image image =
        decode_resized(*decoder, orientation.stored_part(crop, size), orientation.turned(to), may_reduce);
    convert_to_srgb(image, tags.profile);
    return orientation.upright(std::move(image));
}

} // namespace snug::tool
