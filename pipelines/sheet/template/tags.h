// A Mustache template as a flat list of tags and the text between them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

constexpr size_t kMaxTemplateBytes = size_t{64} << 10;

struct TemplateTag {
    enum class Kind { kText, kValue, kRawValue, kSection, kInverted, kEnd, kComment };

    Kind kind;
    std::string text; // or a field's name
    size_t line;
};

// Each section has its end. A line that holds only sections, ends and comments leaves no text. Throws an
// Error that names the line. `text` has LF line ends.
std::vector<TemplateTag> read_template_tags(const std::string &text, const std::string &name);

} // namespace snug::tool
