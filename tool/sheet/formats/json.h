#pragma once

#include "sheet/atlas.h"

#include <nlohmann/json.hpp>

namespace snug::tool {

using Json = nlohmann::ordered_json;

// An object or an array with one entry to a line, so that version control shows which entries changed.
class JsonLines {
  public:
    explicit JsonLines(char bracket) : text_(1, bracket) {}

    void add(const Json &value) { add_text(value.dump()); }
    void add(const std::string &key, const Json &value) { add_text(Json(key).dump() + ": " + value.dump()); }
    void add_text(const std::string &entry) { text_.append(text_.size() > 1 ? ",\n" : "\n").append(entry); }
    std::string text() const { return text_ + (text_[0] == '{' ? "\n}" : "\n]"); }

  private:
    std::string text_;
};

// The parts of TexturePacker's JSON that its three layouts share.
std::string frame_members(const Frame &frame);
JsonLines frame_array_json(const AtlasPage &page);
Json meta_json(const Atlas &atlas);
// With the page's image, size and scale, and links to the other pages.
Json page_meta_json(const Atlas &atlas, const AtlasPage &page);
// The member `"animations": {...},` or nothing.
std::string animations_json(const AtlasPage &page);

} // namespace snug::tool
