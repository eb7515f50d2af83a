#include "pipelines/sheet/slices.h"

#include "imaging/decoder.h"
#include "support/error.h"
#include "support/text.h"

#include <map>

namespace snug::tool {
namespace {

bool is_own_sprite(const Slice &slice, Size canvas) {
    return std::ranges::any_of(slice.keys, [&](const SliceKey &key) {
        return key.bounds && key.centre && (key.bounds->w < canvas.w || key.bounds->h < canvas.h);
    });
}

// Some formats make a file of each sprite.
std::string slice_file_name(std::string name) {
    std::ranges::replace_if(
        name,
        [](char c) {
            return contains(R"(/\<>:"|?*#)", {&c, 1});
        },
        '_');
    if (name.starts_with('.')) name[0] = '_';
    return name.empty() ? "slice" : name;
}

// What the part has already, it keeps.
void add_slice_key(SlicedPart &part, const SliceKey &key) {
    const auto [x, y, w, h] = part.bounds;
    if (const std::optional<Rect> &centre = key.centre; centre && !part.nine_slice)
        part.nine_slice = NineSlice{
            {centre->x - x, centre->y - y, x + w - centre->x - centre->w, y + h - centre->y - centre->h}, {}};
    if (key.pivot && !part.pivot) part.pivot = {double(key.pivot->x - x) / w, double(key.pivot->y - y) / h};
}

} // namespace

Slicer::Slicer(std::vector<Slice> slices, Size canvas, size_t frame_count, const std::string &path)
    : canvas_(canvas) {
    std::map<std::string, size_t> uses;
    size_t cells = 1;
    int64_t pixels = 0;
    for (Slice &slice : slices) {
        if (!is_own_sprite(slice, canvas)) {
            of_frame_.push_back(std::move(slice));
            continue;
        }
        size_t shown = 0;
        for (size_t frame = 0; frame < frame_count; ++frame)
            if (const SliceKey *key = slice.key_at(frame); key && key->bounds) {
                ++shown;
                pixels += int64_t{key->bounds->w} * key->bounds->h;
            }
        slice.name = slice_file_name(std::move(slice.name));
        if (const size_t use = ++uses[slice.name]; use > 1)
            slice.name = fmt::format("{}/{}", use, slice.name);
        own_sprites_.push_back(
            {std::move(slice), shown == frame_count ? std::optional(cells++) : std::nullopt});
    }
    if (pixels > kMaxAnimationPixels)
        throw Error("{}: its nine-slices are over the limit of {} pixels in all", path, kMaxAnimationPixels);
    std::stable_partition(of_frame_.begin(), of_frame_.end(),
                          [](const Slice &slice) { return ascii_lower(slice.name) == "pivot"; });
}

std::vector<SlicedPart> Slicer::parts_of(size_t frame) const {
    std::vector<SlicedPart> parts{{"", {0, 0, canvas_.w, canvas_.h}, {}, {}, 0}};
    for (const Slice &slice : of_frame_)
        if (const SliceKey *key = slice.key_at(frame)) add_slice_key(parts.front(), *key);
    for (const OwnSprite &own : own_sprites_)
        if (const SliceKey *key = own.slice.key_at(frame); key && key->bounds) {
            parts.push_back({own.slice.name, *key->bounds, {}, {}, own.cell});
            add_slice_key(parts.back(), *key);
        }
    return parts;
}

} // namespace snug::tool
