#include "imaging/aseprite/annotation_reader.h"

#include "imaging/decoder.h"
#include "support/text.h"

namespace snug::tool::aseprite {
namespace {

constexpr size_t kMaxNameBytes = 200; // a slice's may become a file's
constexpr size_t kMaxSliceKeys = size_t{1} << 20;

std::string read_name(Fields &chunk) {
    const std::string_view name = chunk.text();
    refuse_over(chunk.name(), name.size(), kMaxNameBytes, "bytes in the name of a tag or a slice");
    if (!is_utf8(name)) throw_damaged(chunk.name(), "a name is not valid UTF-8");
    return printable(name);
}

struct Tag {
    size_t first, last;
    bool starts_at_end, is_ping_pong;
    int32_t repeats; // 0: for ever; a ping-pong counts each way

    size_t steps() const { return last - first; }
    bool turns() const { return is_ping_pong && steps() > 0; }

    // A frame at a turn shows once. An endless ping-pong stops short of its first frame, which comes next.
    uint64_t length() const {
        if (!turns()) return steps() + 1;
        return repeats == 0 ? 2 * steps() : uint64_t(repeats) * steps() + 1;
    }

    size_t frame_at(size_t time) const {
        const size_t phase = turns() ? time % (2 * steps()) : time;
        const size_t distance = phase <= steps() ? phase : 2 * steps() - phase;
        return starts_at_end ? last - distance : first + distance;
    }
};

Tag read_tag(Fields &chunk, size_t frame_count) {
    constexpr int kReverse = 1, kPingPong = 2, kPingPongReverse = 3;
    const size_t from = chunk.u16(), to = chunk.u16();
    const int direction = chunk.u8(), repeats = chunk.u16();
    chunk.skip(10);
    // Aseprite opens a file whose tag outlasts its frames.
    const size_t first = std::min(from, frame_count - 1);
    return {first, std::clamp(to, first, frame_count - 1),
            direction == kReverse || direction == kPingPongReverse,
            direction == kPingPong || direction == kPingPongReverse, repeats};
}

struct WideRect {
    int64_t x, y, w, h;
};

WideRect read_rect(Fields &chunk) { return {chunk.i32(), chunk.i32(), chunk.i32(), chunk.i32()}; }

std::optional<Rect> part_within(WideRect rect, Rect limit) {
    const int64_t left = std::max<int64_t>(rect.x, limit.x), top = std::max<int64_t>(rect.y, limit.y);
    const int64_t right = std::min<int64_t>(rect.x + rect.w, limit.x + limit.w);
    const int64_t bottom = std::min<int64_t>(rect.y + rect.h, limit.y + limit.h);
    if (left >= right || top >= bottom) return std::nullopt;
    return Rect{int32_t(left), int32_t(top), int32_t(right - left), int32_t(bottom - top)};
}

SliceKey read_slice_key(Fields &chunk, uint32_t flags, Size canvas) {
    constexpr uint32_t kHasCentre = 1, kHasPivot = 2;
    SliceKey key{chunk.u32()};
    const WideRect bounds = read_rect(chunk);
    key.bounds = part_within(bounds, {0, 0, canvas.w, canvas.h});
    if (flags & kHasCentre) {
        const WideRect centre = read_rect(chunk);
        key.centre = part_within({bounds.x + centre.x, bounds.y + centre.y, centre.w, centre.h},
                                 key.bounds.value_or(Rect{}));
    }
    if (flags & kHasPivot) {
        // The flag is for all keys, so one without a pivot has the least number.
        const int32_t x = chunk.i32(), y = chunk.i32();
        if (x != INT32_MIN) key.pivot = {bounds.x + x, bounds.y + y};
    }
    return key;
}

} // namespace

void AnnotationReader::read_tags(Fields chunk) {
    int left = chunk.u16();
    chunk.skip(8);
    for (; left > 0; --left) {
        const Tag tag = read_tag(chunk, frame_count_);
        refuse_over(chunk.name(), clip_frames_ += tag.length(), kMaxAnimationFrames, "frames in all tags");
        Clip clip{read_name(chunk), {}, tag.turns() ? std::min(tag.repeats, 1) : tag.repeats};
        for (size_t time = 0; time < tag.length(); ++time) clip.frames.push_back(tag.frame_at(time));
        result_.clips.push_back(std::move(clip));
    }
}

void AnnotationReader::read_slice(Fields &chunk) {
    const uint32_t key_count = chunk.u32(), flags = chunk.u32();
    chunk.skip(4);
    refuse_over(chunk.name(), slice_keys_ += std::max<uint64_t>(key_count, frame_count_), kMaxSliceKeys,
                "slices in all frames");
    Slice slice{read_name(chunk), {}};
    for (uint32_t i = 0; i < key_count; ++i) slice.keys.push_back(read_slice_key(chunk, flags, canvas_));
    std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
    result_.slices.push_back(std::move(slice));
}

} // namespace snug::tool::aseprite
