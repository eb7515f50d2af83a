#pragma once

#include "pipelines/sheet/exporters/exporter.h"
#include "support/error.h"

#include <nlohmann/json.hpp>

namespace snug::tool {

using Json = nlohmann::ordered_json;

// For stored files. The library's own conversion wraps a number that does not fit, and is undefined for a
// fraction that does not.
template <class Number, class Value> Number whole_number(const Value &value) {
    if (!value.is_number_unsigned() || !std::in_range<Number>(value.template get<uint64_t>()))
        throw Error("is damaged");
    return value.template get<Number>();
}

// An object or an array with one entry to a line, so that version control shows which entries changed.
class JsonLines {
  public:
    explicit JsonLines(char bracket) : text_(1, bracket) {}

    void add(const Json &value) { add_text(value.dump()); }
    void add(const std::string &key, const Json &value) { add_text(Json(key).dump() + ": " + value.dump()); }
    void add_text(const std::string &entry) { text_.append(text_.size() > 1 ? ",\n" : "\n").append(entry); }
    bool is_empty() const { return text_.size() == 1; }
    std::string text() const { return text_ + (text_[0] == '{' ? "\n}" : "\n]"); }

  private:
    std::string text_;
};

// The parts of TexturePacker's JSON that its three layouts share.
std::string frame_members(const Frame &frame);
JsonLines frame_array_json(const Atlas &atlas, const AtlasPage &page);
Json meta_json(const Atlas &atlas);
// A file for each page, with the frames that `print_frames` gives. With several pages, one more under the
// atlas's own name has no frames, but links to all pages and lists all animations.
std::vector<DataText> linked_json_files(const Atlas &atlas,
                                        JsonLines (*print_frames)(const Atlas &, const AtlasPage &));

} // namespace snug::tool
