// An open image file whose header has been read. Each format has a file of its own that implements it.
#pragma once

#include "image/image.h"
#include "support/files.h"

#include <functional>
#include <string>

namespace snug::tool {

// What stands beside the pixels. Each is empty if the file has none.
struct ImageTags {
    std::string exif;    // from the TIFF header on
    std::string profile; // ICC
    std::string comment; // of a JPEG, or a PNG's text under kPngCommentKeyword
    std::string mark;    // of an atlas's page: the text under kPngMarkKeyword or kWebpMarkTag
};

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

    // As stored, before any EXIF orientation.
    Size size() const { return size_; }
    virtual ImageTags tags() { return {}; }

    // A quick look at how the file ends. If false, only decoding can tell whether it was cut short.
    virtual bool looks_whole() = 0;

    // Asks for an image up to `most` times smaller on each side, and returns the factor that is granted.
    // Sides are then rounded up.
    virtual int32_t reduce(int32_t /*most*/) { return 1; }
    // The first frame, as RGBA.
    virtual Image decode() = 0;
    // The same, from the top down, where possible without holding the whole image.
    virtual void decode_rows(const RowSink &take);

    // Throws if the frames are over the limits.
    virtual Playback playback() { return {}; }
    // After `playback`: each frame as a browser shows it, on the whole canvas.
    virtual void decode_frames(const FrameSink &take) { take(decode(), 0); }

  protected:
    Decoder(const fs::path &path, File file, const char *format)
        : path_(path), file_(std::move(file)), format_(format) {}

    // Throws if it is empty or over the limits.
    void set_size(int64_t w, int64_t h);
    // `pixels` are those of the frames themselves, which can be more than the canvas shows.
    void refuse_vast_animation(size_t frame_count, int64_t pixels = 0) const;
    // The whole file, from its start.
    std::string read_whole() const;
    [[noreturn]] void throw_cut_short() const;
    [[noreturn]] void throw_damaged(std::string_view detail) const;
    // Leaves the position in the file as it is.
    bool file_ends_with(std::string_view bytes) const;

    std::FILE *file() const { return file_.get(); }
    const fs::path &path() const { return path_; }

  private:
    const fs::path &path_;
    File file_;
    const char *format_;
    Size size_{};
};

// Tells the format by content, since names lie. `path` must outlive the result. A PNG's compressed colour
// profile can cost more than a sprite's pixels, so its tags are read only on request.
std::unique_ptr<Decoder> open_image(const fs::path &path, bool with_png_tags);

// Each takes a file at its start.
std::unique_ptr<Decoder> open_gif(const fs::path &path, File file);
std::unique_ptr<Decoder> open_jpeg(const fs::path &path, File file);
std::unique_ptr<Decoder> open_png(const fs::path &path, File file, bool with_tags);
std::unique_ptr<Decoder> open_webp(const fs::path &path, File file);

} // namespace snug::tool
