// What Godot 3 and 4 share: a folder NAME.sprites with one resource to a file. Paths are relative to the
// resource, so the atlas may lie anywhere in a project.
#pragma once

#include "pipelines/sheet/exporters/exporter.h"

#include <set>

namespace snug::tool {

constexpr DataFiles kGodotResources{".sprites", false, SealPlace{"; ", "\n"}, ".tres"};

// In quotes: the way from the resource `name` to `target`, which is a path from their folder.
std::string resource_path(std::string_view name, std::string target);

class ResourceFolder {
  public:
    explicit ResourceFolder(const Atlas &atlas);

    // With underscores after it until no sprite has it, in any case. Names have no extension here.
    std::string free_name(std::string name);
    void add(const std::string &name, const std::string &text);
    void add_sprite(const AtlasPage &page, const Frame &frame, const std::string &text);
    std::vector<DataText> take_files() { return std::move(files_); }

  private:
    std::string folder_;
    std::set<std::string> names_; // in lower case
    std::vector<DataText> files_;
};

const char *refuses_in_godot(std::string_view name, bool is_nine_slice);

} // namespace snug::tool
