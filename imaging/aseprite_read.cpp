#include "imaging/aseprite/compose.h"
#include "imaging/aseprite/fields.h"
#include "imaging/importers.h"

namespace snug::tool {
namespace {

class AsepriteReader final : public Decoder {
  public:
    explicit AsepriteReader(std::unique_ptr<Stream> from) : Decoder(std::move(from), "Aseprite") {}

    void read_header(Tags /*tags*/) {
        bytes_ = read_whole();
        document_ = aseprite::parse_document(name(), bytes_);
        set_size(document_.size.w, document_.size.h);
    }

    Annotations annotations() override { return document_.annotations; }
    bool has_exact_durations() const override { return true; }

    Image decode() override {
        refuse_costly(1);
        return aseprite::Composer(document_).compose(document_.frames.front());
    }

    Playback playback() override {
        refuse_vast_animation(document_.frames.size());
        refuse_costly(document_.frames.size());
        return {document_.frames.size()};
    }

    void decode_frames(const FrameSink &take) override {
        aseprite::Composer composer(document_);
        for (const aseprite::Frame &frame : document_.frames) take(composer.compose(frame), frame.duration);
    }

  private:
    // A few bytes can link to a vast cel, any number of times.
    void refuse_costly(size_t frame_count) const {
        constexpr uint64_t kMaxCost = uint64_t{1} << 32;
        const aseprite::Composer composer(document_);
        uint64_t cost = 0;
        for (size_t i = 0; i < frame_count; ++i)
            aseprite::refuse_over(name(), cost += composer.cost_of(document_.frames[i]), kMaxCost,
                                  "pixels in all layers of all frames");
    }

    std::string bytes_;
    aseprite::Document document_;
};

} // namespace

extern constexpr Importer kAsepriteImporter{.title = "Aseprite",
                                            .extensions = ".aseprite .ase",
                                            .recognises = aseprite::starts_like_document,
                                            .open = open_as<AsepriteReader>,
                                            .is_artwork = true};

} // namespace snug::tool
