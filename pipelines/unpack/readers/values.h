// Numbers as the formats spell them. `key` is for the error.
#pragma once

#include "pipelines/unpack/contents.h"
#include "pipelines/unpack/readers/json_tree.h"
#include "support/error.h"

namespace snug::tool::unpack {

// Some tools write fractions, and they are rounded. Throws beyond the largest side.
int32_t to_pixels(double number, std::string_view key);

constexpr size_t kAnyCount = SIZE_MAX;

// Exactly `count` of them, such as "3, 4" or "{{3,4},{5.5,6}}".
std::vector<double> parse_numbers(std::string_view text, size_t count, std::string_view key);
std::vector<int32_t> parse_pixels(std::string_view text, size_t count, std::string_view key);

// Null if there is none.
const Json &member(const Json &object, const char *key);
std::string text_or(const Json &value, std::string otherwise);
int32_t pixels_from(const Json &value, const char *key);
int32_t pixels_in(const Json &object, const char *key);
// From its x, y, w and h.
Rect rect_from(const Json &object);

// 1 unless it is a number, perhaps in quotes, from 0.01 to 64.
double scale_from(const Json &value);
// Nothing unless it is a finite number.
std::optional<double> number_in(const Json &object, const char *key);
// From 0 up, as a duration or a count; 0 for anything else.
int32_t count_from(double number);

Frame untrimmed_frame(Rect on_page);
// Around `centre` in a picture of this size.
Insets insets_around(Rect centre, Size size);
// Some tools write offsets that put pixels outside the stated size, and engines draw them all the same.
void grow_to_hold_pixels(Frame &frame);

// Adds what read() returns under `name`, which is also put before any error.
template <class Read> void add_frame(Page &page, std::string_view name, Read read) {
    if (page.frames.size() >= kMaxFrames) throw Error("the frames are over the limit of {}", kMaxFrames);
    try {
        page.frames.push_back(read());
    } catch (const Error &error) {
        throw Error("frame \"{:.200}\": {}", name, error.what());
    }
    page.frames.back().name = name;
    grow_to_hold_pixels(page.frames.back());
}

} // namespace snug::tool::unpack
