#pragma once

#include "pipelines/sheet/template/program.h"

namespace snug::tool {

// One text, or one for each page. Throws an Error that names the template's line.
std::vector<std::string> render_template(const TemplateProgram &program, const Atlas &atlas);

} // namespace snug::tool
