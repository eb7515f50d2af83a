// A template whose names are bound to fields. That needs no atlas, so a misspelt name is found before any
// packing, and also in a section that this atlas would skip.
#pragma once

#include "pipelines/sheet/template/fields.h"
#include "pipelines/sheet/template/file_types.h"
#include "pipelines/sheet/template/tags.h"

#include <set>

namespace snug::tool {

struct TemplateStep {
    TemplateTag tag;
    size_t scope = 0; // of the open items, from the outermost: the one that has path[0]
    std::vector<const TemplateField *> path{}; // two for page.width
    size_t end = 0;                            // of a section: the step that ends it
    bool is_quoted = false;                    // an odd number of double quotes stand before it
};

struct TemplateProgram {
    std::string name; // of the file, for errors
    Escaping escaping;
    bool is_per_page = false; // a page is then open from the start, within the atlas
    bool turns_counterclockwise = false;
    std::vector<TemplateStep> steps{};
    std::set<Feature> features{};
};

// Throws an Error that names the line. The template's own first comment may override `escaping`.
TemplateProgram compile_template(const std::string &name, std::string_view bytes, Escaping escaping);

} // namespace snug::tool
