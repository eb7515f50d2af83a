#include "sheet/formats/naming.h"

#include "support/text.h"

namespace snug::tool {

std::string_view without_ending(std::string_view name) {
    const size_t last = name.find_last_of("./");
    const bool has_ending = last != std::string_view::npos && last > 0 && name[last] == '.';
    return has_ending ? name.substr(0, last) : name;
}

std::string whole_name(const SpriteName &sprite) { return std::string(sprite.text); }

std::string bare_name(const SpriteName &sprite) {
    const std::string_view stem = without_ending(sprite.text);
    return std::string(sprite.is_nine_slice && stem.ends_with(".9") ? without_ending(stem) : stem);
}

const char *refuses_nothing(std::string_view /*name*/, bool /*is_nine_slice*/) { return nullptr; }

const char *refuses_control_characters(std::string_view name, bool /*is_nine_slice*/) {
    return printable(name) == name ? nullptr : "with a control character";
}

} // namespace snug::tool
