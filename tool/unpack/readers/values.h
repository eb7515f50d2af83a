// Numbers as the formats spell them. `key` is for the error.
#pragma once

#include "support/error.h"
#include "unpack/contents.h"

#include <nlohmann/json_fwd.hpp>

namespace snug::tool::unpack {

// Some tools write fractions, and they are rounded. Throws beyond the largest side.
int32_t to_pixels(double number, std::string_view key);

constexpr size_t kAnyCount = SIZE_MAX;

// Exactly `count` of them, such as "3, 4" or "{{3,4},{5.5,6}}".
std::vector<double> parse_numbers(std::string_view text, size_t count, std::string_view key);
std::vector<int32_t> parse_pixels(std::string_view text, size_t count, std::string_view key);

// Null if there is none.
const nlohmann::json &member(const nlohmann::json &object, const char *key);
int32_t pixels_from(const nlohmann::json &value, const char *key);
int32_t pixels_in(const nlohmann::json &object, const char *key);

Frame untrimmed_frame(Rect on_page);

// Adds what read() returns under `name`, which is also put before any error.
template <class Read> void add_frame(Page &page, std::string_view name, Read read) {
    if (page.frames.size() >= kMostFrames) throw Error("the frames are over the limit of {}", kMostFrames);
    try {
        page.frames.push_back(read());
    } catch (const Error &error) {
        throw Error("frame \"{:.200}\": {}", name, error.what());
    }
    page.frames.back().name = name;
}

} // namespace snug::tool::unpack
