// What the name of a template says of its output: atlas.lua.mustache gives a .lua file, in Lua's syntax.
#pragma once

#include "pipelines/pages/seal.h"

namespace snug::tool {

enum class Escaping { kText, kJson, kC, kLua, kStyleSheet, kXml, kCsv };

struct TemplateType {
    std::string_view extensions; // between spaces
    Escaping escaping;
    std::optional<SealPlace> seal; // nothing if the syntax has no comments
};

// In lower case, with its dot. Throws a UsageError if the name gives none that a data file may have.
std::string template_extension(const std::string &template_name);
// For one that is not known: plain text without comments.
const TemplateType &template_type(std::string_view extension);

} // namespace snug::tool
