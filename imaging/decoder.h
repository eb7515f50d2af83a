// An open image whose header has been read. Each importer implements it.
#pragma once

#include "imaging/annotations.h"
#include "imaging/exif.h"
#include "imaging/image.h"
#include "support/library.h"
#include "support/stream.h"

#include <exception>
#include <functional>
#include <string>

namespace snug::tool {

// What stands beside the pixels. Each is empty if the file has none.
struct ImageTags {
    Exif exif;
    std::string profile; // ICC; it may be made from a gamma or other such numbers
    std::string comment; // of a JPEG, or a PNG's text under kPngCommentKeyword
    std::string mark;    // of an atlas's page: the text under kPngMarkKeyword or kWebpMarkTag
};

// A PNG's compressed colour profile can cost more than a sprite's pixels, so it is read only on request.
enum class Tags { kCheap, kAll };

constexpr std::string_view kPngCommentKeyword = "Comment";
constexpr std::string_view kPngMarkKeyword = "snugpack";
constexpr const char *kWebpMarkTag = "snug";

constexpr size_t kMaxAnimationFrames = 65536;
constexpr int64_t kMaxAnimationPixels = int64_t{1} << 30; // in all frames of a file

struct Playback {
    size_t frame_count = 1;
    int32_t plays = 0; // 0: for ever
};

using RowSink = std::function<void(std::span<const Pixel>)>;
using FrameSink = std::function<void(const Image &canvas, int32_t milliseconds)>;

// Everything throws an Error that names the file and the cause. After that, or after decoding, only
// destruction is left.
class Decoder {
  public:
    Decoder(const Decoder &) = delete;
    Decoder &operator=(const Decoder &) = delete;
    virtual ~Decoder() = default;

    const std::string &name() const { return source_->name(); }
    // As stored, before any EXIF orientation.
    Size size() const { return size_; }
    virtual ImageTags tags() { return {}; }
    virtual bool is_untouched_png() { return false; }
    virtual Annotations annotations() { return {}; }
    // Empty if the file holds only pixels. It works as long as this lasts, also after decoding.
    virtual Redraw redraw() { return {}; }

    // A quick look at how the file ends. If false, only decoding can tell whether it was cut short.
    virtual bool looks_whole() { return false; }

    // Asks for an image up to `most` times smaller on each side, and returns the factor that is granted.
    // Sides are then rounded up.
    virtual int32_t reduce(int32_t /*most*/) { return 1; }
    // The first frame, as RGBA.
    virtual Image decode() = 0;
    // The same, from the top down, where possible without holding the whole image.
    virtual void decode_rows(const RowSink &take);

    // Throws if the frames are over the limits.
    virtual Playback playback() { return {}; }
    // If not, browsers decide how long its shortest frames last.
    virtual bool has_exact_durations() const { return false; }
    // After `playback`: each frame as a browser shows it, on the whole canvas.
    virtual void decode_frames(const FrameSink &take) { take(decode(), 0); }

  protected:
    Decoder(std::unique_ptr<Stream> source, const char *title) : source_(std::move(source)), title_(title) {}

    // Throws if it is empty or over the limits.
    void set_size(int64_t w, int64_t h);
    // `pixels` are those of the frames themselves, which can be more than the canvas shows.
    void refuse_vast_animation(size_t frame_count, int64_t pixels = 0) const;
    [[noreturn]] void throw_cut_short() const;
    [[noreturn]] void throw_damaged(std::string_view detail) const;

    // For a C library's callback, so a failure is kept for the two functions above.
    size_t read_some(void *to, size_t count) noexcept;
    // Whether that gave fewer bytes than were asked for.
    bool has_run_out() const { return has_run_out_; }
    void rewind();

    // These leave the position as it is.
    std::string read_whole() const;
    bool file_ends_with(std::string_view bytes) const;

    Stream &source() const { return *source_; }

  private:
    std::unique_ptr<Stream> source_;
    const char *title_;
    Size size_{};
    bool has_run_out_ = false;
    std::exception_ptr read_failure_;
};

// Reads the header.
using OpenImage = std::unique_ptr<Decoder> (*)(std::unique_ptr<Stream> source, Tags tags, LibraryLoader load);

// The same, for a decoder with a function read_header. If it needs a library, its constructor takes `load`.
template <class Kind>
std::unique_ptr<Decoder> open_as(std::unique_ptr<Stream> source, Tags tags,
                                 [[maybe_unused]] LibraryLoader load) {
    std::unique_ptr<Kind> decoder;
    if constexpr (std::is_constructible_v<Kind, std::unique_ptr<Stream>, LibraryLoader>)
        decoder = std::make_unique<Kind>(std::move(source), load);
    else
        decoder = std::make_unique<Kind>(std::move(source));
    decoder->read_header(tags);
    return decoder;
}

} // namespace snug::tool
