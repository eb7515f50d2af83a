// A user's own format, from a Mustache file. It supports what it has fields for: a template that never asks
// whether a frame is rotated gets none that is.
#pragma once

#include "pipelines/sheet/exporters/exporter.h"
#include "pipelines/sheet/template/program.h"

namespace snug::tool {

class UserTemplate {
  public:
    // Throws an Error that names the line.
    UserTemplate(const std::string &name, std::string_view bytes);
    UserTemplate(const UserTemplate &) = delete;
    UserTemplate &operator=(const UserTemplate &) = delete;

    // It points into this.
    const Exporter &exporter() const { return exporter_; }
    std::vector<DataText> write(const Atlas &atlas) const;

  private:
    std::string extension_;
    TemplateProgram program_;
    Exporter exporter_;
};

} // namespace snug::tool
