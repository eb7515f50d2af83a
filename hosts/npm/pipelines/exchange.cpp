#include "hosts/npm/pipelines/exchange.h"

#include "support/error.h"

#ifdef __wasm__
#define SNUG_FROM_SCRIPT(name) __attribute__((import_module("host"), import_name(#name))) name
#else // for the linter
#define SNUG_FROM_SCRIPT(name) name
#endif

extern "C" {
// Each of these three picks some bytes and gives their count. copy_picked then brings them in.
size_t SNUG_FROM_SCRIPT(pick_request)();
size_t SNUG_FROM_SCRIPT(pick_source)(size_t number);
size_t SNUG_FROM_SCRIPT(pick_output)(const char *name, size_t name_size);
void SNUG_FROM_SCRIPT(copy_picked)(char *to);

void SNUG_FROM_SCRIPT(give_output)(const char *name, size_t name_size, const char *bytes, size_t size);
void SNUG_FROM_SCRIPT(give_progress)(const char *stage, size_t stage_size, double done);
void SNUG_FROM_SCRIPT(give_result)(const char *json, size_t size);
// An exception of the script's cannot pass through C++, so it is kept there.
bool SNUG_FROM_SCRIPT(has_thrown)();
}

namespace snug::npm {
namespace {

// Not an Error, which a pipeline could take for the fault of one file.
void end_if_thrown() {
    if (has_thrown()) throw std::runtime_error("cancelled");
}

std::string picked(size_t size) {
    end_if_thrown();
    std::string bytes(size, '\0');
    copy_picked(bytes.data());
    return bytes;
}

Json answer() {
    const std::map<std::string, Json (*)(const Json &)> calls{{"settings", describe_settings},
                                                              {"sheet", make_sheet},
                                                              {"font", make_font},
                                                              {"collage", make_collage},
                                                              {"unpack", unpack_atlas}};
    try {
        const Json request = Json::parse(picked(pick_request()));
        return calls.at(request.at("call"))(request);
    } catch (const std::bad_alloc &) {
        return {{"error", "out of memory"}};
    } catch (const std::exception &error) {
        return {{"error", error.what()}};
    }
}

} // namespace

std::function<std::string()> fetcher_of(size_t source) {
    return [source] { return picked(pick_source(source)); };
}

tool::MemoryReader reader_of(const Json &request) {
    tool::MemoryReader reader;
    size_t number = 0;
    for (const Json &source : request.at("sources")) {
        const std::string name = source.at("name");
        if (reader.identify(name)) throw tool::Error("{}: two files have this name", name);
        reader.add(name, fetcher_of(number++));
    }
    return reader;
}

tool::Context context_with(double time_limit) {
    return {1, tool::Deadline(time_limit), [](const tool::Step &step) {
                give_progress(step.stage.data(), step.stage.size(), step.done);
                end_if_thrown();
            }};
}

void apply(const Json &settings, tool::SettingTable &table) {
    for (const Json &pair : settings) table.set(pair.at(0).get<std::string>(), pair.at(1));
    for (const tool::Setting &row : table.rows())
        if (row.is_required && (!row.is_given || row.print().empty()))
            throw tool::UsageError("\"{}\" is needed", row.name);
}

void ScriptSink::add(const tool::NamedBuffer &buffer) {
    give_output(buffer.name.data(), buffer.name.size(), buffer.bytes.data(), buffer.bytes.size());
}

std::string ScriptSink::take_back(const std::string &name) {
    return picked(pick_output(name.data(), name.size()));
}

Json as_json(const tool::Notices &notices) {
    Json list = Json::array();
    for (const auto &[kind, text, file, remedy] : notices)
        list.push_back({{"kind", name_of(kind)}, {"text", text}, {"file", file}, {"remedy", remedy}});
    return list;
}

Json as_json(Rect rect) { return {{"x", rect.x}, {"y", rect.y}, {"w", rect.w}, {"h", rect.h}}; }

} // namespace snug::npm

extern "C" void serve() {
    using snug::npm::Json;
    const std::string text = snug::npm::answer().dump(-1, ' ', false, Json::error_handler_t::replace);
    give_result(text.data(), text.size());
}
