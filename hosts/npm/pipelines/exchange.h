// What the module trades with pipelines.js. A request and its result are JSON, and bytes go through calls
// into the script. An instance serves one request, on one thread.
#pragma once

#include "pipelines/pages/named_buffer.h"
#include "pipelines/settings/table.h"
#include "support/context.h"
#include "support/notice.h"
#include "support/reader.h"

#include <nlohmann/json.hpp>

namespace snug::npm {

using Json = nlohmann::json;

Json describe_settings(const Json &request);
Json make_sheet(const Json &request);
Json make_font(const Json &request);
Json make_collage(const Json &request);
Json unpack_atlas(const Json &request);

// Reads the bytes of the request's source of this number.
std::function<std::string()> fetcher_of(size_t source);
// Of all the request's sources. Throws if two have one name.
tool::MemoryReader reader_of(const Json &request);
tool::Context context_with(double time_limit = 0);

// `settings` holds pairs of a key and its values. Throws if a required one is missing.
void apply(const Json &settings, tool::SettingTable &table);

// Hands each buffer to the script at once.
class ScriptSink final : public tool::Sink {
  public:
    void declare(const std::string & /*name*/) const override {}
    void add(const tool::NamedBuffer &buffer) override;
    std::string take_back(const std::string &name) override;
};

Json as_json(const tool::Notices &notices);
Json as_json(Rect rect);

} // namespace snug::npm
