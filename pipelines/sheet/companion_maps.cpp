#include "pipelines/sheet/companion_maps.h"

#include "imaging/read.h"
#include "support/error.h"
#include "support/text.h"

namespace snug::tool {

CompanionMaps::CompanionMaps(const SpriteSource &source, const Reader &reader, size_t frame_count)
    : source_(source) {
    for (const CompanionSource &companion : source.companions) {
        std::vector<Image> &frames = frames_.emplace_back();
        if (companion.path.empty()) continue;
        ImageFile file(reader.open(companion.path), Artwork::kTaken, reader.library_loader());
        const size_t count = source.settings->animations ? file.playback().frame_count : 1;
        if (count == 1)
            frames.push_back(file.read_still());
        else if (count == frame_count)
            file.read_frames(
                [&](Image frame, int32_t /*milliseconds*/) { frames.push_back(std::move(frame)); });
        else
            throw Error("{}: this companion has {} frames, but {} has {}", companion.path, count, source.path,
                        frame_count);
    }
}

std::vector<Image> CompanionMaps::cut(size_t frame, Size canvas, Rect part, bool has_marks) const {
    std::vector<Image> parts;
    for (size_t i = 0; i < frames_.size(); ++i) {
        if (frames_[i].empty()) {
            parts.push_back(Image::filled({part.w, part.h}, source_.companions[i].neutral));
            continue;
        }
        const Image &map = frames_[i][std::min(frame, frames_[i].size() - 1)];
        const auto [w, h] = map.size();
        if (w == canvas.w && h == canvas.h)
            parts.push_back(crop(map, part));
        else if (has_marks && w == part.w && h == part.h)
            parts.push_back(crop(map, {0, 0, w, h}));
        else
            throw Error("{}: this companion is {}x{}, but {} is {}x{}", source_.companions[i].path, w, h,
                        source_.path, canvas.w, canvas.h);
    }
    return parts;
}

} // namespace snug::tool
