// Ways of naming frames that several formats share.
#pragma once

#include "support/names.h"

#include <tuple>

namespace snug::tool {

struct SpriteName {
    std::string_view text; // such as "hero/walk_3.png"
    bool is_nine_slice;
    bool may_be_animated = false;
    bool is_later_frame = false;            // of an animated file, such as "fire#2.gif"
    const std::string *extension = nullptr; // to put in place of the file's
};

// No file of a user's is likely to have the name that this gives a frame.
constexpr char kFrameSeparator = '#';

// The digits that end a name before its extension, as in walk_12.png or "walk (12).png". Maybe none.
std::string_view frame_number(std::string_view name);
// A key that puts an animation's frames in a row, by numbers of any length.
using FrameOrder = std::tuple<std::string_view, size_t, std::string_view, std::string_view>;
FrameOrder frame_order(std::string_view name);

std::string whole_name(const SpriteName &sprite);
// Without the extension, or a nine-patch's .9.png.
std::string bare_name(const SpriteName &sprite);

const char *refuses_nothing(std::string_view name, bool is_nine_slice);
const char *refuses_control_characters(std::string_view name, bool is_nine_slice);

} // namespace snug::tool
