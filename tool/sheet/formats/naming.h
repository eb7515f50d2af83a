// Ways of naming frames that several formats share.
#pragma once

#include <string>
#include <string_view>

namespace snug::tool {

struct SpriteName {
    std::string_view text; // such as "hero/walk_3.png"
    bool is_nine_slice;
    bool may_be_animated;
};

std::string_view without_ending(std::string_view name);

std::string whole_name(const SpriteName &sprite);
// Without the extension, or a nine-patch's .9.png.
std::string bare_name(const SpriteName &sprite);

const char *refuses_nothing(std::string_view name, bool is_nine_slice);
const char *refuses_control_characters(std::string_view name, bool is_nine_slice);

} // namespace snug::tool
