#include "pipelines/sheet/exporters/naming.h"

#include "support/text.h"

#include <algorithm>

namespace snug::tool {

std::string_view frame_number(std::string_view name) {
    std::string_view stem = without_extension(name);
    if (stem.ends_with(')')) stem.remove_suffix(1);
    return stem.substr(stem.find_last_not_of("0123456789") + 1);
}

FrameOrder frame_order(std::string_view name) {
    std::string_view digits = frame_number(name);
    const std::string_view prefix(name.data(), digits.data());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return {prefix, digits.size(), digits, name};
}

std::string whole_name(const SpriteName &sprite) {
    return sprite.extension ? std::string(without_extension(sprite.text)) + *sprite.extension
                            : std::string(sprite.text);
}

std::string bare_name(const SpriteName &sprite) {
    const std::string_view stem = without_extension(sprite.text);
    return std::string(sprite.is_nine_slice && stem.ends_with(".9") ? without_extension(stem) : stem) +
           (sprite.extension ? *sprite.extension : "");
}

const char *refuses_nothing(std::string_view /*name*/, bool /*is_nine_slice*/) { return nullptr; }

const char *refuses_control_characters(std::string_view name, bool /*is_nine_slice*/) {
    return printable(name) == name ? nullptr : "with a control character";
}

} // namespace snug::tool
